load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:sema_users"])

exports_files(["typed-tree.schema.json"])

library(
    name = "document",
    srcs = ["document.cc"],
    hdrs = ["document.h"],
    deps = [
        "//base",
        "//base:text",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@rapidjson",
    ],
)

library(
    name = "importer",
    srcs = ["importer.cc"],
    hdrs = ["importer.h"],
    deps = [
        ":translator",
        "//base",
        "//ir",
        "//ir:text_parser",
        "//sema/lower",
        "//stdlib/json:prelude",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "program",
    srcs = [
        "program.cc",
        "types.cc",
    ],
    hdrs = ["program.h"],
    deps = [
        ":document",
        "//base",
        "//sema",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "translator",
    srcs = [
        "expressions.cc",
        "functions.cc",
        "members.cc",
        "statements.cc",
        "translator.cc",
    ],
    hdrs = ["translator.h"],
    deps = [
        ":program",
        "//sema/lower:operators",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)
