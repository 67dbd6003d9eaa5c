load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:lexer_users"])

library(
    name = "lexer",
    srcs = ["invalid_token.cc"],
    hdrs = [
        "invalid_token.h",
        "token_buffer.h",
    ],
    deps = [
        "//base",
        "//base:diagnostic",
        "//base:source",
        "//base:text",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "rule_lexer",
    srcs = ["rule_lexer.cc"],
    hdrs = ["rule_lexer.h"],
    deps = [
        ":lexer",
        "//base",
        "//base:diagnostic",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/types:span",
        "@com_googlesource_code_re2//:re2",
    ],
)

library(
    name = "token_printer",
    srcs = ["token_printer.cc"],
    hdrs = ["token_printer.h"],
    deps = [
        ":lexer",
        "//base:quote",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

test(
    name = "rule_lexer_test",
    deps = [
        ":rule_lexer",
        ":token_printer",
    ],
)
