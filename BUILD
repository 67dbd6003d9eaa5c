exports_files([".clang-tidy"])

# Who may depend on each library. docs/architecture.md explains the layers.

package_group(
    name = "lexer_users",
    includes = [":parser_users"],
    packages = ["//lexer/..."],
)

package_group(
    name = "parser_users",
    includes = [":sema_users"],
    packages = ["//parser/..."],
)

package_group(
    name = "sema_users",
    includes = [":applications"],
    packages = ["//sema/..."],
)

package_group(
    name = "ir_users",
    includes = [
        ":sema_users",
        ":vm_users",
    ],
    packages = ["//ir/..."],
)

package_group(
    name = "vm_users",
    includes = [":jit_users"],
    packages = ["//vm/..."],
)

package_group(
    name = "jit_users",
    includes = [":applications"],
    packages = ["//jit/..."],
)

package_group(
    name = "applications",
    packages = [
        "//bench/...",
        "//testdata/...",
        "//tools/...",
    ],
)
