load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:parser_users"])

library(
    name = "parser",
    srcs = ["parser.cc"],
    hdrs = ["parser.h"],
    deps = [
        "//base:diagnostic",
        "//base:source",
        "//lexer/lox:lexer",
        "//parser",
        "//parser:tree",
        "@com_google_absl//absl/container:inlined_vector",
    ],
)

test(
    name = "parser_test",
    deps = [
        ":parser",
        "//base",
        "//parser:tree_printer",
        "@com_google_absl//absl/strings",
    ],
)
