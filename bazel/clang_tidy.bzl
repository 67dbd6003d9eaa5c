"""An aspect that runs clang-tidy on each C++ source file, as a cached action."""

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target or target.label.workspace_name:
        return []
    context = target[CcInfo].compilation_context
    flags = ["-std=c++20"] + ["-D" + define for define in context.defines.to_list()]
    for folder in context.quote_includes.to_list():
        flags += ["-iquote", folder]

    reports = []
    for source in getattr(ctx.rule.files, "srcs", []):
        if source.extension != "cc" or not source.is_source:
            continue
        report = ctx.actions.declare_file("%s.%s.tidy" % (target.label.name, source.basename))
        ctx.actions.run_shell(
            inputs = depset([source, ctx.file._config], transitive = [context.headers]),
            outputs = [report],
            command = 'clang-tidy-19 --quiet --config-file="$1" "$2" -- "${@:4}" >"$3" 2>&1 || { cat "$3"; exit 1; }',
            arguments = [ctx.file._config.path, source.path, report.path] + flags,
            mnemonic = "ClangTidy",
            progress_message = "Linting " + source.short_path,
            use_default_shell_env = True,
        )
        reports.append(report)
    return [OutputGroupInfo(clang_tidy = depset(reports))]

clang_tidy = aspect(
    _clang_tidy_impl,
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
)
