"""Tenon's external libraries, under their usual repository names."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "maybe")
load(":system_library.bzl", "system_library")

_ABSL = [
    "algorithm:container",
    "cleanup:cleanup",
    "container:flat_hash_map",
    "container:flat_hash_set",
    "container:inlined_vector",
    "functional:function_ref",
    "hash:hash",
    "random:random",
    "status:status",
    "status:statusor",
    "strings:str_format",
    "strings:strings",
    "time:time",
    "types:span",
]

def _absl_module(target):
    name = target.partition(":")[2]
    return {"container": "absl_algorithm_container", "random": "absl_random_random"}.get(name, "absl_" + name)

def tenon_deps(name = None):
    """Takes from the host each library that the workspace does not define yet.

    Args:
      name: unused.
    """
    for repository, package, targets in [
        ("com_google_absl", "libabsl-dev", {"absl/" + target: [_absl_module(target)] for target in _ABSL}),
        ("com_google_protobuf", "libprotobuf-dev", {":protobuf": ["protobuf"]}),
        ("com_googlesource_code_re2", "libre2-dev", {":re2": ["re2"]}),
        ("com_google_googletest", "libgmock-dev", {":gtest": ["gmock"], ":gtest_main": ["gmock_main"]}),
        ("com_github_google_benchmark", "libbenchmark-dev", {":benchmark_main": ["-lbenchmark_main", "benchmark"]}),
        ("asmjit", "libasmjit-dev", {":asmjit": ["-lasmjit", "-DASMJIT_STATIC"]}),
        ("double_conversion", "libdouble-conversion-dev", {":double-conversion": ["-ldouble-conversion"]}),
        ("boost_context", "libboost-context-dev", {":context": ["-lboost_context"]}),
        ("pcre2", "libpcre2-dev", {":pcre2-16": ["libpcre2-16"]}),
        ("rapidjson", "rapidjson-dev", {":rapidjson": []}),
        ("utf8proc", "libutf8proc-dev", {":utf8proc": ["-lutf8proc"]}),
        ("zlib", "zlib1g-dev", {":zlib": ["zlib"]}),
        ("libedit", "libedit-dev", {":libedit": ["-ledit", "-ltinfo", "-lbsd", "-lmd"]}),
        ("nlohmann_json", "nlohmann-json3-dev", {":json": ["nlohmann_json"]}),
        ("utfcpp", "libutfcpp-dev", {":utfcpp": []}),
    ]:
        maybe(system_library, repository, package = package, targets = targets)
