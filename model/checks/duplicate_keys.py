"""Finds charts that have the same key, and so would be exported to the same file."""

from collections.abc import Iterable
from pathlib import Path

from model.storage.library import Library, key_of


def paths_by_key(paths: Iterable[Path], library: Library) -> dict[str, list[Path]]:
    """Keys are in lower case, as Windows and macOS would compare the exported files."""
    found: dict[str, list[Path]] = {}
    for path in paths:
        if (key := key_of(library, path)) is not None:
            found.setdefault(key.lower(), []).append(path)
    return found
