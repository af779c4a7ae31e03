"""Peers from npm, installed into a cache folder on first use."""

import shutil
import subprocess

from platformdirs import user_cache_path


def installed(package, version):
    """The folder whose `node_modules` has the package."""
    folder = user_cache_path("cuechart-benchmarks") / package
    if not (folder / "node_modules" / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        install = ["install", "--prefix", folder, "--no-save", "--no-package-lock", "--ignore-scripts"]
        subprocess.run(
            [shutil.which("npm"), *install, f"{package}@{version}"], check=True, capture_output=True
        )
    return folder
