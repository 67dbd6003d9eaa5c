load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:vm_users"])

library(
    name = "console",
    srcs = ["console.cc"],
    hdrs = ["console.h"],
    deps = [
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "heap",
    srcs = [
        "heap.cc",
        "mapping.cc",
        "old_space.cc",
    ],
    hdrs = [
        "heap.h",
        "mapping.h",
        "object.h",
        "old_space.h",
        "value.h",
    ],
    deps = [
        "//base",
        "//ir",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

library(
    name = "vm",
    srcs = [
        "allocation.cc",
        "arrays.cc",
        "bytecode.cc",
        "call_handlers.cc",
        "classes.cc",
        "conversions.cc",
        "dynamic.cc",
        "execute.cc",
        "fiber.cc",
        "generator.cc",
        "interpreter.cc",
        "loader.cc",
        "module.cc",
        "natives.cc",
        "object_handlers.cc",
        "objects.cc",
        "operator_handlers.cc",
        "runtime.cc",
        "shape.cc",
        "strings.cc",
    ],
    hdrs = [
        "allocation.h",
        "arrays.h",
        "bytecode.h",
        "classes.h",
        "conversions.h",
        "dispatch.h",
        "dynamic.h",
        "execute.h",
        "fiber.h",
        "generator.h",
        "handlers.h",
        "interpreter.h",
        "loader.h",
        "module.h",
        "native_binding.h",
        "natives.h",
        "objects.h",
        "resource.h",
        "runtime.h",
        "sampling.h",
        "shape.h",
        "strings.h",
        "tier.h",
    ],
    deps = [
        ":console",
        ":heap",
        "//base",
        "//base:diagnostic",
        "//base:text",
        "//ir",
        "//ir:flow",
        "//ir:verifier",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/types:span",
    ],
)

test(
    name = "runtime_test",
    deps = [
        ":vm",
        "//ir:text_parser",
        "@com_google_absl//absl/strings",
    ],
)
