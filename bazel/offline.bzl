"""Stand-ins for the rule sets that Bazel's built-in WORKSPACE would download."""

def _files_impl(ctx):
    ctx.file("BUILD")
    for path, text in ctx.attr.files.items():
        ctx.file(path, text)

_files = repository_rule(_files_impl, attrs = {"files": attr.string_dict()})

def offline_rule_sets(name = None):
    """Lets a workspace that builds only C++ work without a network.

    Args:
      name: unused.
    """
    native_rules = ["cc_library", "cc_toolchain", "cc_toolchain_suite"]
    _files(name = "rules_cc", files = {
        "cc/BUILD": "",
        "cc/defs.bzl": "".join(["%s = native.%s\n" % (rule, rule) for rule in native_rules]),
    })
    _files(name = "rules_python", files = {
        "python/BUILD": "",
        "python/defs.bzl": "def py_binary(**_): pass\ndef py_test(**_): pass\n",
    })
    _files(name = "bazel_skylib", files = {"bzl_library.bzl": "def bzl_library(**_): pass\n"})
