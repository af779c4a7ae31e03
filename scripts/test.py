"""Installs what the tests need, then runs them. Other arguments go to pytest."""

import argparse
import subprocess
import sys

from conda_dotnet import install_dotnet
from debian_godot import install_godot
from newer_renpy import install_newer_renpy
from preparation import ROOT, TEST_PACKAGES, install_python_packages, offer_system_packages, program

LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--yes", action="store_true", help="install missing system packages without asking")
    parser.add_argument("--lint", action="store_true", help="run ruff, mypy and import-linter first")
    parser.add_argument(
        "--all", action="store_true", help="also fetch the other engines, and fail any test that would skip"
    )
    options, rest = parser.parse_known_args()
    install_python_packages("test", *["lint"] * options.lint, agreed=options.yes)
    if not offer_system_packages(TEST_PACKAGES, "for the tests", agreed=options.yes):
        return 1
    if options.all and not (install_newer_renpy() and install_godot() and install_dotnet()):
        return 1
    tests = ["pytest", *["--no-skips"] * options.all, *(rest or ["-n", "auto", "--dist", "worksteal"])]
    for name, *arguments in (*LINTERS * options.lint, tests):
        if status := subprocess.call([program(name), *arguments], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())
