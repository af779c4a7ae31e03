"""Rows of cells as text: CSV, tabs, any other separator, or columns lined up with spaces."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from model import limits
from model.errors import InputError
from model.storage.files import require_size
from model.storage.spreadsheets.columns import TITLE_ROWS, Cells, Columns
from model.storage.spreadsheets.markdown import is_markdown, markdown_rows
from model.storage.spreadsheets.sizes import require_readable_size, too_many_rows

_ALIGNED = "  "
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    r"'*+(?:\s*[=+\-@]|[\t\r]|(?=\D*\d)[\d\s.,:/%$€£()-]+\Z|(?:true|false|[\d.]++e[+-]?\d++|[\d:]++ ?[ap]m"
    rf"|\d\d?[ -]{_MONTH}[\d ,-]*+|{_MONTH}[ -]\d[\d ,-]*+)\Z)",
    re.IGNORECASE,
)


def csv_bytes(rows: Sequence[Sequence[str]]) -> bytes:
    """UTF-8 with the mark that Excel looks for. An apostrophe keeps a cell from being anything but text."""
    require_readable_size(rows)
    return verbatim_csv(map(guarded, row) for row in rows)


def verbatim_csv(rows: Iterable[Iterable[str]], title: str = "") -> bytes:
    """Formulas and numbers stay what they are. `title` is whole lines to put on top."""
    text = io.StringIO()
    text.write(title)
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(rows)
    require_size(len(data := text.getvalue().encode("utf-8-sig", "replace")), None)
    return data


def guarded(cell: str) -> str:
    return "'" + cell if _NOT_TEXT.match(cell) else cell


def unguarded(cell: str) -> str:
    """Takes off the apostrophe that `guarded` puts on, which a spreadsheet keeps when it saves xlsx."""
    return cell[1:] if cell[:1] == "'" and _NOT_TEXT.match(cell) else cell


def split_rows(text: str, columns: Columns, pasted: bool = False) -> Iterator[Cells]:
    """The header and the rows below it. The separator is whichever one makes a header of some line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.TABLE_LINES:
        raise too_many_rows()
    tried: list[Cells] = []
    for line in islice(re.finditer(r"^[^\w\n]*+\w.*", text, re.MULTILINE), TITLE_ROWS):
        number, head = text.count("\n", 0, line.start()) + 1, line[0][:4000]
        marks = sorted(set(re.findall(r'[^\w\s"]', head)))[:12]
        splits = {each: _split_line(head, each) for each in ("\t", *marks, _ALIGNED, " ")}
        tried += [(number, cells) for cells in splits.values()]
        if fitting := [each for each, cells in splits.items() if not columns.missing(cells)]:
            # Spaces come last: they also split a header such as "From, To, Event".
            separator, rest = fitting[0], text[line.start() :]
            if separator == _ALIGNED:
                return _aligned(rest, number)
            if separator == "|" and is_markdown(rest):
                return markdown_rows(rest, number)
            return _separated(rest, number, separator, pasted and separator == "\t")
    raise columns.no_header(tried)


def _split_line(line: str, separator: str) -> list[str]:
    return _ALIGNED_CELL.findall(line) if separator == _ALIGNED else line.split(separator)


def _separated(text: str, number: int, separator: str, pasted: bool) -> Iterator[Cells]:
    """The csv module would drop the quotes of a choice such as `"Pay" once`, and hide an unclosed one."""
    mark, margin = re.escape(separator), "" if separator == " " else " *+"
    curly = r"(?:“[^“”\n]*+”)?" if separator == " " else ""
    field = re.compile(rf'(?:{margin}"((?>(?:[^"]++|"")*))"{margin}|({curly}[^{mark}\n]*+))({mark}|\n)')
    quote = re.compile('["“]' if curly else '"')
    filled = re.compile(rf"[^\s{mark}]")
    text, position = text + "\n", 0
    while position < len(text):
        end = text.index("\n", position)
        cells: list[str] = []
        if not quote.search(text, position, end):
            if filled.search(text, position, end):
                cells = text[position:end].rstrip(separator).split(separator, limits.TABLE_COLUMNS)
            position = end + 1
        else:
            while len(cells) <= limits.TABLE_COLUMNS and (match := field.match(text, position)):
                cells.append(_cell(match, number, pasted))
                position = match.end()
                if match[3] == "\n":
                    break
        if len(cells) > limits.TABLE_COLUMNS:
            raise InputError(
                f"has more cells than the limit of {limits.TABLE_COLUMNS}", place=f"row {number}"
            )
        if cells:
            yield number, [cell.strip(" ") for cell in cells] if separator == "|" else cells
        number += 1


def _cell(match: re.Match[str], number: int, pasted: bool) -> str:
    quoted, bare = match[1], match[2]
    if quoted is not None:
        # On the clipboard, a spreadsheet adds quotes only where it must: any others were typed.
        typed = pasted and not re.search(r'[\t\n"]', quoted)
        return f'"{quoted}"' if typed else quoted.replace('""', '"')
    if not pasted and bare.lstrip().startswith('"') and bare.count('"') % 2:
        raise InputError(f"the quote that opens {bare.strip()[:40]} is never closed", place=f"row {number}")
    return bare


def _aligned(text: str, first: int) -> Iterator[Cells]:
    lines = text.split("\n")
    starts = [match.start() for match in _ALIGNED_CELL.finditer(lines[0])]
    for number, line in enumerate(lines, first):
        found = {
            match.start(): match[0] for match in islice(_ALIGNED_CELL.finditer(line), limits.TABLE_COLUMNS)
        }
        if len(found) >= len(starts):
            yield number, list(found.values())
        elif found.keys() - starts:
            raise InputError("its cells do not line up under the headings", place=f"row {number}")
        elif found:
            yield number, [found.get(start, "") for start in starts]
