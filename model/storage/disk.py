"""What the disk has, asked so that a kept result knows when it is out of date. See `cache/tracing.py`."""

import os
from pathlib import Path

from model.storage.cache.tracing import Query


@Query
def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


@Query
def exists(path: Path) -> bool:
    return os.path.exists(path)


@Query
def is_file(path: Path) -> bool:
    return os.path.isfile(path)


@Query
def is_folder(path: Path) -> bool:
    return os.path.isdir(path)


@Query
def names_in(folder: Path) -> list[str]:
    """In order. Empty if it cannot be listed."""
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


@Query
def size_of(path: Path) -> int:
    return os.path.getsize(path) if os.path.isfile(path) else 0
