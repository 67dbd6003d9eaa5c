exports_files(glob([
    "*.hx",
    "*.lox",
]))
