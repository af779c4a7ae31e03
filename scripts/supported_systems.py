"""Where the packages that Cuechart depends on have wheels. An old Python must be able to read this file."""

from __future__ import annotations

import platform
import re
import sys
import sysconfig
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    Version = tuple[int, ...]
    _QtReleases = dict[Version, Version | None]

_OLDEST_PYTHON = (3, 11)
# For each oldest system that a release of PySide6 runs on, the newest Python that it does. Newest first.
_MACOS: _QtReleases = {(14,): None, (13,): (3, 14), (12,): (3, 13)}
_GLIBC: dict[str, _QtReleases] = {"x86_64": {(2, 34): None, (2, 28): (3, 13)}, "aarch64": {(2, 39): None}}
_HIDDEN_MACOS = (10, 16)
"""What macOS 11 and later call themselves to a Python that was built for an earlier one."""


class System(NamedTuple):
    python: Version
    build: str
    """What Python was built for, such as `win-amd64`. That can differ from the processor."""
    version: Version = ()
    """Of macOS, or on Linux of the GNU C library. Empty if there is none."""
    is_free_threaded: bool = False


def this_system() -> System:
    library, library_version = platform.libc_ver()
    version = platform.mac_ver()[0] or (library_version if library == "glibc" else "")
    return System(
        tuple(sys.version_info[:2]),
        sysconfig.get_platform(),
        tuple(map(int, re.findall(r"\d+", version)[:2])),
        bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    )


def obstacle(system: System) -> str | None:
    """Why Cuechart cannot be installed there, and what to do about it."""
    if system.python < _OLDEST_PYTHON:
        return f"Cuechart needs Python {_dotted(_OLDEST_PYTHON)} or later, not {_dotted(system.python)}."
    if system.is_free_threaded:
        return "Qt has no package for free-threaded Python. Run this with the ordinary Python."
    if system.build in ("win-arm64", "win32"):
        kind = "32-bit Python" if system.build == "win32" else "Python for Windows on Arm"
        return (
            f"Some of Cuechart's packages do not exist for {kind}. Get the Windows installer (64-bit) "
            "from python.org, which Windows 11 on Arm also runs, and run this with that Python."
        )
    if system.build.startswith("macosx") and system.version not in ((), _HIDDEN_MACOS):
        return _qt_obstacle(system, "macOS", _MACOS)
    if system.build.startswith("linux-"):
        processor = system.build.removeprefix("linux-")
        if processor not in _GLIBC or not system.version:
            return "Qt has packages only for Linux with the GNU C library, on x86-64 or 64-bit Arm."
        return _qt_obstacle(system, "GNU C library", _GLIBC[processor])
    return None


def _qt_obstacle(system: System, name: str, releases: _QtReleases) -> str | None:
    found = f"{name} {_dotted(system.version)}"
    for oldest, newest_python in releases.items():
        if system.version >= oldest:
            if newest_python is None or system.python <= newest_python:
                return None
            return (
                f"With {found}, Qt has no package for Python {_dotted(system.python)}. "
                f"Install Python {_dotted(newest_python)}, and run this with that."
            )
    return f"Qt needs {name} {_dotted(min(releases))} or later, and this computer has {found}."


def _dotted(version: Version) -> str:
    return ".".join(map(str, version))
