load("//bazel:cc.bzl", "benchmark", "library")

package(default_visibility = ["//visibility:private"])

library(
    name = "sample_program",
    hdrs = ["sample_program.h"],
    deps = ["@com_google_absl//absl/strings"],
)

benchmark(
    name = "libraries_benchmark",
    deps = [
        ":sample_program",
        "//ir:serialize",
        "//ir:text_parser",
        "//ir:text_printer",
        "//jit",
        "//lexer/lox:lexer",
        "//sema/lox:compiler",
        "//vm",
    ],
)
