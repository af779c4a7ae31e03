"""The writer's sheet: a chart's lines as rows of a spreadsheet."""

import hashlib
import re
from pathlib import Path

from model.chart import Chart
from model.dialogue.lines import DialogueLine, as_typed, lines_of
from model.errors import InputError
from model.storage.files import read_bytes, write_atomically
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.delimited import csv_bytes
from model.storage.spreadsheets.table import Table, read_table

COLUMNS = Columns(
    "writer's sheet",
    {"id": ("line id",), "speaker": (), "text": (), "context": (), "note": ("notes",), "version": ()},
    required=("id", "text"),
)
FIELDS = {"speaker": "speaker", "text": "words", "note": "note"}
"""The columns that a writer may change, and the field of a line that each holds."""
_WIDTHS = (12, 16, 70, 44, 36, 0)
_VERSION = re.compile(r"v" + r"-([0-9a-f]{8})" * len(FIELDS), re.IGNORECASE)


def normalise_cell(field: str, text: str) -> str:
    """Leaves out the differences that mean nothing, such as the kind of line break."""
    if field == "speaker":
        return " ".join(text.split())
    return as_typed(text) if field == "words" else re.sub(r"\r\n?", "\n", text).strip()


def fingerprint(field: str, text: str) -> str:
    return hashlib.sha256(normalise_cell(field, text).encode("utf-8", "replace")).hexdigest()[:8]


def fingerprints_in(version: str) -> dict[str, str]:
    """What a row's fields were when the sheet was written. Empty if its version cell is gone or damaged."""
    match = _VERSION.fullmatch(version.strip().lower())
    return dict(zip(FIELDS.values(), match.groups(), strict=True)) if match else {}


def _row(line: DialogueLine) -> list[str]:
    version = "-".join(["v", *(fingerprint(field, getattr(line, field)) for field in FIELDS.values())])
    return [line.id, line.speaker, line.words, line.full_context, line.note, version]


def sheet_rows(chart: Chart) -> list[list[str]]:
    """A row for each line, in the order of `COLUMNS`."""
    return [_row(line) for line in lines_of(chart)]


def sheet_bytes(rows: list[list[str]], path: Path) -> bytes:
    """A new sheet as xlsx or CSV, by the file's suffix."""
    try:
        return _formatted([list(COLUMNS.headings), *rows], path.suffix.lower())
    except InputError as error:
        raise error.about(path) from error


def write_sheet(chart: Chart, path: Path) -> int:
    """Writes a new sheet over whatever is there. Gives the number of lines."""
    write_atomically(path, sheet_bytes(rows := sheet_rows(chart), path))
    return len(rows)


def _formatted(rows: list[list[str]], suffix: str) -> bytes:
    if suffix == ".csv":
        return csv_bytes(rows)
    if suffix != ".xlsx":
        raise InputError("a sheet's name ends in .xlsx or .csv")
    from model.storage.spreadsheets.workbook import xlsx_bytes

    return xlsx_bytes("Lines", rows, _WIDTHS)


def read_sheet(path: Path, encoding: str = "") -> Table:
    return read_table(read_bytes(path), path, COLUMNS, encoding)
