load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:parser_users"])

library(
    name = "parser",
    srcs = ["parser.cc"],
    hdrs = ["parser.h"],
    deps = [
        ":tree",
        "//base",
        "//base:diagnostic",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "tree",
    hdrs = ["tree.h"],
    deps = [
        "//base",
        "//lexer",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "tree_printer",
    srcs = ["tree_printer.cc"],
    hdrs = ["tree_printer.h"],
    deps = [
        ":tree",
        "//base",
        "//base:quote",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)
