"""Installs conda-forge's .NET SDK into the user's cache."""

import os
import shutil
import subprocess
import sys

from debian_suite import CACHE

FOLDER = CACHE / "dotnet"
PROGRAM = FOLDER / "lib" / "dotnet" / "dotnet"
DONE = FOLDER / "installed"


def install_dotnet() -> bool:
    """False, with the reason printed, if it cannot be had. One that `DOTNET` names will do."""
    if os.environ.get("DOTNET") or DONE.exists():
        return True
    if not (micromamba := shutil.which("micromamba")):
        print("Fetching the .NET SDK needs micromamba. Install that, or set DOTNET to your own .NET.")
        return False
    print(f"Installing the .NET SDK into {FOLDER}", flush=True)
    shutil.rmtree(FOLDER, ignore_errors=True)
    command = [micromamba, "create", "-y", "-q", "-p", str(FOLDER), "-c", "conda-forge", "dotnet-sdk"]
    if subprocess.call(command) or not PROGRAM.exists():
        print("The .NET SDK could not be fetched from conda-forge. Set DOTNET to test with your own.")
        return False
    DONE.touch()
    return True


if __name__ == "__main__":
    sys.exit(not install_dotnet())
