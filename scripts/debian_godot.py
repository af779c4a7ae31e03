"""Unpacks Debian 14's Godot 4 into the user's cache."""

import os
import sys

from debian_suite import CACHE, install, loader_command

SUITE = "forky"
FOLDER = CACHE / f"godot-{SUITE}"
LAUNCHER = FOLDER / "godot.sh"


def launcher_script() -> str:
    return f'#!/bin/sh\nexec {loader_command(FOLDER, FOLDER / "usr/bin/godot")} "$@"\n'


def install_godot() -> bool:
    """False, with the reason printed, if it cannot be had. One that `GODOT` names will do."""
    return "GODOT" in os.environ or install("Godot 4", "GODOT", SUITE, ["godot"], LAUNCHER, launcher_script)


if __name__ == "__main__":
    sys.exit(not install_godot())
