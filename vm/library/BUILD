load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:vm_users"])

library(
    name = "array_ranges",
    srcs = ["array_ranges.cc"],
    hdrs = ["array_ranges.h"],
    deps = [
        ":operands",
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "calendar",
    srcs = ["calendar.cc"],
    hdrs = ["calendar.h"],
    deps = [
        ":numbers",
        "//vm",
        "@com_google_absl//absl/time",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "children",
    srcs = ["children.cc"],
    hdrs = ["children.h"],
    deps = [
        ":scheduler",
        ":stream",
        ":system",
        "//vm",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "compression",
    srcs = ["compression.cc"],
    hdrs = ["compression.h"],
    deps = [
        ":numbers",
        ":operands",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
        "@zlib",
    ],
)

library(
    name = "encodings",
    srcs = ["encodings.cc"],
    hdrs = ["encodings.h"],
    deps = [
        ":operands",
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "environment",
    srcs = ["environment.cc"],
    hdrs = ["environment.h"],
    deps = [
        ":system",
        "//vm",
        "@com_google_absl//absl/time",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    deps = [
        ":numbers",
        ":stream",
        ":system",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/time",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "floats",
    srcs = ["floats.cc"],
    hdrs = ["floats.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/random",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "json_parser",
    srcs = ["json_parser.cc"],
    hdrs = ["json_parser.h"],
    deps = [
        "//base:text",
        "//vm",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
        "@rapidjson",
    ],
)

library(
    name = "json_printer",
    srcs = ["json_printer.cc"],
    hdrs = ["json_printer.h"],
    deps = [
        "//base:text",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "letter_case",
    srcs = ["letter_case.cc"],
    hdrs = ["letter_case.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/types:span",
        "@utf8proc",
    ],
)

library(
    name = "library",
    srcs = ["library.cc"],
    hdrs = ["library.h"],
    deps = [
        ":array_ranges",
        ":calendar",
        ":children",
        ":compression",
        ":encodings",
        ":environment",
        ":files",
        ":floats",
        ":json_parser",
        ":json_printer",
        ":letter_case",
        ":numerals",
        ":reflection",
        ":regex",
        ":sockets",
        ":streams",
        ":substrings",
        ":tables",
        ":tasks",
        ":threads",
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "native_context",
    srcs = ["native_context.cc"],
    hdrs = ["native_context.h"],
    deps = [
        "//base",
        "//vm:heap",
        "@boost_context//:context",
    ],
)

library(
    name = "numbers",
    hdrs = ["numbers.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "numerals",
    srcs = ["numerals.cc"],
    hdrs = ["numerals.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
        "@double_conversion//:double-conversion",
    ],
)

library(
    name = "operands",
    srcs = ["operands.cc"],
    hdrs = ["operands.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/strings:str_format",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "poller",
    srcs = ["poller.cc"],
    hdrs = ["poller.h"],
    deps = [
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/time",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "reflection",
    srcs = ["reflection.cc"],
    hdrs = ["reflection.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "regex",
    srcs = ["regex.cc"],
    hdrs = ["regex.h"],
    deps = [
        ":numbers",
        ":operands",
        "//base:text",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
        "@pcre2//:pcre2-16",
    ],
)

library(
    name = "scheduler",
    srcs = ["scheduler.cc"],
    hdrs = ["scheduler.h"],
    deps = [
        ":native_context",
        ":poller",
        ":ticker",
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "sockets",
    srcs = ["sockets.cc"],
    hdrs = ["sockets.h"],
    deps = [
        ":numbers",
        ":stream",
        ":system",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "stream",
    srcs = ["stream.cc"],
    hdrs = ["stream.h"],
    deps = [
        ":poller",
        ":scheduler",
        ":system",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "streams",
    srcs = ["streams.cc"],
    hdrs = ["streams.h"],
    deps = [
        ":numbers",
        ":scheduler",
        ":stream",
        "//vm",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "substrings",
    srcs = ["substrings.cc"],
    hdrs = ["substrings.h"],
    deps = [
        ":operands",
        "//base:text",
        "//vm",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "system",
    srcs = ["system.cc"],
    hdrs = ["system.h"],
    deps = [
        ":operands",
        "//vm",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "tables",
    srcs = ["tables.cc"],
    hdrs = ["tables.h"],
    deps = [
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "tasks",
    srcs = ["tasks.cc"],
    hdrs = ["tasks.h"],
    deps = [
        ":scheduler",
        ":wait_queue",
        "//vm",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "threads",
    srcs = ["threads.cc"],
    hdrs = ["threads.h"],
    deps = [
        ":scheduler",
        ":wait_queue",
        "//vm",
        "@com_google_absl//absl/types:span",
    ],
)

library(
    name = "ticker",
    srcs = ["ticker.cc"],
    hdrs = ["ticker.h"],
    deps = ["//vm"],
)

library(
    name = "wait_queue",
    hdrs = ["wait_queue.h"],
    deps = [
        ":scheduler",
        "@boost_context//:context",
    ],
)

test(
    name = "scheduler_test",
    deps = [
        ":library",
        "//ir:text_parser",
        "@com_google_absl//absl/strings",
    ],
)
