"""Reads a table by its headings, from any file that a spreadsheet saves or from pasted cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from model import limits
from model.refusal import Refusal
from model.spreadsheets.columns import TITLE_ROWS, Cells, Columns, too_many_rows
from model.spreadsheets.delimited import split_rows, unguarded

ENCODINGS = {
    "utf_8": "UTF-8", "utf_16": "UTF-16", "utf_16_le": "UTF-16 LE", "utf_16_be": "UTF-16 BE",
    "utf_32": "UTF-32", "cp1252": "Windows Western", "mac_roman": "Mac Western",
    "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek", "cp1254": "Turkish",
    "cp1255": "Hebrew", "cp1256": "Arabic", "cp1257": "Baltic", "cp874": "Thai", "cp932": "Japanese",
    "gb18030": "Simplified Chinese", "cp950": "Traditional Chinese", "cp949": "Korean",
}  # fmt: skip
"""Those that spreadsheets save in, commonest first. Only these are guessed."""
_WESTERN = ("cp1252", "mac_roman")
_NOT_WESTERN = re.compile(
    r"[^\t-\r -~\xa0À-ÏÑ-Üß-ïñ-üÿŒœ‘’“”„«»¿¡…–—•·´€£¥¢°ºª©®™§±²½¼¾µ]"  # what Western languages seldom use
    r"|[À-ÿ]{3}"  # another alphabet
    r"|[a-z][À-Ü‘¿¡£¥]"  # what can only start a word, inside one
)
_GARBLED = re.compile(r"[¡-˿]{4}")
_RULE = re.compile(r"[\s:+|]*[-=]{2}[-=\s:+|]*|```")


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet shows it."""
    cells: dict[str, str]
    """By column name, exactly as typed. Only the columns that the table has."""
    fault: str = ""
    """Why the row cannot be trusted."""


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    notices: tuple[str, ...] = ()


def read_table(data: bytes, file: Path, columns: Columns, encoding: str = "") -> Table:
    """Without an `encoding`, it is guessed."""
    try:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Refusal("is an old or password-protected workbook; save it as plain xlsx or CSV")
        if data.startswith(b"PK\x03\x04"):
            return _from_workbook(data, columns)
        if not data.strip():
            raise Refusal(f"is empty, so it is not a {columns.kind}")
        text, used = _decode(data, encoding)
        sure = encoding or used.startswith("utf")
        doubt = (
            f"It was read as {ENCODINGS.get(used)} ({used}). If letters look wrong, name another encoding."
        )
        return _by_heading(split_rows(text, columns), columns, [] if sure else [doubt])
    except Refusal as refusal:
        raise refusal.about(file) from refusal


def pasted_table(text: str, columns: Columns) -> Table:
    if len(text) > limits.FILE_BYTES:
        raise Refusal(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB")
    return _by_heading(split_rows(text, columns, pasted=True), columns, [])


def _decode(data: bytes, encoding: str) -> tuple[str, str]:
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except LookupError as error:
            raise Refusal(f"cannot be read as {encoding[:40]}, which is not an encoding") from error
        except ValueError as error:
            raise Refusal(f"is not {encoding} text; name another encoding") from error

    from charset_normalizer import from_bytes

    # At its usual threshold, it doubts even a byte order mark when the text is as odd as dialogue can be.
    matches = from_bytes(data, threshold=100, cp_isolation=list(ENCODINGS), preemptive_behaviour=False)
    readings = {
        name: matches[name] for name in ENCODINGS if any(name in x.could_be_from_charset for x in matches)
    }
    if not readings:
        raise Refusal("does not look like text; if it is, name its encoding")
    # A few accents are too little to score, so the commonest encodings win whenever they make sense.
    # Bytes are hardly ever UTF-8 by chance. A tie goes to the commoner.
    if "utf_8" in readings and b"\0" not in data[:9]:
        name = "utf_8"
    elif western := [x for x in _WESTERN if x in readings and not _NOT_WESTERN.search(str(readings[x]))]:
        name = western[0]
    else:
        sensible = [name for name in readings if not _GARBLED.search(str(readings[name]))]
        name = min(sensible or readings, key=readings.__getitem__)
    return str(readings[name]).removeprefix("\ufeff"), name


def _from_workbook(data: bytes, columns: Columns) -> Table:
    from model.spreadsheets.workbook import read_worksheets

    sheets, fitting = read_worksheets(data), {}
    for title, rows in sheets.items():
        headers = (index for index, row in enumerate(rows[:TITLE_ROWS]) if not columns.missing(row[1]))
        if (start := next(headers, None)) is not None:
            fitting[title] = rows[start:]
    if not fitting:
        raise columns.no_header([row for rows in sheets.values() for row in rows[:TITLE_ROWS]])
    first, *others = fitting
    notices = [f'Only the worksheet "{first}" was read, not "{other}".' for other in others]
    return _by_heading(fitting[first], columns, notices, guarded=False)


def _by_heading(found: Iterable[Cells], columns: Columns, notices: list[str], guarded: bool = True) -> Table:
    """`found` starts with the header."""
    rows, source = list[Row](), iter(found)
    header_number, header = next(source)
    names = columns.names(header)
    places = {name: index for index, name in enumerate(names) if name}
    for name in places:
        if names.count(name) > 1:
            raise Refusal(f"two columns mean {name}; remove or rename one", place=f"row {header_number}")
    width = max(index for index, cell in enumerate(header) if cell.strip()) + 1
    others, unused = [index for index in range(width) if not names[index]], dict[int, None]()
    for number, cells in source:
        if len(rows) >= limits.TABLE_ROWS:
            raise too_many_rows()
        whole = "".join(cells)
        if not whole.strip() or cells == header or _RULE.fullmatch(whole[:400]):
            continue
        if len(whole) > limits.TEXT_BYTES and max(map(len, cells)) > limits.TEXT_BYTES:
            cause = f"a cell is longer than the limit of {limits.TEXT_BYTES:,} characters"
            raise Refusal(cause, place=f"row {number}")
        cells = cells + [""] * (width - len(cells))
        unused.update((index, None) for index in others if cells[index].strip())
        values = {
            name: unguarded(cells[index]) if guarded else cells[index] for name, index in places.items()
        }
        stray = "".join(cells[width:]).strip()
        fault = f'"{stray[:40]}" is under no heading. If it belongs to the cell before, put that in quotes.'
        rows.append(Row(number, values, fault if stray else ""))
    for index in sorted(unused):
        heading = header[index].strip()[:40]
        notices.append(
            f'The column "{heading}" is not used.' if heading else f"Column {index + 1} has no heading."
        )
    return Table(tuple(places), tuple(rows), tuple(notices))
