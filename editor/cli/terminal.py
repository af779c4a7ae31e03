"""What the commands print, and the differences between one system's terminal and another's."""

import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

from model.errors import InputError

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_ERASE = " " * 32 + "\r"


def configure_stream(stream: TextIO | None, errors: str = "backslashreplace") -> None:
    """A console that lacks a character should still show the rest of the line."""
    if isinstance(stream, io.TextIOWrapper):
        # Windows gives a pipe or a file its old code page, in which most languages cannot be written.
        redirected = sys.platform == "win32" and not stream.isatty()
        stream.reconfigure(encoding="utf-8" if redirected else None, errors=errors)


def expand_globs(words: list[str]) -> list[str]:
    """Windows leaves it to each program to expand `*.csv`."""
    if sys.platform != "win32":
        return words
    return [
        name for word in words for name in (not os.path.exists(word) and sorted(glob.glob(word))) or [word]
    ]


def print_line(text: str, stream: TextIO | None = None) -> None:
    """Prints a line with control characters replaced, so that chart text cannot send escape sequences."""
    print(_CONTROLS.sub("\ufffd", text), file=stream)


def print_error(error: InputError | str) -> None:
    print_line(str(error), sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Gives a function that shows a few words until the next line is printed, on a terminal only."""
    shown = False

    def show(words: str) -> None:
        nonlocal shown
        if sys.stderr and sys.stderr.isatty():
            shown = True
            print(f"{_ERASE}{words}", end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(_ERASE, end="", file=sys.stderr, flush=True)
