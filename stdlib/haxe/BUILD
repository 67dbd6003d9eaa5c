load("//bazel:cc.bzl", "embedded_folder")

embedded_folder(
    name = "library",
    folder = "src",
    visibility = ["//sema/haxe:__pkg__"],
)

filegroup(
    name = "files",
    srcs = glob(["src/**"]) + [
        "extraParams.hxml",
        "haxelib.json",
    ],
    visibility = ["//tools:__pkg__"],
)
