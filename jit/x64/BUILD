load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:jit_users"])

library(
    name = "convention",
    hdrs = ["convention.h"],
    deps = [
        "//jit:register_allocator",
        "//vm",
        "@asmjit",
    ],
)

library(
    name = "emitter",
    srcs = [
        "call_ops.cc",
        "code_generator.cc",
        "emitter.cc",
        "memory_ops.cc",
        "scalar_ops.cc",
        "tests.cc",
    ],
    hdrs = [
        "code_generator.h",
        "emitter.h",
    ],
    deps = [
        ":convention",
        ":stubs",
        "//base",
        "//ir",
        "//jit:graph",
        "//jit:register_allocator",
        "//jit:safepoint_builder",
        "//vm",
    ],
)

library(
    name = "stubs",
    srcs = ["stubs.cc"],
    hdrs = ["stubs.h"],
    deps = [
        ":convention",
        "//base",
        "//jit:graph",
        "//vm",
    ],
)
