load("//bazel:cc.bzl", "library", "test")

package(default_visibility = ["//:sema_users"])

library(
    name = "exporter",
    srcs = ["exporter.cc"],
    hdrs = ["exporter.h"],
    deps = [
        ":hxml",
        "//base",
        "//base:file",
        "//stdlib/haxe:library",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

library(
    name = "hxml",
    srcs = ["hxml.cc"],
    hdrs = ["hxml.h"],
    deps = [
        "//base",
        "//base:file",
        "//base:text",
        "@com_google_absl//absl/algorithm:container",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

test(
    name = "exporter_test",
    deps = [
        ":exporter",
        "//base:file",
    ],
)

test(
    name = "hxml_test",
    deps = [
        ":hxml",
        "//base:file",
        "@com_google_absl//absl/strings",
    ],
)
