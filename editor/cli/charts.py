"""Goes through the charts that a command was given. One bad file does not stop the others."""

import argparse
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from editor.cli.terminal import print_error, progress
from model.errors import InputError
from model.storage.chart_file import SUFFIX, find_charts

MANY_CHARTS = 20


def add_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a chart or a folder of charts")


def charts_named(
    paths: Iterable[Path], on_error: Callable[[InputError], None] = print_error
) -> tuple[int, list[Path]]:
    """The exit status, which is 1 if a folder has no charts, and each chart once."""
    status, files = 0, dict[Path, Path]()
    for path in paths:
        if not (found := find_charts(path)):
            on_error(InputError(f"has no {SUFFIX} files in it", path))
            status = 1
        files.update((each.resolve(), each) for each in found)
    return status, list(files.values())


@contextmanager
def chart_progress() -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes how many charts are done, and of how many."""
    with progress() as show:
        yield lambda done, total: show(f"{done + 1} of {total}") if total > MANY_CHARTS else None


def for_each_chart(
    paths: Iterable[Path],
    handle: Callable[[Path], bool],
    on_error: Callable[[InputError], None] = print_error,
) -> int:
    """The exit status: 1 if `handle` returned False or raised `InputError` for any file."""
    status, files = charts_named(paths, on_error)
    with chart_progress() as show:
        for number, file in enumerate(files):
            show(number, len(files))
            try:
                status |= not handle(file)
            except InputError as error:
                on_error(error)
                status = 1
    return status
