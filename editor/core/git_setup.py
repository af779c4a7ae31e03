"""What the command line and the window share when they set up git merging."""

import shlex
import sys
from pathlib import Path

from model.versions.git_setup import GitSetup


def summary(done: GitSetup) -> str:
    return (
        f"Git now merges charts and project files with Cuechart. Commit {done.attributes}. "
        "Each person sets this up once in their clone."
    )


def this_program() -> str:
    """A shell line that works whatever is on the PATH, and in a game that has its own `editor.py`."""
    words = [Path(sys.executable).as_posix()]
    if not getattr(sys, "frozen", False):
        start = (
            "import sys; sys.path.insert(0, sys.argv.pop(1)); from editor.cli import main; sys.exit(main())"
        )
        words += ["-P", "-c", start, Path(__file__).resolve().parents[2].as_posix()]
    return shlex.join(words)
