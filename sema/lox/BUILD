load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:sema_users"])

library(
    name = "compiler",
    srcs = ["compiler.cc"],
    hdrs = ["compiler.h"],
    deps = [
        ":resolver",
        ":translator",
        "//base:diagnostic",
        "//base:source",
        "//ir",
        "//ir:text_parser",
        "//sema",
        "//sema/lower",
        "//stdlib/lox:prelude",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "resolver",
    srcs = ["resolver.cc"],
    hdrs = ["resolver.h"],
    deps = [
        "//base",
        "//base:diagnostic",
        "//parser/lox:parser",
        "//sema",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
    ],
)

library(
    name = "translator",
    srcs = ["translator.cc"],
    hdrs = [
        "options.h",
        "translator.h",
    ],
    deps = [
        ":resolver",
        "//lexer/lox:lexer",
        "//parser:tree",
        "//parser/lox:parser",
        "//sema",
        "@com_google_absl//absl/strings",
    ],
)

test(
    name = "compiler_test",
    deps = [
        ":compiler",
        "//ir:text_printer",
        "//ir:verifier",
        "@com_googlesource_code_re2//:re2",
    ],
)
