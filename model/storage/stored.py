"""A chart's file as it was last read or written, so that nobody else's change is overwritten."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.storage.backups import EarlierVersions
from model.storage.chart_file import parse_chart, readable_bytes
from model.storage.files import read_bytes, write_atomically
from model.storage.stamps import Stamp, stamp_of


class ChangedOnDisk(InputError):
    """Saving would overwrite what someone else wrote."""


@dataclass(frozen=True)
class Stored:
    chart: Chart
    data: bytes
    stamp: Stamp = None

    def seen_at(self, stamp: Stamp) -> Stored:
        return replace(self, stamp=stamp)


def read_stored(path: Path, known: Stored | None = None) -> Stored:
    stamp, data = stamp_of(path), read_bytes(path)
    return (
        known.seen_at(stamp) if known and known.data == data else Stored(parse_chart(data, path), data, stamp)
    )


def store(chart: Chart, path: Path, expected: Stored | None, versions: Path | None) -> Stored:
    """Saves a chart if its file still holds what is `expected`; None replaces whatever it holds.

    What it held goes to `versions`, and only afterwards: on a nearly full disk the work itself comes first.
    """
    data = readable_bytes(chart, path)
    stamp = stamp_of(path)
    old = read_bytes(path) if stamp else b""
    if old == data:
        return Stored(chart, data, stamp)
    if stamp and expected and old != expected.data:
        raise ChangedOnDisk("was changed by something else", path)
    write_atomically(path, data)
    if stamp and versions:
        keep_version(versions, path, old, stamp)
    return Stored(chart, data)


def keep_version(versions: Path, path: Path, data: bytes, stamp: Stamp) -> None:
    """No room for a safety copy does not make the save a failure."""
    with suppress(InputError, OSError):
        EarlierVersions(versions, path).keep(data, stamp[0] / 1e9 if stamp else 0)
