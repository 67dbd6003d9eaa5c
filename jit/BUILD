load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:jit_users"])

library(
    name = "deoptimizer",
    srcs = ["deoptimizer.cc"],
    hdrs = ["deoptimizer.h"],
    deps = [
        ":graph",
        "//vm",
    ],
)

library(
    name = "graph",
    srcs = [
        "graph.cc",
        "node.cc",
    ],
    hdrs = [
        "code.h",
        "graph.h",
        "node.h",
    ],
    deps = [
        "//base",
        "//base:flow_graph",
        "//ir",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "graph_printer",
    srcs = ["graph_printer.cc"],
    hdrs = ["graph_printer.h"],
    deps = [
        ":graph",
        "//ir:text_printer",
        "//vm",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "jit",
    srcs = ["jit.cc"],
    hdrs = ["jit.h"],
    deps = [
        ":native_stack",
        ":observers",
        "//base",
        "//jit/build",
        "//jit/passes",
        "//jit/x64:emitter",
        "//vm",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "known_memory",
    srcs = ["known_memory.cc"],
    hdrs = ["known_memory.h"],
    deps = [
        ":graph",
        ":simplifier",
    ],
)

library(
    name = "native_stack",
    srcs = ["native_stack.cc"],
    hdrs = ["native_stack.h"],
    deps = [
        ":deoptimizer",
        ":graph",
        "//jit/x64:stubs",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/functional:function_ref",
    ],
)

library(
    name = "observers",
    srcs = ["observers.cc"],
    hdrs = ["observers.h"],
    deps = [
        ":graph",
        ":graph_printer",
        "//base:quote",
        "//ir:text_printer",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

library(
    name = "register_allocator",
    srcs = ["register_allocator.cc"],
    hdrs = ["register_allocator.h"],
    deps = [
        ":graph",
        ":schedule",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "safepoint_builder",
    srcs = ["safepoint_builder.cc"],
    hdrs = ["safepoint_builder.h"],
    deps = [
        ":graph",
        ":register_allocator",
    ],
)

library(
    name = "schedule",
    srcs = ["schedule.cc"],
    hdrs = ["schedule.h"],
    deps = [
        ":graph",
        "//base",
    ],
)

library(
    name = "simplifier",
    srcs = ["simplifier.cc"],
    hdrs = ["simplifier.h"],
    deps = [
        ":graph",
        "//ir",
        "//vm",
    ],
)

test(
    name = "scalar_ops_test",
    size = "medium",
    deps = [
        ":jit",
        "//ir",
        "//ir:builder",
    ],
)
