"""Unpacks a program from a newer Debian into the user's cache, where it runs beside the system's own."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from preparation import AS_ROOT

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cuechart"
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def debian_mirror() -> str | None:
    """The first of apt's sources that is Debian's main archive."""
    listing = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]
    return next(iter(subprocess.check_output(listing, text=True).split()), None)


def unpack(mirror: str, suite: str, packages: Sequence[str], folder: Path) -> None:
    """With all that they depend on. apt keeps its lists in a temporary folder, and installs nothing."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with TemporaryDirectory(prefix="cuechart-") as name:
        state = Path(name)
        for part in ("lists/partial", "archives/partial", "none"):
            (state / part).mkdir(parents=True)
        (state / "status").touch()
        (state / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {mirror} {suite} main\n", "utf-8")
        state.chmod(0o755)
        settings = {
            "Dir::Etc::SourceList": state / "sources.list",
            "Dir::Etc::SourceParts": state / "none",
            "Dir::State": state,
            "Dir::State::status": state / "status",
            "Dir::Cache": state,
            "Acquire::Languages": "none",
            "Acquire::Retries": 3,
        }
        apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in settings.items())]
        subprocess.check_call([*apt, "--error-on=any", "update"])
        subprocess.check_call([*apt, "--download-only", "--no-install-recommends", "install", *packages])
        for package in sorted(state.glob("archives/*.deb")):
            subprocess.check_call(["dpkg-deb", "--extract", package, folder])


def dynamic_loader(folder: Path) -> Path:
    """It lies among the folder's libraries."""
    libraries: Path = folder / "usr" / "lib" / sysconfig.get_config_var("MULTIARCH")
    return next(libraries.glob("ld-linux*"))


def loader_command(folder: Path, *program: Path) -> str:
    """For a shell. The folder's own dynamic loader and libraries stand in for a chroot."""
    loader = dynamic_loader(folder)
    path = f"{loader.parent}:{loader.parent / 'pulseaudio'}"
    return shlex.join(map(str, [loader, "--library-path", path, *program]))


def install(
    title: str,
    variable: str | None,
    suite: str,
    packages: Sequence[str],
    launcher: Path,
    finish: Callable[[], str],
) -> bool:
    """False, with the reason printed, if it cannot be had.

    `finish` adjusts what was unpacked into the launcher's folder, and gives the launcher's text. The launcher
    comes last, so a broken-off run is done again.
    """
    if launcher.exists():
        return True
    if not shutil.which("apt-get"):
        remedy = f" Set {variable} to test with one of your own." if variable else ""
        print(f"{title} can be fetched only on Debian.{remedy}")
        return False
    if debian_mirror() is None:
        subprocess.call([*AS_ROOT, "apt-get", "update", "--quiet"])
    if (mirror := debian_mirror()) is None:
        print(f"{title} cannot be fetched, because none of apt's sources is a Debian mirror.")
        return False
    print(f"Unpacking {title} into {launcher.parent}", flush=True)
    try:
        unpack(mirror, suite, packages, launcher.parent)
    except subprocess.CalledProcessError as error:
        print(f"{title} could not be fetched from {mirror}: {error}")
        return False
    draft = launcher.with_suffix(".new")
    draft.write_text(finish(), "utf-8")
    draft.chmod(0o755)
    draft.rename(launcher)
    return True
