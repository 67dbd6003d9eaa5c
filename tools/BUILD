load("//bazel:cc.bzl", "binary", "library")

package(default_visibility = ["//:applications"])

COMMANDS = [
    "check",
    "compile",
    "ir",
    "lex",
    "parse",
    "repl",
    "run",
]

binary(
    name = "tenon",
    srcs = ["tenon_main.cc"],
    visibility = ["//visibility:public"],
    deps = COMMANDS + [
        "//base:quote",
        "@com_google_absl//absl/strings:str_format",
    ],
)

filegroup(
    name = "binaries",
    srcs = ["tenon"] + ["tenon-" + command for command in COMMANDS],
)

[
    binary(
        name = "tenon-" + command,
        srcs = [command + "_main.cc"],
        visibility = ["//visibility:public"],
        deps = [command],
    )
    for command in COMMANDS
]

sh_test(
    name = "cli_test",
    size = "medium",
    srcs = ["cli_test.sh"],
    data = [
        "expect.sh",
        ":binaries",
        "//examples:nbody.lox",
        "//testdata:formats",
    ],
)

sh_test(
    name = "haxe_cli_test",
    size = "medium",
    srcs = ["haxe_cli_test.sh"],
    data = [
        "expect.sh",
        ":binaries",
        "//examples:Spreadsheet.hx",
        "//sema/import:typed-tree.schema.json",
        "//stdlib/haxe:files",
        "//testdata:json",
    ],
)

library(
    name = "check",
    srcs = ["check.cc"],
    hdrs = ["check.h"],
    deps = [
        ":command",
        ":dialect",
        ":imports",
        ":inputs",
        "//base",
        "//sema/lox:compiler",
    ],
)

library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        "//base",
        "//base:quote",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "compile",
    srcs = ["compile.cc"],
    hdrs = ["compile.h"],
    deps = [
        ":command",
        ":dialect",
        ":imports",
        ":ir_files",
        "//base",
        "//sema/lox:compiler",
    ],
)

library(
    name = "dialect",
    hdrs = ["dialect.h"],
    deps = [
        ":command",
        "//parser/lox:parser",
    ],
)

library(
    name = "engine",
    srcs = ["engine.cc"],
    hdrs = ["engine.h"],
    deps = [
        ":command",
        ":flame_graph",
        ":profile",
        "//base",
        "//base:file",
        "//jit",
        "//jit:observers",
        "//vm",
        "//vm/library",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

library(
    name = "flame_graph",
    srcs = ["flame_graph.cc"],
    hdrs = ["flame_graph.h"],
    deps = [
        ":profile",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

library(
    name = "imports",
    srcs = ["imports.cc"],
    hdrs = ["imports.h"],
    deps = [
        ":command",
        ":inputs",
        "//base",
        "//base:file",
        "//ir:verifier",
        "//sema/haxe:exporter",
        "//sema/import:importer",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "inputs",
    srcs = ["inputs.cc"],
    hdrs = ["inputs.h"],
    deps = [
        ":command",
        "//base",
        "//base:diagnostic",
        "//base:diagnostic_printer",
        "//base:file",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "ir",
    srcs = ["ir.cc"],
    hdrs = ["ir.h"],
    deps = [
        ":command",
        ":engine",
        ":ir_files",
        "//base",
    ],
)

library(
    name = "ir_files",
    srcs = ["ir_files.cc"],
    hdrs = ["ir_files.h"],
    deps = [
        ":inputs",
        "//base",
        "//base:file",
        "//ir:serialize",
        "//ir:text_parser",
        "//ir:text_printer",
        "//ir:verifier",
    ],
)

library(
    name = "lex",
    srcs = ["lex.cc"],
    hdrs = ["lex.h"],
    deps = [
        ":command",
        ":inputs",
        "//base",
        "//base:file",
        "//lexer:token_printer",
        "//lexer/lox:lexer",
    ],
)

library(
    name = "line_reader",
    srcs = ["line_reader.cc"],
    hdrs = ["line_reader.h"],
    deps = ["@libedit"],
)

library(
    name = "parse",
    srcs = ["parse.cc"],
    hdrs = ["parse.h"],
    deps = [
        ":command",
        ":dialect",
        ":inputs",
        "//base",
        "//base:file",
        "//parser:tree_printer",
    ],
)

library(
    name = "profile",
    srcs = ["profile.cc"],
    hdrs = ["profile.h"],
    deps = [
        "//base:quote",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "repl",
    srcs = ["repl.cc"],
    hdrs = ["repl.h"],
    deps = [
        ":command",
        ":dialect",
        ":engine",
        ":inputs",
        ":line_reader",
        "//base",
        "//sema/lox:compiler",
    ],
)

library(
    name = "run",
    srcs = ["run.cc"],
    hdrs = ["run.h"],
    deps = [
        ":command",
        ":dialect",
        ":engine",
        ":imports",
        ":ir_files",
        "//base",
        "//sema/lox:compiler",
    ],
)
