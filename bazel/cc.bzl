"""The C++ rules, with the options that all of Tenon's own code shares."""

_COPTS = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-Wno-missing-field-initializers", "-Wno-invalid-offsetof"]

def library(name, **kwargs):
    """Static only, so that each file is compiled once."""
    native.cc_library(name = name, linkstatic = True, copts = _COPTS + kwargs.pop("copts", []), **kwargs)

def binary(name, **kwargs):
    """An executable, linked statically: loading shared libraries would take longer than a short run."""
    native.cc_binary(
        name = name,
        copts = _COPTS,
        features = select({
            Label("//bazel:dynamic_link"): [],
            "//conditions:default": ["fully_static_link"],
        }),
        **kwargs
    )

def test(name, deps, srcs = None, size = "small", **kwargs):
    native.cc_test(
        name = name,
        size = size,
        srcs = srcs or [name + ".cc"],
        copts = _COPTS,
        deps = deps + ["@com_google_googletest//:gtest_main"],
        **kwargs
    )

def benchmark(name, deps):
    native.cc_binary(
        name = name,
        testonly = True,
        srcs = [name + ".cc"],
        copts = _COPTS,
        tags = ["benchmark"],
        deps = deps + ["@com_github_google_benchmark//:benchmark_main"],
    )

def proto(name, src, **kwargs):
    """The C++ classes of one .proto file, made by the host's protoc.

    Args:
      name: of the library.
      src: the .proto file, in this package.
      **kwargs: for the library.
    """
    stem = src.removesuffix(".proto")
    root = native.package_relative_label(src).workspace_root or "."
    native.genrule(
        name = name + "_sources",
        srcs = [src],
        outs = [stem + ".pb.h", stem + ".pb.cc"],
        cmd = "protoc -I%s --cpp_out=$(GENDIR)/%s $<" % (root, root),
    )
    native.cc_library(
        name = name,
        srcs = [stem + ".pb.cc"],
        linkstatic = True,
        hdrs = [stem + ".pb.h"],
        deps = ["@com_google_protobuf//:protobuf"],
        **kwargs
    )

def embedded_file(name, src, **kwargs):
    """A header `<src>.inc` that holds the bytes of `src` as a string literal."""
    native.genrule(
        name = name + "_literal",
        srcs = [src],
        outs = [src + ".inc"],
        cmd = r"""od -An -v -tx1 $< | sed 's/ /\\x/g; s/.*/"&"/' > $@""",
    )
    native.cc_library(name = name, textual_hdrs = [src + ".inc"], **kwargs)

def embedded_folder(name, folder, **kwargs):
    """A header `<name>.inc` with a row `{"path", {"bytes", size}},` for each file in `folder`, in order."""
    native.genrule(
        name = name + "_rows",
        srcs = native.glob([folder + "/**"]),
        outs = [name + ".inc"],
        cmd = r"""for file in $(SRCS); do
            echo "{\"$${file#*%s/%s/}\", {\"\""
            od -An -v -tx1 $$file | sed 's/ /\\x/g; s/.*/"&"/'
            echo ", $$(wc -c < $$file)}},"
        done > $@""" % (native.package_name(), folder),
    )
    native.cc_library(name = name, textual_hdrs = [name + ".inc"], **kwargs)
