# Sanitizer runtimes cannot be linked into a static executable.
config_setting(
    name = "dynamic_link",
    define_values = {"tenon_link": "dynamic"},
    visibility = ["//visibility:public"],
)
