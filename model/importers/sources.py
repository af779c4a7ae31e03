"""Imports a file of any kind that Cuechart reads, and lays the chart out."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from model.chart import Chart
from model.chart.ids import key_from
from model.checks.duplicate_keys import paths_by_key
from model.errors import InputError
from model.importers.imported import Imported
from model.importers.registry import ImportJob, importer_for, source_stem
from model.layout.worker import LayoutRequest, run_in_worker
from model.project.project_file import neighbours_of
from model.storage.files import read_bytes
from model.storage.library import SAVED


def read_source(
    path: Path, encoding: str = "", previous: Chart | None = None, files: tuple[Path, ...] = ()
) -> Imported:
    """Gives only the positions that the file holds.

    `encoding` is for a table in a text file. A table's rows keep the ids that they have in `previous`.
    `files` are a story's, if it is not all of the folder `path`.
    """
    data = b"" if path.is_dir() else read_bytes(path)
    try:
        importer = importer_for(files[0] if files else path, data)
        return importer.import_file(ImportJob(path, data, key_for(path), encoding, previous, files))
    except InputError as error:
        raise error.about(path) from error


def key_for(source: Path) -> str:
    return key_from(source_stem(source)[:150])


def find_previous(source: Path, folders: Iterable[Path]) -> Path | None:
    """The chart that has this file's key, in one of these folders or in its project."""
    for folder in dict.fromkeys(folders):
        if found := paths_by_key(neighbours_of(folder / source.name), SAVED).get(key_for(source).lower()):
            return found[0]
    return None


def laid_out(imported: Imported) -> Imported:
    if imported.faults or imported.chart.states.keys() <= imported.chart.boxes.keys():
        return imported
    return replace(imported, chart=run_in_worker(imported.chart, LayoutRequest(relayout=False)))
