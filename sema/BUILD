load("//bazel:cc.bzl", "library")

package(default_visibility = ["//:sema_users"])

library(
    name = "sema",
    hdrs = [
        "host.h",
        "typed_tree.h",
    ],
    deps = [
        "//base",
        "//ir",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/types:span",
    ],
)
