"""Imports a file of any kind that Cuechart reads, and lays the chart out."""

import re
from dataclasses import replace
from pathlib import Path

from model.ids import key_from
from model.importers.imported import Imported
from model.importers.tables import COLUMNS, import_table
from model.layout.worker import Request, run_in_worker
from model.refusal import Refusal
from model.spreadsheets.table import read_table
from model.storage.files import read_bytes
from model.writing import sheet

_SHEET_BYTES = 500_000
"""A larger file is not read twice just to word its refusal better."""
_XML_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<[?!\w]")


def read_source(path: Path, encoding: str = "") -> Imported:
    """Gives only the positions that the file holds. `encoding` is for a table in a text file."""
    data, key = read_bytes(path), key_from(path.stem[:150])
    try:
        if path.suffix.lower() in (".scxml", ".xml") or _XML_START.match(data):
            from model.importers.scxml.document import import_scxml

            return import_scxml(data, key)
        return import_table(read_table(data, path, COLUMNS, encoding), key)
    except Refusal as refusal:
        if _is_a_sheet(data, path):
            remedy = "use Dialogue > Import Writer's Sheet, or cuechart sheet import"
            raise Refusal(f"is a writer's sheet, not a transition table; {remedy}", path) from refusal
        raise refusal.about(path) from refusal


def _is_a_sheet(data: bytes, path: Path) -> bool:
    try:
        return len(data) < _SHEET_BYTES and "version" in read_table(data, path, sheet.COLUMNS).columns
    except Refusal:
        return False


def laid_out(imported: Imported) -> Imported:
    if imported.faults or imported.chart.states.keys() <= imported.chart.boxes.keys():
        return imported
    return replace(imported, chart=run_in_worker(imported.chart, Request(afresh=False)))
