"""Goes through the charts that a command was given. One bad file does not stop the others."""

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path

from editor.cli.terminal import print_error, progress
from model.errors import InputError
from model.storage.chart_file import SUFFIX, find_charts

_PROGRESS_THRESHOLD = 20


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a chart or a folder of charts")


def for_each_chart(
    paths: Iterable[Path],
    handle: Callable[[Path], bool],
    on_error: Callable[[InputError], None] = print_error,
) -> int:
    """The exit status: 1 if `handle` returned False or raised `InputError` for any file."""
    status, files = 0, dict[Path, Path]()
    for path in paths:
        if not (found := find_charts(path)):
            on_error(InputError(f"has no {SUFFIX} files in it", path))
            status = 1
        files.update((each.resolve(), each) for each in found)
    with progress() as show:
        for number, file in enumerate(files.values(), 1):
            if len(files) > _PROGRESS_THRESHOLD:
                show(f"{number} of {len(files)}")
            try:
                status |= not handle(file)
            except InputError as error:
                on_error(error)
                status = 1
    return status
