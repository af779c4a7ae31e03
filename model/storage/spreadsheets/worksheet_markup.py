"""Merged cells and formulas without a result, which openpyxl's streaming reader does not report."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from defusedxml.ElementTree import iterparse
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from model import limits
from model.errors import InputError
from model.storage.spreadsheets.columns import Cells, Uncalculated, put_cell

_WANTED = re.compile(rb"[<:](?:f|mergeCell)[\s/>]")


def complete_rows(rows: list[Cells], markup: bytes, never_calculated: bool) -> list[Cells]:
    """`rows` with each such formula marked, and each merged cell repeated down its first column."""
    if not _WANTED.search(markup):
        return rows
    cells, merged = dict(rows), list[str]()
    row = column = 0
    for event, element in iterparse(io.BytesIO(markup), events=("start", "end")):
        match event, element.tag.rpartition("}")[2]:
            case "start", "row":
                row, column = int(float(element.get("r", row + 1))), 0
            case "end", "row":
                element.clear()
            case "end", "mergeCell":
                merged.append(element.attrib["ref"])
            case "end", "c":
                column = coordinate_to_tuple(place)[1] if (place := element.get("r")) else column + 1
                formula, result = element.findtext("{*}f"), element.findtext("{*}v")
                # Libraries that cannot calculate store 0, and ask for a calculation on opening.
                placeholder = never_calculated and result == "0"
                stored = bool(result) or (result == "" and element.get("t") == "str")
                if formula is not None and (placeholder or not stored) and column <= limits.TABLE_COLUMNS:
                    put_cell(cells.setdefault(row, []), column - 1, Uncalculated(f"={formula}"))
    for count, (target, index, text) in enumerate(_repeats(cells, merged)):
        if count > limits.TABLE_CELLS:
            raise InputError(f"has more cells than the limit of {limits.TABLE_CELLS:,}")
        put_cell(target, index, text)
    return sorted(cells.items())


def _repeats(cells: dict[int, list[str]], merged: list[str]) -> Iterator[tuple[list[str], int, str]]:
    """A row with nothing of its own is only the lower part of a tall row, and stays empty."""
    numbers = sorted(cells)
    for reference in merged:
        left, top, _, bottom = range_boundaries(reference)
        if left and top and bottom and len(first := cells.get(top, [])) >= left:
            for number in numbers[bisect_right(numbers, top) : bisect_left(numbers, bottom + 1)]:
                yield cells[number], left - 1, first[left - 1]
