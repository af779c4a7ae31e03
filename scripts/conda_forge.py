"""Installs packages from conda-forge into a folder of their own."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path


def create_environment(title: str, folder: Path, arguments: Sequence[str]) -> bool:
    """False, with the reason printed, if it cannot be had. `arguments` are micromamba's."""
    if not (micromamba := shutil.which("micromamba")):
        print(f"Fetching {title} needs micromamba.")
        return False
    print(f"Installing {title} into {folder}", flush=True)
    shutil.rmtree(folder, ignore_errors=True)
    if subprocess.call([micromamba, "create", "-y", "-q", "-p", folder, "-c", "conda-forge", *arguments]):
        print(f"conda-forge did not give {title}.")
        return False
    return True
