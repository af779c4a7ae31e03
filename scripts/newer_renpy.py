"""Unpacks Debian 13's Ren'Py 8.3.4 into the user's cache, where it runs beside the system's own Ren'Py."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory

from preparation import AS_ROOT, offer_system_packages

SUITE = "trixie"
FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuechart" / f"renpy-{SUITE}"
LAUNCHER = FOLDER / "renpy.sh"
BASE = "usr/share/games/renpy"


def debian_mirror() -> str | None:
    """The first of apt's sources that is Debian's main archive."""
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]
    return next(iter(subprocess.check_output(listing, text=True).split()), None)


def launcher_script() -> str:
    """The folder's own dynamic loader and libraries stand in for a chroot."""
    libraries = FOLDER / "usr" / "lib" / sysconfig.get_config_var("MULTIARCH")
    command = [
        next(libraries.glob("ld-linux*")),
        "--library-path",
        f"{libraries}:{libraries / 'pulseaudio'}",
        FOLDER / "usr/bin/python3",
        FOLDER / BASE / "renpy.py",
    ]
    home, words = shlex.quote(str(FOLDER / "usr")), shlex.join(map(str, command))
    return f'#!/bin/sh\nunset PYTHONPATH\nPYTHONHOME={home} exec {words} "$@"\n'


def unpack(mirror: str) -> None:
    """No package's install script runs. The launcher comes last, so a broken-off run is done again."""
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    with TemporaryDirectory(prefix="cuechart-") as downloads:
        options = ["--download-only", "--variant=minbase", "--include=renpy"]
        try:
            subprocess.check_call(
                [*AS_ROOT, "debootstrap", *options, SUITE, downloads, mirror], stdout=subprocess.DEVNULL
            )
        finally:
            subprocess.call([*AS_ROOT, "chown", "--recursive", str(os.getuid()), downloads])
        for package in sorted(Path(downloads).glob("var/cache/apt/archives/*.deb")):
            subprocess.check_call(["dpkg-deb", "--extract", package, FOLDER])
    # Debian writes the place of Ren'Py's own scripts into it, which would mix in the system's version.
    main = FOLDER / BASE / "renpy.py"
    main.write_text(main.read_text("utf-8").replace(f'"/{BASE}"', repr(str(FOLDER / BASE))), "utf-8")
    draft = LAUNCHER.with_suffix(".new")
    draft.write_text(launcher_script(), "utf-8")
    draft.chmod(0o755)
    draft.rename(LAUNCHER)


def install_newer_renpy(agreed: bool = False) -> bool:
    """False, with the reason printed, if it cannot be had."""
    if LAUNCHER.exists():
        return True
    if not shutil.which("apt-get"):
        print("Ren'Py 8.3.4 can be fetched only on Debian. Set RENPY to test with a Ren'Py of your own.")
        return False
    if not offer_system_packages(["debootstrap"], "to fetch Ren'Py 8.3.4", agreed):
        return False
    if debian_mirror() is None:
        subprocess.call([*AS_ROOT, "apt-get", "update", "--quiet"])
    if (mirror := debian_mirror()) is None:
        print("Ren'Py 8.3.4 cannot be fetched, because none of apt's sources is a Debian mirror.")
        return False
    print(f"Unpacking Ren'Py 8.3.4 into {FOLDER}", flush=True)
    try:
        unpack(mirror.rstrip("/"))
    except subprocess.CalledProcessError as error:
        print(f"Ren'Py 8.3.4 could not be fetched from {mirror}: {error}")
        return False
    return True


if __name__ == "__main__":
    sys.exit(not install_newer_renpy())
