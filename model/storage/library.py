"""Charts by path, read once for as long as their files stay the same."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.storage.chart_file import load_chart
from model.storage.stamps import Stamp, stamp_of


@dataclass(frozen=True, eq=False)
class Library:
    """Gives the chart at a path: the one that is open in the editor, or else the one in the file."""

    open_charts: Mapping[Path, Chart] = field(default_factory=dict)
    """By real path."""

    def chart(self, path: Path) -> Chart:
        real = Path(os.path.realpath(path))
        found = self.open_charts.get(real) or _load(real, stamp_of(real))
        if isinstance(found, InputError):
            raise InputError(*found.args)
        return found

    def readable(self, paths: Iterable[Path]) -> dict[Path, Chart]:
        """Leaves out those that cannot be read."""
        found = {}
        for path in paths:
            with suppress(InputError):
                found[path] = self.chart(path)
        return found


@lru_cache(maxsize=1024)
def _load(path: Path, stamp: Stamp) -> Chart | InputError:
    try:
        return load_chart(path) if os.path.isfile(path) else InputError("does not exist", path)
    except InputError as error:
        return error


SAVED = Library()
"""Only ever gives what is in the files."""
