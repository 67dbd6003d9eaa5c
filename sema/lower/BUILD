load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:sema_users"])

library(
    name = "captures",
    srcs = ["captures.cc"],
    hdrs = ["captures.h"],
    deps = [
        "//base",
        "//sema",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

library(
    name = "lower",
    srcs = [
        "control_flow.cc",
        "declarations.cc",
        "expressions.cc",
        "function_lowering.cc",
        "lower.cc",
        "switches.cc",
    ],
    hdrs = [
        "declarations.h",
        "function_lowering.h",
        "lower.h",
    ],
    deps = [
        ":captures",
        ":operators",
        "//ir",
        "//ir:builder",
        "//sema",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "operators",
    srcs = ["operators.cc"],
    hdrs = ["operators.h"],
    deps = [
        "//ir",
        "//sema",
    ],
)
