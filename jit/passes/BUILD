load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:jit_users"])

library(
    name = "passes",
    srcs = [
        "clean.cc",
        "escape_analysis.cc",
        "graph_verifier.cc",
        "initializer_folding.cc",
        "load_elimination.cc",
        "loop_peeling.cc",
        "machine_preparation.cc",
        "phi_splitting.cc",
        "phi_unboxing.cc",
        "pipeline.cc",
        "range_checks.cc",
        "value_numbering.cc",
    ],
    hdrs = ["passes.h"],
    deps = [
        ":ssa_variable",
        "//base",
        "//jit:graph",
        "//jit:known_memory",
        "//jit:simplifier",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

library(
    name = "ssa_variable",
    srcs = ["ssa_variable.cc"],
    hdrs = ["ssa_variable.h"],
    deps = [
        "//jit:graph",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

test(
    name = "passes_test",
    deps = [
        ":passes",
        "//ir:text_parser",
        "//jit:graph_printer",
        "//jit/build",
        "@com_google_absl//absl/strings",
    ],
)
