load("//bazel:cc.bzl", "embedded_file")

embedded_file(
    name = "prelude",
    src = "prelude.tirt",
    visibility = ["//sema/import:__pkg__"],
)
