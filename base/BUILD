load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//visibility:public"])

library(
    name = "base",
    hdrs = [
        "bit_set.h",
        "check.h",
        "id.h",
        "interner.h",
        "limits.h",
        "out_of_memory.h",
        "status.h",
        "stopwatch.h",
        "walk.h",
    ],
    deps = [
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "diagnostic",
    srcs = ["diagnostic.cc"],
    hdrs = [
        "diagnostic.h",
        "diagnostic_kinds.h",
    ],
    deps = [
        ":source",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "diagnostic_printer",
    srcs = ["diagnostic_printer.cc"],
    hdrs = ["diagnostic_printer.h"],
    deps = [
        ":diagnostic",
        ":quote",
        ":text",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/types:span",
        "@nlohmann_json//:json",
    ],
)

library(
    name = "file",
    srcs = ["file.cc"],
    hdrs = ["file.h"],
    deps = [
        ":base",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "flow_graph",
    srcs = ["flow_graph.cc"],
    hdrs = ["flow_graph.h"],
    deps = [
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "quote",
    srcs = ["quote.cc"],
    hdrs = ["quote.h"],
    deps = [
        ":text",
        "@com_google_absl//absl/strings",
        "@nlohmann_json//:json",
    ],
)

library(
    name = "source",
    srcs = ["source.cc"],
    hdrs = ["source.h"],
    deps = [
        ":text",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "text",
    srcs = ["text.cc"],
    hdrs = ["text.h"],
    deps = [
        "@com_google_absl//absl/strings",
        "@double_conversion//:double-conversion",
        "@utfcpp",
    ],
)

test(
    name = "base_test",
    deps = [
        ":diagnostic_printer",
        ":file",
        ":flow_graph",
        ":quote",
        ":source",
        ":text",
    ],
)
