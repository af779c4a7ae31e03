"""Decides which of the files and folders that the designer gave are imported, and which together."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from model.errors import InputError
from model.importers.registry import IMPORTERS, SCRIPT_SUFFIXES, Importer, files_in
from model.project.project_file import PROJECT_FILE
from model.storage.chart_file import SUFFIX
from model.storage.files import read_bytes


class Selection(NamedTuple):
    """What becomes one chart."""

    path: Path
    files: tuple[Path, ...] = ()
    """The story's files, if only some of those in the folder `path` were chosen."""


def group_files(paths: Sequence[Path]) -> list[Selection]:
    """Scripts of one kind are one story, named for their folder, unless several of them have a beginning."""
    selections = {path: Selection(path) for path in paths}
    for importer in (each for each in IMPORTERS.values() if each.beginning):
        scripts = [x for x in selections if x.suffix.lower() == importer.suffixes[0] and x.is_file()]
        files = tuple(sorted({Path(os.path.abspath(each)) for each in scripts}))
        is_on_one_drive = len({each.anchor for each in files}) == 1
        if len(files) > 1 and is_on_one_drive and sum(_begins(each, importer) for each in files) < 2:
            selections |= dict.fromkeys(scripts, Selection(Path(os.path.commonpath(files)), files))
    return list(dict.fromkeys(selections.values()))


def _begins(path: Path, importer: Importer) -> bool:
    with suppress(InputError):  # The import says why it cannot be read.
        return bool(importer.beginning and importer.beginning.search(read_bytes(path).replace(b"\0", b"")))
    return False


def is_story_folder(path: Path) -> bool:
    """Whether it holds a story's files, and nothing that would make it a project."""
    if not path.is_dir() or (path / PROJECT_FILE).exists():
        return False
    try:
        names = [each.name.lower() for each in files_in(path)]
    except InputError:
        return False
    return any(x.endswith(SCRIPT_SUFFIXES) for x in names) and not any(x.endswith(SUFFIX) for x in names)
