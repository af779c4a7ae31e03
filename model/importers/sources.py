"""Imports a file of any kind that Cuechart reads, and lays the chart out."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from model.chart import Chart
from model.chart.ids import key_from
from model.dialogue import sheet
from model.errors import InputError
from model.importers.imported import Imported
from model.importers.matrix import read_transitions
from model.importers.reimport import describe_turnover, with_previous_ids
from model.importers.tables import import_table
from model.layout.worker import Request, run_in_worker
from model.project.keys import neighbours_of, paths_by_key
from model.project.library import SAVED
from model.storage.files import read_bytes
from model.storage.spreadsheets.table import read_table

_SHEET_BYTES = 500_000
"""A larger file is not read twice just to word its refusal better."""
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<[?!\w]")


def read_source(path: Path, encoding: str = "", previous: Chart | None = None) -> Imported:
    """Gives only the positions that the file holds.

    `encoding` is for a table in a text file. A table's rows keep the ids that they have in `previous`.
    """
    data, key = read_bytes(path), key_for(path)
    try:
        if path.suffix.lower() in (".scxml", ".xml") or _XML_START.match(data):
            from model.importers.scxml.document import import_scxml

            return import_scxml(data, key)
        table = read_transitions(lambda columns: read_table(data, path, columns, encoding))
        imported = import_table(table, key)
        if previous is None or imported.faults:
            return imported
        chart = with_previous_ids(imported.chart, previous)
        return replace(
            imported, chart=chart, notices=(*imported.notices, *describe_turnover(chart, previous))
        )
    except InputError as refusal:
        if _is_a_sheet(data, path):
            remedy = "use Dialogue > Import Writer's Sheet, or cuechart sheet import"
            raise InputError(f"is a writer's sheet, not a transition table; {remedy}", path) from refusal
        raise refusal.about(path) from refusal


def key_for(source: Path) -> str:
    return key_from(source.stem[:150])


def find_previous(source: Path, folders: Iterable[Path]) -> Path | None:
    """The chart that has this file's key, in one of these folders or in its project."""
    for folder in dict.fromkeys(folders):
        if found := paths_by_key(neighbours_of(folder / source.name), SAVED).get(key_for(source).lower()):
            return found[0]
    return None


def _is_a_sheet(data: bytes, path: Path) -> bool:
    try:
        return len(data) < _SHEET_BYTES and "version" in read_table(data, path, sheet.COLUMNS).columns
    except InputError:
        return False


def laid_out(imported: Imported) -> Imported:
    if imported.faults or imported.chart.states.keys() <= imported.chart.boxes.keys():
        return imported
    return replace(imported, chart=run_in_worker(imported.chart, Request(afresh=False)))
