"""Sets some columns of a table in an existing file, and keeps everything else that the file holds."""

import io
import re
import zipfile
from collections.abc import Callable, Sequence
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from model import limits
from model.errors import InputError
from model.storage.spreadsheets.columns import Cells, Columns, put_cell
from model.storage.spreadsheets.delimited import guarded, split_rows, verbatim_csv
from model.storage.spreadsheets.encodings import decode
from model.storage.spreadsheets.workbook import (
    format_as_text,
    read_worksheets,
    require_within_limits,
    stored_text,
)

CellUpdates = dict[tuple[int, int], str]
"""Text by row number and column index."""
Planner = Callable[[Sequence[Cells]], CellUpdates]
"""Takes the header and the rows below it."""

_PARTS_KEPT = re.compile(
    r"(?!xl/).*|.*/|.*\.rels|xl/(?:(?:workbook|styles|sharedStrings|calcChain|comments\d*)\.xml|metadata"
    r"|(?:worksheets|theme|tables|comments|drawings|persons|printerSettings|externalLinks)/.*)"
)
_MARKUP_LOST = re.compile(rb"<(?:\w+:)?(?:\w+Cell|absolute)Anchor\b|<x14:(?:dataVal|conditionalF|sparkline)")
_EXPANDED_RANGE = re.compile(rb'<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref="([^"<>]*)"')


def updated_csv(data: bytes, columns: Columns, plan: Planner) -> bytes | None:
    """As CSV UTF-8. None if the file holds nothing but the table's own columns."""
    text, _ = decode(data, "")
    rows = list(split_rows(text, columns))
    above = re.split(r"\r\n?|\n", text)[: rows[0][0] - 1]
    title = "".join(f"{line}\r\n" for line in above if not re.fullmatch(r'"?sep=."?', line))
    if not (title.strip() or _has_other_columns(rows, columns)):
        return None
    grid = {number: list(cells) for number, cells in rows}
    for (number, index), cell in plan(rows).items():
        put_cell(grid.setdefault(number, []), index, guarded(cell))
    return verbatim_csv((grid.get(number, []) for number in range(min(grid), max(grid) + 1)), title)


def updated_xlsx(data: bytes, columns: Columns, plan: Planner, hidden: str) -> bytes | None:
    """None if the workbook holds nothing but the table's own columns. `hidden` names a column to hide."""
    worksheets = read_worksheets(data)
    starts = {title: columns.header_index(rows) for title, rows in worksheets.items()}
    title, start = next((title, start) for title, start in starts.items() if start is not None)
    rows, book = worksheets[title][start:], _load_whole(data)
    sheet = book[title]
    marked = any(cell.comment or cell.fill.fill_type for (row, _), cell in sheet._cells.items() if row > 1)
    formulas = any(cell.data_type == "f" for cell in sheet._cells.values())
    if not (start or marked or formulas or len(book.sheetnames) > 1 or _has_other_columns(rows, columns)):
        return None
    updates = plan(rows)
    for merged in list(sheet.merged_cells.ranges):
        if any((row, column - 1) in updates for row, column in merged.cells):
            sheet.unmerge_cells(merged.coord)
    for (number, index), text in updates.items():
        format_as_text(sheet.cell(number, index + 1, stored_text(text, number)))
        if (number, text) == (rows[0][0], hidden):
            sheet.column_dimensions[get_column_letter(index + 1)].hidden = True
    if sheet.auto_filter.ref:
        sheet.auto_filter.ref = f"A{rows[0][0]}:{get_column_letter(sheet.max_column)}{sheet.max_row}"
    book.save(output := io.BytesIO())
    require_within_limits(output.getvalue())
    return output.getvalue()


def _has_other_columns(rows: Sequence[Cells], columns: Columns) -> bool:
    own = {index for index, name in enumerate(columns.names(rows[0][1])) if name}
    return any(cell.strip() for _, cells in rows for index, cell in enumerate(cells) if index not in own)


def _load_whole(data: bytes) -> Any:
    """Refuses a workbook that openpyxl would save with something missing."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        markup = b"".join(map(archive.read, names))
    if not all(map(_PARTS_KEPT.fullmatch, names)) or _MARKUP_LOST.search(markup):
        raise InputError("holds pictures, charts, comment threads or controls that an export cannot keep")
    try:
        ranges = (range_boundaries(each.decode()) for each in _EXPANDED_RANGE.findall(markup))
        if sum(_area(*each) for each in ranges) <= limits.TABLE_CELLS:
            return load_workbook(io.BytesIO(data), rich_text=True)
    except Exception as error:
        # openpyxl lets through whatever its parsers raise.
        raise InputError("holds something that an export cannot keep") from error
    raise InputError(f"has more merged or linked cells than the limit of {limits.TABLE_CELLS:,}")


def _area(left: Any, top: Any, right: Any, bottom: Any) -> int:
    return int((abs(right - left) + 1) * (abs(bottom - top) + 1))
