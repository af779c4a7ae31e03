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
    libraries = [] if _is_frozen() else [version(each) for each in _LIBRARIES]
    return listing, digest_of(to_json([sys.version, libraries, sources]).encode())


def _is_frozen() -> bool:
    return getattr(sys, "frozen", False)


def _listing() -> _Listing:
    """A frozen program holds its modules, the libraries' too, and has beside it only the sources it needs."""
    folders = [each for each in map(_ROOT.joinpath, _PACKAGES) if not _is_frozen() or each.is_dir()]
    files = [file for folder in folders for file in _files(str(folder))]
    if _is_frozen():
        files.append(_listed(sys.executable, os.stat(sys.executable)))
    return tuple(sorted(files))


def _listed(file: str, status: os.stat_result) -> tuple[str, int, int, int]:
    return file, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _files(folder: str) -> Iterator[tuple[str, int, int, int]]:
    with os.scandir(folder) as entries:
        for each in entries:
            if each.is_dir():
                yield from _files(each.path) if each.name != "__pycache__" else ()
            else:
                yield _listed(each.path, each.stat())
