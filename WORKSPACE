workspace(name = "tenon")

load("//bazel:deps.bzl", "tenon_deps")
load("//bazel:offline.bzl", "offline_rule_sets")

offline_rule_sets()

tenon_deps()
