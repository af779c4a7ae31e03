"""Charts by path, read once for as long as their files stay the same."""

import os
from functools import lru_cache
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.storage.chart_file import load_chart
from model.storage.stamps import Stamp, stamp_of


class Library:
    def __init__(self) -> None:
        self.held: dict[Path, Chart] = {}
        """By real path: charts that stand in for their files, such as those open in the editor."""

    def chart(self, path: Path) -> Chart:
        real = Path(os.path.realpath(path))
        found = self.held.get(real) or _load(real, stamp_of(real))
        if isinstance(found, InputError):
            raise InputError(*found.args)
        return found


@lru_cache(maxsize=1024)
def _load(path: Path, stamp: Stamp) -> Chart | InputError:
    try:
        return load_chart(path) if os.path.isfile(path) else InputError("does not exist", path)
    except InputError as error:
        return error


SAVED = Library()
"""Only ever gives what is in the files."""
CURRENT = Library()
"""The editor keeps its open charts here, so that a link shows an edit before it is saved."""
