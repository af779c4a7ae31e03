"""`cuechart setup-git`."""

import argparse
import shlex
import sys
from pathlib import Path

from model.versions.git_setup import set_up_merging


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path(), metavar="FOLDER", help="any folder of the repository"
    )


def run(arguments: argparse.Namespace) -> int:
    print(set_up(arguments.folder))
    return 0


def set_up(folder: Path) -> str:
    """Gives what to tell the designer."""
    done = set_up_merging(folder, _this_program())
    text = (
        f"Git now merges charts and project files with Cuechart. Commit {done.attributes}. "
        "Each person sets this up once in their clone."
    )
    for name, lines in done.unwritten_hooks.items():
        text += f"\nFor merges to follow the project's renames, add this to your own {name} hook:\n{lines}"
    return text


def _this_program() -> str:
    """A shell line that works whatever is on the PATH, and in a game that has its own `editor.py`."""
    words = [Path(sys.executable).as_posix()]
    if not getattr(sys, "frozen", False):
        start = (
            "import sys; sys.path.insert(0, sys.argv.pop(1)); from editor.cli import main; sys.exit(main())"
        )
        words += ["-P", "-c", start, Path(__file__).resolve().parents[2].as_posix()]
    return shlex.join(words)
