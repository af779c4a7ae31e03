"""Finds Godot, and prepares a scratch project for it."""

import os
import shutil
from pathlib import Path

from exporters.godot.runtime import ADDON_FOLDER, addon_scripts
from model.errors import InputError

# The two settings are one, before and after Godot 4.6: the add-on is held to the same warnings as a game.
_PROJECT = """config_version=5

[debug]

file_logging/enable_file_logging.pc=false
gdscript/warnings/exclude_addons=false
gdscript/warnings/directory_rules={}
"""


def find_godot() -> str | None:
    """The program that `GODOT` names, or else one on the path."""
    names = [os.environ["GODOT"]] if os.environ.get("GODOT") else ["godot4", "godot"]
    return next((os.path.abspath(found) for found in map(shutil.which, names) if found), None)


def headless_command(project: Path, script: str, *options: str) -> list[str]:
    """Runs a script that extends `SceneTree`. Any words that are added go to the script."""
    program = find_godot()
    if program is None:
        raise InputError("Godot 4 was not found. Set GODOT to its program.", os.environ.get("GODOT") or None)
    # If the script cannot be loaded or does not quit, Godot would otherwise run for ever.
    return [
        program,
        "--headless",
        "--quit-after",
        "1",
        *options,
        "--path",
        str(project),
        "--script",
        script,
        "--",
    ]


def make_project(folder: Path) -> None:
    """One with nothing but the add-on."""
    (folder / ADDON_FOLDER).mkdir(parents=True)
    (folder / "project.godot").write_text(_PROJECT, "utf-8")
    for name, source in addon_scripts().items():
        (folder / ADDON_FOLDER / name).write_bytes(source.encode())
