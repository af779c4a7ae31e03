"""A digest of Cuechart's own code and of the libraries that bear on its results."""

import os
import sys
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from model.storage.cache.tracing import digest_of, to_json

_PACKAGES = ("model", "exporters", "editor/cli")
_LIBRARIES = ("babel", "defusedxml", "networkx", "pydantic")
_ROOT = Path(__file__).parents[3]
_LOADED_NS = time.time_ns()
_Listing = tuple[tuple[str, int, int, int], ...]


def code_version() -> str | None:
    """None if the code has changed since this process loaded it, so that it may be running some of each."""
    try:
        listing, version = _at_start()
        return version if listing == _listing() else None
    except (OSError, ImportError):
        return None


@cache
def _at_start() -> tuple[_Listing, str | None]:
    from importlib.metadata import version

    listing = _listing()
    if not listing or any(_LOADED_NS < changed <= time.time_ns() for *_, changed in listing):
        return listing, None
    sources = [(os.path.relpath(file, _ROOT), digest_of(Path(file).read_bytes())) for file, *_ in listing]
    return listing, digest_of(to_json([sys.version, [version(x) for x in _LIBRARIES], sources]).encode())


def _listing() -> _Listing:
    return tuple(sorted(each for package in _PACKAGES for each in _files(str(_ROOT / package))))


def _files(folder: str) -> Iterator[tuple[str, int, int, int]]:
    with os.scandir(folder) as entries:
        for each in entries:
            if each.is_dir():
                yield from _files(each.path) if each.name != "__pycache__" else ()
            else:
                status = each.stat()
                yield each.path, status.st_size, status.st_mtime_ns, status.st_ctime_ns
