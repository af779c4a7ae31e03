"""Installs what Cuechart needs into `.venv`, then runs it: `python scripts/start.py [ARGUMENT...]`."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from preparation import WINDOW_PACKAGES, install_python_packages, offer_system_packages, program


def main(arguments: list[str]) -> int:
    install_python_packages()
    opens_a_window = all(Path(each).exists() for each in arguments)
    if opens_a_window and not offer_system_packages(WINDOW_PACKAGES, "to open a window"):
        return 1
    return subprocess.call([program("cuechart"), *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
