"""Finds charts that have the same key, and so would be exported to the same file."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from model.errors import InputError
from model.project.library import Library
from model.project.project_file import project_root
from model.storage.chart_file import SUFFIX, find_charts


def paths_by_key(paths: Iterable[Path], library: Library) -> dict[str, list[Path]]:
    """Keys are in lower case, as Windows and macOS would compare the exported files."""
    found: dict[str, list[Path]] = {}
    for path in paths:
        with suppress(InputError):
            found.setdefault(library.chart(path).key.lower(), []).append(path)
    return found


def neighbours_of(path: Path) -> list[Path]:
    """The other charts of its project, or without a project those in its own folder."""
    root = project_root(path)
    return [each for each in (find_charts(root) if root else path.parent.glob(f"*{SUFFIX}")) if each != path]
