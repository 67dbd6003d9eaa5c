load("//bazel:cc.bzl", "library", "proto", "test")

package(default_visibility = ["//:ir_users"])

proto(
    name = "ir_cc_proto",
    src = "ir.proto",
)

library(
    name = "builder",
    srcs = ["builder.cc"],
    hdrs = ["builder.h"],
    deps = [
        ":ir",
        "//base:text",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "flow",
    srcs = ["flow.cc"],
    hdrs = ["flow.h"],
    deps = [
        ":ir",
        "//base",
        "//base:flow_graph",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

library(
    name = "ir",
    srcs = [
        "module.cc",
        "ops.cc",
        "signature.cc",
    ],
    hdrs = [
        "module.h",
        "ops.h",
        "scalar.h",
        "signature.h",
        "type.h",
        "version.h",
    ],
    deps = [
        "//base",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "serialize",
    srcs = ["serialize.cc"],
    hdrs = ["serialize.h"],
    deps = [
        ":ir",
        "//base",
        "//base:text",
        "//ir:ir_cc_proto",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_protobuf//:protobuf",
    ],
)

library(
    name = "text_parser",
    srcs = [
        "text_parser.cc",
        "text_scanner.cc",
    ],
    hdrs = [
        "text_parser.h",
        "text_scanner.h",
    ],
    deps = [
        ":builder",
        ":ir",
        ":text_printer",
        "//base",
        "//base:source",
        "//base:text",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

library(
    name = "text_printer",
    srcs = ["text_printer.cc"],
    hdrs = ["text_printer.h"],
    deps = [
        ":ir",
        "//base:text",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "verifier",
    srcs = ["verifier.cc"],
    hdrs = ["verifier.h"],
    deps = [
        ":flow",
        ":ir",
        ":text_printer",
        "//base",
        "//base:text",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/status:statusor",
    ],
)

test(
    name = "verifier_test",
    deps = [
        ":builder",
        ":serialize",
        ":text_parser",
        ":text_printer",
        ":verifier",
        "@com_google_absl//absl/strings",
    ],
)
