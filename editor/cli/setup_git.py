"""`cuechart setup-git`."""

import argparse
from pathlib import Path

from editor.core.git_setup import summary, this_program
from model.versions.git_setup import set_up_merging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="FOLDER", help="any folder of the repository"
    )


def run(arguments: argparse.Namespace) -> int:
    done = set_up_merging(arguments.folder, this_program())
    print(summary(done))
    for name, lines in done.unwritten_hooks.items():
        print(f"For merges to follow the project's renames, add this to your own {name} hook:\n{lines}")
    return 0
