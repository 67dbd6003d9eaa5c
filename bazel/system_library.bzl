"""A repository whose targets stand for libraries installed on the host."""

# These belong to the C library, which decides by itself how they are linked.
_LIBC = ["-lm", "-lrt", "-ldl", "-lpthread"]

def _flags(ctx, specs):
    flags = [spec for spec in specs if spec.startswith("-")]
    modules = [spec for spec in specs if not spec.startswith("-")]
    if modules:
        result = ctx.execute(["pkg-config", "--cflags", "--libs", "--static"] + modules)
        if result.return_code:
            fail("%sInstall the development files: Debian's package is %s." % (result.stderr, ctx.attr.package))
        flags += [word for word in result.stdout.strip().split(" ") if word]
    return flags

def _prefer_archive(ctx, flag):
    if not flag.startswith("-l") or flag in _LIBC:
        return flag
    archive = "lib%s.a" % flag[2:]
    found = ctx.execute([ctx.os.environ.get("CC", "cc"), "-print-file-name=" + archive])
    return "-l:" + archive if found.stdout.startswith("/") else flag

def _system_library_impl(ctx):
    packages = {"": ""}
    for label, specs in ctx.attr.targets.items():
        package, _, name = label.partition(":")
        flags = _flags(ctx, specs)
        libraries = [_prefer_archive(ctx, flag) for flag in flags if flag.startswith(("-l", "-L", "-pthread"))]
        packages[package] = packages.get(package, "") + (
            "cc_library(name = %r, defines = %r, linkopts = %r, visibility = ['//visibility:public'])\n" % (
                name,
                [flag[2:] for flag in flags if flag.startswith("-D")],
                ["-Wl,--start-group"] + libraries + ["-Wl,--end-group"],
            )
        )
    for package, text in packages.items():
        ctx.file(package + "/BUILD" if package else "BUILD", text)

system_library = repository_rule(
    _system_library_impl,
    attrs = {
        "package": attr.string(doc = "The Debian package to name when the library is missing."),
        "targets": attr.string_list_dict(doc = "From `package:name` to pkg-config modules and raw -l or -D flags."),
    },
    environ = ["CC"],
    local = True,
)
