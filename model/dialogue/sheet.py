"""The writer's sheet: the lines of a chart or a project as rows of a spreadsheet."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart
from model.dialogue.lines import DialogueLine, as_typed, lines_of
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.files import read_bytes, write_atomically
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.table import Table, read_table
from model.storage.spreadsheets.writing import table_bytes

COLUMNS = Columns(
    "writer's sheet",
    {"id": ("line id",), "speaker": (), "text": (), "context": (), "note": ("notes",), "version": ()},
    required=("id", "text"),
)
FIELDS = {"speaker": "speaker", "text": "words", "note": "note"}
"""The columns that a writer may change, and the field of a line that each holds."""
_WIDTHS = (16, 16, 70, 44, 36, 0)
_VERSION = re.compile(r"v" + r"-([0-9a-f]{8})" * len(FIELDS), re.IGNORECASE)


class SheetChart(NamedTuple):
    chart: Chart
    shared: Chart
    qualified: bool = False
    """Whether its rows' ids start with its key, as in a project's sheet."""


def project_charts(charts: Mapping[Path, Chart]) -> list[SheetChart]:
    """Refuses two with one key, whose rows could not be told apart."""
    paths: dict[str, Path] = {}
    for path, chart in charts.items():
        if (first := paths.setdefault(chart.key, path)) != path:
            raise InputError(f"has the same key as {first.name}; open it and give it its own", path)
    return [SheetChart(chart, load_shared(path), qualified=True) for path, chart in charts.items()]


def qualified_id(chart: Chart, line: DialogueLine) -> str:
    return f"{chart.key}:{line.id}"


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


def _row(chart: Chart, line: DialogueLine, qualified: bool) -> list[str]:
    version = "-".join(["v", *(fingerprint(field, line.field(field)) for field in FIELDS.values())])
    key, place = (qualified_id(chart, line), f"{chart.key}: ") if qualified else (line.id, "")
    return [key, line.said_by, line.words, place + line.full_context, line.note, version]


def sheet_rows(chart: Chart, qualified: bool = False) -> list[list[str]]:
    """A row for each line, in the order of `COLUMNS`."""
    return [_row(chart, line, qualified) for line in lines_of(chart)]


def sheet_bytes(rows: list[list[str]], path: Path) -> bytes:
    """A new sheet as xlsx or CSV, by the file's suffix."""
    return table_bytes(path, "Lines", [list(COLUMNS.headings), *rows], _WIDTHS)


def write_sheet(chart: Chart, path: Path) -> int:
    """Writes a new sheet over whatever is there. Gives the number of lines."""
    write_atomically(path, sheet_bytes(rows := sheet_rows(chart), path))
    return len(rows)


def read_sheet(path: Path, encoding: str = "") -> Table:
    return read_table(read_bytes(path), path, COLUMNS, encoding)
