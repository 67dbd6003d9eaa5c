load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:lexer_users"])

library(
    name = "lexer",
    srcs = ["lexer.cc"],
    hdrs = ["lexer.h"],
    deps = [
        "//base:diagnostic",
        "//base:source",
        "//base:text",
        "//lexer",
        "@com_google_absl//absl/strings",
    ],
)

test(
    name = "lexer_test",
    deps = [
        ":lexer",
        "//lexer:token_printer",
    ],
)
