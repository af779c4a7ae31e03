"""Charts by path, read once for as long as their files stay the same."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, cast

from model.chart import Chart
from model.errors import InputError
from model.storage.cache.results import KeptQuery
from model.storage.cache.tracing import Query, digest_of, is_tracing
from model.storage.chart_file import chart_bytes, load_chart
from model.storage.disk import is_file, real_path
from model.storage.stamps import until_changed

if TYPE_CHECKING:
    from model.storage.cache.batch import Batch

_MOST_OPEN = 64
_open_versions: dict[Path, tuple[Chart, str]] = {}


@dataclass(frozen=True, eq=False)
class Library:
    """Gives the chart at a path: the one that is open in the editor, or else the one in the file."""

    open_charts: Mapping[Path, Chart] = field(default_factory=dict)
    """By real path."""

    def chart(self, path: Path) -> Chart:
        real = real_path(path)
        if is_tracing():
            _open_version(self, real)
        return self.open_charts.get(real) or _saved_chart(real)

    def named_chart(self, path: Path) -> Chart:
        """For a path that the user gave: an error names it so, and it may be a pipe."""
        with suppress(InputError):
            return self.chart(path)
        return load_chart(path)

    def readable(self, paths: Iterable[Path]) -> dict[Path, Chart]:
        """Leaves out those that cannot be read."""
        found = {}
        for path in paths:
            with suppress(InputError):
                found[path] = self.chart(path)
        return found


@Query
def _open_version(library: Library, real: Path) -> str:
    """A digest of the chart, if it is open."""
    if (chart := library.open_charts.get(real)) is None:
        return ""
    known = _open_versions.get(real)
    if known is None or known[0] is not chart:
        if len(_open_versions) >= _MOST_OPEN:
            _open_versions.clear()
        known = _open_versions[real] = chart, digest_of(chart_bytes(chart))
    return known[1]


@KeptQuery
def key_of(library: Library, path: Path) -> str | None:
    """None if the chart cannot be read."""
    with suppress(InputError):
        return library.chart(path).key
    return None


def keys_of(batch: "Batch", paths: Sequence[Path]) -> dict[Path, str]:
    """In the batch's library. Leaves out the charts that cannot be read."""
    library = cast(Library, batch.library)
    batch.prepare(key_of, [(library, each) for each in paths])
    return {each: key for each in paths if (key := key_of(library, each))}


def _load(path: Path) -> Chart:
    if not is_file.afresh(path):
        raise InputError("does not exist", path)
    return load_chart(path)


_saved_chart = until_changed(_load, 1024)
SAVED = Library()
"""Only ever gives what is in the files."""
