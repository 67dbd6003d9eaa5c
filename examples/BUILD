exports_files(glob(["*.lox"]))
