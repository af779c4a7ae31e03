"""Recognises a header row, whatever its order, letter case and spacing."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from model import limits
from model.errors import InputError
from model.wording import listed

TITLE_ROWS = 100
"""How many rows may stand above the header."""

Cells = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""


class Uncalculated(str):
    """A cell's formula, where the workbook stores no result for it."""


def put_cell(cells: list[str], index: int, text: str) -> None:
    cells.extend([""] * (index + 1 - len(cells)))
    cells[index] = text


def _first_filled(cells: Sequence[str]) -> tuple[int, str] | None:
    return next(((index, cell) for index, cell in enumerate(cells) if cell), None)


def _plain(heading: str) -> str:
    bare = re.sub(r"\([^()]*\)", "", unicodedata.normalize("NFKC", heading[:80]))
    return re.sub(r"[\W_]", "", bare).casefold()


@dataclass(frozen=True)
class Columns:
    kind: str
    """What such a table is called in messages."""
    headings: Mapping[str, Sequence[str]]
    """Each column's name, and the other headings that mean it."""
    required: Sequence[str]

    @cached_property
    def _names(self) -> dict[str, str]:
        return {_plain(each): name for name, others in self.headings.items() for each in (name, *others)}

    def names(self, cells: Sequence[str]) -> list[str | None]:
        """The column that each cell heads. A column's own name wins over another word for it."""
        plain = [_plain(cell) for cell in cells]
        names = [self._names.get(each) for each in plain]
        return [
            None if name and each != _plain(name) and _plain(name) in plain else name
            for name, each in zip(names, plain, strict=True)
        ]

    def missing(self, cells: Sequence[str]) -> list[str]:
        names = self.names(cells[: limits.TABLE_COLUMNS])
        return [name for name in self.required if name not in names]

    def header_index(self, rows: Sequence[Cells]) -> int | None:
        """Where a worksheet's header is. Of headings that are merged down several rows, the lowest counts."""
        found: int | None = None
        for index, (_, cells) in enumerate(rows[:TITLE_ROWS]):
            fits = not self.missing(cells)
            if found is not None and not (fits and _first_filled(cells) == _first_filled(rows[found][1])):
                break
            if fits:
                found = index
        return found

    def no_header(self, candidates: Sequence[Cells]) -> InputError:
        """Names what the likeliest row lacks."""
        number, cells = min(candidates, key=lambda row: len(self.missing(row[1])), default=(0, []))
        missing = self.missing(cells)
        if len(missing) == 1:
            return InputError(f"the header has no {missing[0]} column", place=f"row {number}")
        wanted = listed(self.required)
        return InputError(f"is not a {self.kind}: no row holds the headings {wanted}")
