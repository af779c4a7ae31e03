"""Runs Cuechart on Windows Python under Wine, on Debian. What it fetches is kept in the user's cache.

python scripts/windows.py test [ARGUMENT...]   the tests; arguments go to pytest
python scripts/windows.py start [ARGUMENT...]  Cuechart from this folder; arguments go to `cuechart`
python scripts/windows.py build                the standalone build, into dist/windows/
python scripts/windows.py run PROGRAM [...]    any Windows program, such as that build's
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from conda_forge import create_environment
from debian_suite import CACHE
from debian_wine import FONTS, LAUNCHER, install_wine, link_forwarding_dll
from preparation import ROOT

PYTHON_VERSION = "3.12"
FOLDER = CACHE / "windows"
PYTHON = FOLDER / "python"
LIBRARIES = PYTHON / "Library" / "bin"
PREFIX = FOLDER / "prefix"
DONE = FOLDER / "installed"
# pip reads environment markers for the system that it runs on, whatever `--platform` says.
_WINDOWS_ONLY = {"test": ["colorama"], "freeze": ["pefile", "pywin32-ctypes"]}
_ICU_FUNCTIONS = (
    "UCNV_FROM_U_CALLBACK_SUBSTITUTE", "UCNV_TO_U_CALLBACK_SUBSTITUTE", "ucnv_cbFromUWriteUChars",
    "ucnv_cbToUWriteUChars", "ucnv_close", "ucnv_countAvailable", "ucnv_fromUCountPending",
    "ucnv_fromUnicode", "ucnv_getAvailableName", "ucnv_getFromUCallBack", "ucnv_getMaxCharSize",
    "ucnv_getName", "ucnv_getStandardName", "ucnv_getToUCallBack", "ucnv_open", "ucnv_reset",
    "ucnv_setFromUCallBack", "ucnv_setToUCallBack", "ucnv_toUCountPending", "ucnv_toUnicode",
)  # fmt: skip
_COLOUR_FUNCTIONS = (
    "CloseColorProfile", "GetColorProfileFromHandle", "OpenColorProfileW", "WcsCreateIccProfile",
)  # fmt: skip


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(*command: str | Path, folder: Path | None = None, **variables: str) -> int:
    """Windows programs get none of this Python's settings, nor this system's home and temporary folders."""
    unix_only = ("PYTHON", "VIRTUAL_ENV", "TMPDIR", "XDG_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(unix_only)}
    environment |= {
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": os.environ.get("WINEDEBUG", "-all"),
        # No .NET, browser, gamepads, crash dialog or desktop menus, and our own colour management.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winebus.sys,winedbg.exe,winemenubuilder.exe=;mscms=n",
        # Wine names files in the locale's encoding.
        "LC_ALL": "C.UTF-8",
    }
    words = [windows_path(each) if isinstance(each, Path) else each for each in command]
    return subprocess.call([LAUNCHER, *words], cwd=folder, env=environment | variables)


def add_missing_libraries() -> None:
    """Qt needs two libraries that Windows has. Wine lacks one, and part of the other."""
    system = PREFIX / "drive_c/windows/system32"
    [icu] = LIBRARIES.glob("icuuc[0-9]*.dll")
    version = icu.stem.removeprefix("icuuc")
    for name in (icu.name, f"icudt{version}.dll"):
        shutil.copy(LIBRARIES / name, system)
    # This one has the name of Windows's, but its functions' names end in its version.
    (LIBRARIES / "icuuc.dll").unlink(missing_ok=True)
    link_forwarding_dll(system / "icuuc.dll", {x: f"{icu.stem}.{x}_{version}" for x in _ICU_FUNCTIONS})
    # Any function that returns 0 says that the screen has no colour profile.
    link_forwarding_dll(system / "mscms.dll", dict.fromkeys(_COLOUR_FUNCTIONS, "kernel32.IsDebuggerPresent"))


def install_windows() -> bool:
    """False, with the reason printed, if it cannot be had."""
    if not install_wine():
        return False
    if DONE.exists():
        return True
    shutil.rmtree(FOLDER, ignore_errors=True)
    packages = ["--platform", "win-64", f"python={PYTHON_VERSION}", "icu"]
    if not create_environment("Windows Python", PYTHON, packages):
        return False
    # micromamba puts pure Python packages where Linux has them, and Windows cannot tell `lib` from `Lib`.
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)
    if wine("wineboot", "--init", DISPLAY=""):
        print("Wine could not start. Set WINEDEBUG=err+all to see why.")
        return False
    add_missing_libraries()
    for font in FONTS.rglob("*.ttf"):
        shutil.copy(font, PREFIX / "drive_c/windows/Fonts")
    DONE.touch()
    return True


def install_wheels(environment: Path, arguments: Sequence[str | Path]) -> None:
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    platform = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    if subprocess.call([*pip, *platform, f"--target={environment / 'Lib/site-packages'}", *arguments]):
        sys.exit("The Windows packages could not be installed; pip's reason is above.")


def environment_for(extra: str) -> Path:
    """A virtual environment with what Cuechart and the extra depend on. It is made anew when that changes."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"][extra], *_WINDOWS_ONLY[extra]]
    environment = FOLDER / extra
    receipt = environment / f"installed-{hashlib.sha256(repr(wanted).encode()).hexdigest()[:16]}"
    if not receipt.exists():
        print(f"Installing Windows packages into {environment}", flush=True)
        shutil.rmtree(environment, ignore_errors=True)
        if wine(PYTHON / "python.exe", "-m", "venv", "--without-pip", environment):
            sys.exit("Windows Python could not make a virtual environment.")
        install_wheels(environment, [*wanted, "tzdata"])
        receipt.touch()
    return environment


def python(environment: Path, *arguments: str | Path, folder: Path | None = ROOT, **variables: str) -> int:
    program = environment / "Scripts/python.exe"
    return wine(program, *arguments, folder=folder, WINEPATH=windows_path(LIBRARIES), **variables)


def build() -> int:
    environment = environment_for("freeze")
    for earlier in environment.glob("Lib/site-packages/cuechart-*.dist-info"):
        shutil.rmtree(earlier)
    install_wheels(environment, ["--no-deps", "--upgrade", ROOT])
    folders = ["--distpath", "dist/windows", "--workpath", "build/windows"]
    return python(environment, "-P", "-m", "PyInstaller", "--noconfirm", *folders, "scripts/cuechart.spec")


def main(arguments: list[str]) -> int:
    if arguments[:1] not in (["test"], ["start"], ["build"], ["run"]):
        sys.exit(__doc__)
    if not install_windows():
        return 1
    command, *rest = arguments
    if command == "test":
        return python(environment_for("test"), "-m", "pytest", *(rest or ["-n", "auto"]))
    if command == "start":
        source = windows_path(ROOT)
        return python(environment_for("test"), "-P", "-m", "editor", *rest, folder=None, PYTHONPATH=source)
    return build() if command == "build" else wine(*rest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
