"""Unpacks Debian 13's Ren'Py 8.3.4 into the user's cache, where it runs beside the system's own Ren'Py."""

import shlex
import sys

from debian_suite import CACHE, install, loader_command

SUITE = "trixie"
FOLDER = CACHE / f"renpy-{SUITE}"
LAUNCHER = FOLDER / "renpy.sh"
BASE = "usr/share/games/renpy"


def finish() -> str:
    # Debian writes the place of Ren'Py's own scripts into it, which would mix in the system's version.
    main = FOLDER / BASE / "renpy.py"
    main.write_text(main.read_text("utf-8").replace(f'"/{BASE}"', repr(str(FOLDER / BASE))), "utf-8")
    home, command = shlex.quote(str(FOLDER / "usr")), loader_command(FOLDER, FOLDER / "usr/bin/python3", main)
    return f'#!/bin/sh\nunset PYTHONPATH\nPYTHONHOME={home} exec {command} "$@"\n'


def install_newer_renpy() -> bool:
    """False, with the reason printed, if it cannot be had."""
    return install("Ren'Py 8.3.4", "RENPY", SUITE, ["renpy"], LAUNCHER, finish)


if __name__ == "__main__":
    sys.exit(not install_newer_renpy())
