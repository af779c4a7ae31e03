"""Where the program made by `cuechart.spec` starts. It also stands in for the interpreter that it lacks."""

import os
import runpy
import sys


def hide_bundled_libraries() -> None:
    """Git, Lua and Ren'Py must load their own libraries. A second Cuechart finds ours again by itself."""
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif original := os.environ.pop("LD_LIBRARY_PATH_ORIG", ""):
        os.environ["LD_LIBRARY_PATH"] = original
    else:
        os.environ.pop("LD_LIBRARY_PATH", None)


if __name__ == "__main__":
    hide_bundled_libraries()
    match sys.argv[1:]:
        case ["-I", "-S", script, *arguments]:
            # This is how `cuechart test --on python` runs an export.
            sys.argv = [script, *arguments]
            runpy.run_path(script, run_name="__main__")
        case _:
            from editor.cli import main

            sys.exit(main())
