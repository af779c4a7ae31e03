"""Installs conda-forge's .NET SDK into the user's cache."""

import os
import sys

from conda_forge import create_environment
from debian_suite import CACHE

FOLDER = CACHE / "dotnet"
PROGRAM = FOLDER / "lib" / "dotnet" / "dotnet"
DONE = FOLDER / "installed"


def install_dotnet() -> bool:
    """False, with the reason printed, if it cannot be had. One that `DOTNET` names will do."""
    if os.environ.get("DOTNET") or DONE.exists():
        return True
    if not (create_environment("the .NET SDK", FOLDER, ["dotnet-sdk"]) and PROGRAM.exists()):
        print("Set DOTNET to test with a .NET of your own.")
        return False
    DONE.touch()
    return True


if __name__ == "__main__":
    sys.exit(not install_dotnet())
