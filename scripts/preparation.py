"""Prepares a fresh machine. It uses only the standard library, because nothing else is there yet."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Sequence
from pathlib import Path

from supported_systems import obstacle, this_system

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
AS_ROOT = [] if sys.platform == "win32" or os.geteuid() == 0 else ["sudo"]
_QT = (
    "libegl1",
    "libgl1",
    "libglib2.0-0",
    "libdbus-1-3",
    "libfontconfig1",
    "libxkbcommon0",
    "fonts-dejavu-core",
)
_XCB = ("cursor0", "icccm4", "image0", "keysyms1", "randr0", "render-util0", "shape0", "xkb1")
WINDOW_PACKAGES = (*_QT, "libxkbcommon-x11-0", *(f"libxcb-{name}" for name in _XCB))
_ENGINES = ("renpy", "lua5.1", "lua5.4", "luajit", "love", "node-typescript", "chromium")
TEST_PACKAGES = (*_QT, "gettext", "git", *_ENGINES)


def program(name: str) -> str:
    return str(ENVIRONMENT / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}"))


def install_python_packages(*extras: str, agreed: bool = False) -> None:
    """Does nothing if the same was installed from the same `pyproject.toml` before."""
    wanted = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + wanted.encode()).hexdigest()
    receipt = ENVIRONMENT / f"installed-{digest[:16]}"
    if receipt.exists():
        return
    if reason := obstacle(this_system()):
        sys.exit(f"{reason}\nNothing was installed.")
    print(f"Installing Cuechart's Python packages into {ENVIRONMENT}", flush=True)
    if not shutil.which(program("pip")):
        # Debian and Ubuntu ship Python without the part that makes environments.
        lacking = subprocess.call([sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL)
        if lacking and not offer_system_packages(["python3-venv"], "to install itself", agreed):
            sys.exit(1)
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [program("python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*install, "--editable", wanted]):
        sys.exit("The Python packages could not be installed; pip's reason is above.")
    receipt.touch()


def _missing(packages: Sequence[str]) -> list[str]:
    listing = ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package}\n"]
    rows = (line.split() for line in subprocess.check_output(listing, text=True).splitlines())
    # Newer releases add t64 to the names of some libraries.
    present = {name.removesuffix("t64") for status, name in rows if status == "installed"}
    return [name for name in packages if name not in present]


def offer_system_packages(packages: Sequence[str], purpose: str, agreed: bool = False) -> bool:
    """Installs missing Debian or Ubuntu packages, once the user agrees. False if some are still missing."""
    if not shutil.which("apt-get") or not (missing := _missing(packages)):
        return True
    install = [*AS_ROOT, "apt-get", "install", "--yes", "--no-install-recommends", *missing]
    print(f"Cuechart needs system packages {purpose}:\n    {' '.join(install)}", flush=True)
    if not (agreed or (sys.stdin.isatty() and input("Run that now? [y/N] ").strip().lower() in ("y", "yes"))):
        print("Nothing was installed. Run that command yourself, then try again.")
        return False
    subprocess.call([*AS_ROOT, "apt-get", "update", "--quiet"])
    return not subprocess.call(install, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
