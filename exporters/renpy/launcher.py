"""Starts the real Ren'Py, with no window, on a scratch project."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from model.errors import InputError

TRACEBACK = "Full traceback"
"""Ren'Py prints this for an uncaught exception. Version 8.5 may then play on, and exit with status 0."""
_HEADLESS = {
    "SDL_VIDEODRIVER": "offscreen",
    "SDL_AUDIODRIVER": "dummy",
    "RENPY_RENDERER": "sw",
    "RENPY_SIMPLE_EXCEPTIONS": "1",
    "RENPY_SKIP_MAIN_MENU": "1",
    "RENPY_SKIP_SPLASHSCREEN": "1",
    "RENPY_PERFORMANCE_TEST": "0",
    "RENPY_LESS_UPDATES": "1",
}
# Without this, a crash opens its traceback in a desktop editor.
_NO_EDITOR = "import renpy\n\n\nclass Editor(renpy.editor.Editor):\n    pass\n"


def find_renpy() -> str | None:
    """The program that `RENPY` names, or else one on the path, or else Debian's."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which(os.environ.get("RENPY") or "renpy", path=path)


def prepare_launch(project: Path) -> tuple[str, dict[str, str]]:
    """Adds files to the project, and keeps its saves inside it. Gives the program and its environment."""
    program = find_renpy()
    if program is None:
        raise InputError("Ren'Py was not found. Set RENPY to its renpy.sh or renpy.exe.")
    repair = files("exporters.renpy").joinpath("debian_repair.rpy").read_bytes()
    (project / "game" / "01_debian_repair.rpy").write_bytes(repair)
    (project / "no_editor.py").write_text(_NO_EDITOR, "utf-8")
    home = project / ".home"
    home.mkdir(exist_ok=True)
    private = {"APPDATA" if sys.platform == "win32" else "HOME": str(home)}
    private["RENPY_EDIT_PY"] = str(project / "no_editor.py")
    return program, {**os.environ, **_HEADLESS, **private}


def launch(
    project: Path, *arguments: str, environment: Mapping[str, str] = {}, timeout: float = 600
) -> subprocess.CompletedProcess[str]:
    """`stdout` holds all that Ren'Py printed."""
    program, prepared = prepare_launch(project)
    try:
        return subprocess.run(
            [program, str(project), *arguments],
            env={**prepared, **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=timeout,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise InputError(f"was stopped after {timeout:g} seconds", program) from error
    except OSError as error:
        raise InputError(f"cannot be started ({error.strerror})", program) from error
