load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:jit_users"])

library(
    name = "assembler",
    srcs = ["assembler.cc"],
    hdrs = ["assembler.h"],
    deps = [
        "//jit:graph",
        "//jit:known_memory",
        "//jit:simplifier",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "build",
    srcs = [
        "calls.cc",
        "conversions.cc",
        "frame_builder.cc",
        "megamorphic.cc",
        "operators.cc",
        "properties.cc",
        "sequences.cc",
        "typed_ops.cc",
    ],
    hdrs = [
        "build.h",
        "frame_builder.h",
    ],
    deps = [
        ":assembler",
        ":profile",
        "//ir",
        "//jit:graph",
        "//jit:simplifier",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

library(
    name = "profile",
    srcs = ["profile.cc"],
    hdrs = ["profile.h"],
    deps = [
        "//base",
        "//vm",
    ],
)
