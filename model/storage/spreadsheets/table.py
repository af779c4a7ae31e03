"""Reads a table by its headings, from any file that a spreadsheet saves or from pasted cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from model.errors import InputError
from model.storage.files import require_size
from model.storage.spreadsheets.columns import TITLE_ROWS, Cells, Columns, Uncalculated
from model.storage.spreadsheets.delimited import split_rows, unguarded
from model.storage.spreadsheets.encodings import decode, guess_notices
from model.storage.spreadsheets.sizes import within_limits

_RULE = re.compile(r"[\s:+|]*[-=]{2}[-=\s:+|]*|```")


@dataclass(frozen=True, slots=True)
class TableRow:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By column name, exactly as typed. Only the columns that the table has."""
    fault: str = ""
    """Why the row cannot be trusted."""


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    notices: tuple[str, ...] = ()
    encoding: str = "utf-8"
    """The codec that the text was read with."""


def read_table(data: bytes, file: Path, columns: Columns, encoding: str = "") -> Table:
    """Without an `encoding`, it is guessed."""
    try:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise InputError("is an old or password-protected workbook; save it as plain xlsx or CSV")
        if data.startswith(b"PK\x03\x04"):
            return _from_workbook(data, columns)
        if not data.strip():
            raise InputError(f"is empty, so it is not a {columns.kind}")
        text, codec = decode(data, encoding)
        notices = [] if encoding else guess_notices(text, codec)
        return replace(_by_heading(split_rows(text, columns), columns, notices), encoding=codec)
    except InputError as error:
        raise error.about(file) from error


def pasted_table(text: str, columns: Columns) -> Table:
    try:
        require_size(len(text), None)
        return _by_heading(split_rows(text, columns, pasted=True), columns, [])
    except InputError as error:
        raise error.about("The clipboard") from error


def _from_workbook(data: bytes, columns: Columns) -> Table:
    from model.storage.spreadsheets.workbook import read_worksheets

    sheets, fitting = read_worksheets(data), {}
    for title, rows in sheets.items():
        if (start := columns.header_index(rows)) is not None:
            fitting[title] = rows[start:]
    if not fitting:
        raise columns.no_header([row for rows in sheets.values() for row in rows[:TITLE_ROWS]])
    first, *others = fitting
    notices = [f'Only the worksheet "{first}" was read, not "{other}".' for other in others]
    return _by_heading(fitting[first], columns, notices)


def _by_heading(found: Iterable[Cells], columns: Columns, notices: list[str]) -> Table:
    """`found` starts with the header."""
    rows = list[TableRow]()
    (header_number, header), *source = within_limits(found)
    names = columns.names(header)
    places = {name: index for index, name in enumerate(names) if name}
    for name in places:
        if names.count(name) > 1:
            raise InputError(f"two columns mean {name}; remove or rename one", place=f"row {header_number}")
    width = max(index for index, cell in enumerate(header) if cell.strip()) + 1
    others, unused = [index for index in range(width) if not names[index]], dict[int, None]()
    for number, cells in source:
        whole = "".join(cells)
        if not whole.strip() or cells == header or _RULE.fullmatch(whole[:400]):
            continue
        cells = cells + [""] * (width - len(cells))
        unused.update((index, None) for index in others if cells[index].strip())
        values = {name: unguarded(cells[index]) for name, index in places.items()}
        rows.append(TableRow(number, values, _fault(cells, places, width)))
    for index in sorted(unused):
        heading = header[index].strip()[:40]
        notices.append(
            f'The column "{heading}" is not used.' if heading else f"Column {index + 1} has no heading."
        )
    return Table(tuple(places), tuple(rows), tuple(notices))


def _fault(cells: list[str], places: dict[str, int], width: int) -> str:
    for name, index in places.items():
        if isinstance(cells[index], Uncalculated):
            remedy = "Open the workbook in a spreadsheet and save it, or retype the cell as text."
            return f"Its {name} is a formula with no stored result ({cells[index][:40]}). {remedy}"
    if stray := "".join(cells[width:]).strip():
        return f'"{stray[:40]}" is under no heading. If it belongs to the cell before, put that in quotes.'
    return ""
