"""Redraws docs/images/ from the real window, by running the tests that pose for the pictures."""

import os
import subprocess
import sys

from preparation import ROOT, install_python_packages, program

POSING = ["tests/docs/test_tutorial.py::test_the_ferryman_talks_in_a_scene", "tests/docs/test_cover.py"]


def main() -> int:
    install_python_packages("test")
    settings = {"CUECHART_PICTURES": str(ROOT / "docs" / "images"), "QT_QPA_PLATFORM": "offscreen"}
    return subprocess.call([program("pytest"), "-q", *POSING], cwd=ROOT, env=os.environ | settings)


if __name__ == "__main__":
    sys.exit(main())
