"""Finds charts that have the same key, and so would be exported to the same file."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from model.errors import InputError
from model.storage.library import Library


def paths_by_key(paths: Iterable[Path], library: Library) -> dict[str, list[Path]]:
    """Keys are in lower case, as Windows and macOS would compare the exported files."""
    found: dict[str, list[Path]] = {}
    for path in paths:
        with suppress(InputError):
            found.setdefault(library.chart(path).key.lower(), []).append(path)
    return found
