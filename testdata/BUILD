load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:applications"])

filegroup(
    name = "formats",
    srcs = glob(["formats/*"]),
)

filegroup(
    name = "json",
    srcs = glob(["json/*.json"]),
)

library(
    name = "engines",
    testonly = True,
    srcs = ["engines.cc"],
    hdrs = ["engines.h"],
    deps = [
        "//ir",
        "//jit",
        "//vm/library",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "expectations",
    testonly = True,
    srcs = ["expectations.cc"],
    hdrs = ["expectations.h"],
    deps = [
        ":engines",
        "@com_google_absl//absl/strings",
        "@com_googlesource_code_re2//:re2",
    ],
)

library(
    name = "random_ir",
    testonly = True,
    srcs = ["random_ir.cc"],
    hdrs = ["random_ir.h"],
    deps = [
        "//ir",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "random_lox",
    testonly = True,
    srcs = ["random_lox.cc"],
    hdrs = ["random_lox.h"],
    deps = [
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

test(
    name = "differential_test",
    size = "medium",
    deps = [
        ":engines",
        ":random_ir",
        ":random_lox",
        "//ir:text_parser",
        "//sema/lox:compiler",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

test(
    name = "haxe_test",
    size = "medium",
    data = glob(["haxe/*.hx"]),
    shard_count = 2,
    deps = [
        ":expectations",
        "//base:file",
        "//ir:serialize",
        "//ir:text_parser",
        "//ir:text_printer",
        "//sema/haxe:exporter",
        "//sema/import:importer",
    ],
)

test(
    name = "json_test",
    data = [":json"],
    deps = [
        ":engines",
        "//base:file",
        "//ir:verifier",
        "//sema/import:importer",
        "@com_google_absl//absl/strings",
        "@nlohmann_json//:json",
    ],
)

test(
    name = "programs_test",
    size = "medium",
    data = glob([
        "ir/*.tirt",
        "lox/*.lox",
    ]),
    deps = [
        ":engines",
        ":expectations",
        "//base:file",
        "//ir:serialize",
        "//ir:text_parser",
        "//ir:text_printer",
        "//sema/lox:compiler",
        "@com_google_absl//absl/strings",
    ],
)

test(
    name = "tiering_test",
    size = "medium",
    deps = [
        "//jit",
        "//sema/lox:compiler",
    ],
)

test(
    name = "typed_tree_test",
    data = ["ir/library.tirt"],
    deps = [
        ":engines",
        "//base:file",
        "//ir:text_parser",
        "//sema",
        "//sema/lower",
    ],
)
