"""`cuechart follow-renames`, which git's hooks call at the end of a merge or a rebase."""

import argparse
from pathlib import Path

from editor.cli.merge import add_conflict_status
from editor.cli.terminal import print_error
from model.errors import InputError
from model.versions.staged_renames import follow_staged_renames


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_conflict_status(parser)


def run(arguments: argparse.Namespace) -> int:
    found = list(follow_staged_renames(Path()))
    for each in found:
        if isinstance(each, InputError):
            print_error(f"{each} (It uses a name that the other side renamed in the project.)")
        else:
            print_error(
                f"{each}: used a name that the other side renamed in the project. It now has the new one."
            )
    if found:
        print_error("Look at these charts, `git add` them and `git commit`.")
    return int(arguments.conflict_status) if found else 0
