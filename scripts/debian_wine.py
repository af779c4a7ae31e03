"""Unpacks Debian 13's Wine 10 into the user's cache."""

import shlex
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from debian_suite import CACHE, dynamic_loader, install, loader_command

SUITE = "trixie"
FOLDER = CACHE / f"wine-{SUITE}"
LAUNCHER = FOLDER / "wine.sh"
FONTS = FOLDER / "usr/share/fonts/truetype"
PROGRAMS = FOLDER / "usr/lib/wine"
_X_LIBRARIES = ("libxcursor1", "libxfixes3", "libxi6", "libxrandr2", "libxrender1")
_FONT_PACKAGES = ("fonts-wine", "fonts-dejavu-core", "fonts-dejavu-mono")
_PACKAGES = ("wine64", *_FONT_PACKAGES, *_X_LIBRARIES, "patchelf", "binutils-mingw-w64-x86-64")


def _run_tool(name: str, *arguments: str | Path) -> None:
    subprocess.check_call([*shlex.split(loader_command(FOLDER, FOLDER / "usr/bin" / name)), *arguments])


def link_forwarding_dll(dll: Path, exports: Mapping[str, str]) -> None:
    """Makes a DLL without code. `exports` gives, for each name, the `LIBRARY.NAME` that stands in for it."""
    definition = dll.with_suffix(".def")
    lines = [f"LIBRARY {dll.name}", "EXPORTS", *(f"{name} = {target}" for name, target in exports.items())]
    definition.write_text("\n".join(lines) + "\n", "ascii")
    _run_tool("x86_64-w64-mingw32-ld", "--shared", "--entry=0", "-o", dll, definition)
    definition.unlink()


def finish() -> str:
    # Wine starts its own programs, so they must name the folder's loader and libraries themselves.
    loader = dynamic_loader(FOLDER)
    for name in ("wine64", "wineserver64"):
        _run_tool("patchelf", "--set-interpreter", loader, PROGRAMS / name)
        _run_tool("patchelf", "--force-rpath", "--set-rpath", loader.parent, PROGRAMS / name)
    # Debian's wrapper has the system's paths in it, and its server looks for its data one folder too deep.
    (PROGRAMS / "wineserver").unlink(missing_ok=True)
    (PROGRAMS / "wineserver").symlink_to("wineserver64")
    (FOLDER / "usr/share/wine/wine").symlink_to(".")
    # The package's installation script would do this: copy zlib in, and mark it as one of Wine's own.
    zlib = bytearray((FOLDER / "usr/x86_64-w64-mingw32/lib/zlib1.dll").read_bytes())
    zlib[64:96] = b"Wine builtin DLL".ljust(32, b"\0")
    (loader.parent / "wine/x86_64-windows/zlib1.dll").write_bytes(zlib)
    return f'#!/bin/sh\nexec {shlex.quote(str(PROGRAMS / "wine64"))} "$@"\n'


def install_wine() -> bool:
    """False, with the reason printed, if it cannot be had."""
    return install("Wine 10", None, SUITE, _PACKAGES, LAUNCHER, finish)


if __name__ == "__main__":
    sys.exit(not install_wine())
