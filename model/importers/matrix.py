"""Reads a grid of states by events, whose cells name the next state, as a transition table."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from model import limits
from model.errors import InputError
from model.importers.cells import is_dash, parse_state
from model.importers.tables import COLUMNS
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.table import Table, TableRow

_STATES = r"(?:(?:current|from|source) )?states?|from"
_EVENTS = r"events?|inputs?|triggers?"
_CORNER = re.compile(
    rf"(?:(?P<states>{_STATES})|{_EVENTS})(?:\W+(?:{_STATES}|{_EVENTS}))?\W*", flags=re.IGNORECASE
)
_LIKELY_EVENTS = ("on", "next", "input", "do", "say", "line", "text")
_REMARKS = re.compile(r"(?:note|comment|remark|description)s?", re.IGNORECASE)
_TITLE = re.compile(r"\b(?:table|matrix|grid|machine|chart|diagram|transitions?)\b", re.IGNORECASE)
"""Tells a title such as "State table" from a header."""
_ACTION = re.compile(r"(?:\A|\s)/\s(?=.*[(=:\"“])", re.DOTALL)
_STATE_AXIS, _EVENT_AXIS = "\0states", "\0events"


@dataclass(frozen=True)
class _MatrixColumns(Columns):
    """The corner says what runs down the first column. Each later cell heads a column of its own."""

    blank_corner: bool

    def names(self, cells: Sequence[str]) -> list[str | None]:
        names = [None if _REMARKS.fullmatch(cell.strip()) else cell.strip() or None for cell in cells]
        first = next((index for index, name in enumerate(names) if name), 0)
        if self.blank_corner and first:
            names[first - 1] = _STATE_AXIS
        elif cells and (corner := _CORNER.fullmatch(cells[first].strip(' "')[:80])):
            names[first] = _STATE_AXIS if corner["states"] else _EVENT_AXIS
        return names

    def missing(self, cells: Sequence[str]) -> list[str]:
        names = [name for name in self.names(cells[: limits.TABLE_COLUMNS]) if name]
        fits = len(names) > 1 and names[0] in (_STATE_AXIS, _EVENT_AXIS) and not _TITLE.search(names[1])
        wrongly_split = any(re.search(r"[;|\t]", name) for name in names)
        return [] if fits and not wrongly_split else list(self.required)


def read_transitions(read: Callable[[Columns], Table]) -> Table:
    """What `read` finds under the headings From, To and Event, or else in a grid."""
    try:
        return read(COLUMNS)
    except InputError:
        for blank_corner in (False, True):
            with suppress(InputError):
                grid = read(_MatrixColumns(COLUMNS.kind, {}, COLUMNS.required, blank_corner))
                if table := _as_transitions(grid):
                    return table
        raise


def _as_transitions(grid: Table) -> Table | None:
    """None for what is more likely a list of transitions with a heading missing or mistyped."""
    axis, *headings = grid.columns
    known = COLUMNS.names([each for each in headings if each.lower() not in _LIKELY_EVENTS])
    if {"From", "To", "Event"}.intersection(known):
        return None
    rows = list(_rows(grid, axis, headings))
    states = {parse_state(row.cells["From"])[-1] for row in rows}
    if not any(parse_state(row.cells["To"])[-1] in states for row in rows if row.cells["To"]):
        return None
    columns = tuple(name for name in rows[0].cells if any(row.cells[name] for row in rows))
    notice = "This was read as a grid of states and events, whose cells name the next state."
    return replace(grid, columns=columns, rows=tuple(rows), notices=(*grid.notices, notice))


def _rows(grid: Table, axis: str, headings: list[str]) -> Iterator[TableRow]:
    """State by state, so that the chart starts at the first."""
    if axis == _STATE_AXIS:
        states = [(row.cells[axis], [(row, name, row.cells[name]) for name in headings]) for row in grid.rows]
    else:
        states = [(name, [(row, row.cells[axis], row.cells[name]) for row in grid.rows]) for name in headings]
    for state, cells in states:
        blank = {"From": state.strip(), "To": "", "Event": "", "Action": "", "Kind": ""}
        filled = [(row, event, text.strip()) for row, event, text in cells if row.fault or _is_filled(text)]
        for row, event, text in filled:
            target, *action = _ACTION.split(text, maxsplit=1)
            values = {"To": target.strip(), "Event": event, "Action": "".join(action)}
            yield TableRow(row.number, blank | values, row.fault)
        if cells and not filled and blank["From"] != "*":
            yield TableRow(cells[0][0].number, blank | {"Kind": "state"})


def _is_filled(text: str) -> bool:
    return text.strip().lower() not in ("", "n/a") and not is_dash(text.strip())
