"""Goes through the charts that a command was given. One bad file does not stop the others."""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from model.refusal import Refusal
from model.storage.chart_file import SUFFIX, find_charts


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a chart or a folder of charts")


def complain(refusal: Refusal) -> None:
    print(refusal, file=sys.stderr)


def for_each_chart(
    paths: Iterable[Path], handle: Callable[[Path], bool], refused: Callable[[Refusal], None] = complain
) -> int:
    """The exit status: 1 if `handle` gave False or a refusal for any file."""
    status, files = 0, dict[Path, Path]()
    for path in paths:
        if not (found := find_charts(path)):
            refused(Refusal(f"has no {SUFFIX} files in it", path))
            status = 1
        files.update((each.resolve(), each) for each in found)
    for number, file in enumerate(files.values(), 1):
        if len(files) > 20 and sys.stderr.isatty():
            print(f"{number} of {len(files)}", end="\r", file=sys.stderr)
        try:
            status |= not handle(file)
        except Refusal as refusal:
            refused(refusal)
            status = 1
    return status
