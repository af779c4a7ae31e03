"""Compares a returned sheet with the chart, and takes the changes that were accepted."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from model.chart import Chart
from model.edits.scripts import declare_new_names
from model.project.resolve import with_shared
from model.script.reading import Reading
from model.script.scope import Names
from model.script.source import Source
from model.script.words import read_words
from model.spreadsheets.table import Row, Table
from model.wording import counted
from model.writing.lines import Line, lines_of, revise
from model.writing.sheet import FIELDS, fingerprint, fingerprints_in, tidy

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|NULL!|ERROR!)|Err:5\d\d")


@dataclass(frozen=True, slots=True)
class Change:
    row: int
    line: Line
    column: str
    new: str
    conflict: bool
    """Whether the chart's own version also changed, differently, since the sheet was written."""
    warning: str = ""

    @property
    def old(self) -> str:
        return str(getattr(self.line, FIELDS[self.column]))


@dataclass(frozen=True, slots=True)
class Review:
    changes: tuple[Change, ...]
    skipped: tuple[tuple[int, str], ...]
    """The rows that hold something which cannot be brought back: number and cause."""
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        conflicts = sum(change.conflict for change in self.changes)
        counts = {
            "change": len(self.changes) - conflicts,
            "conflict": conflicts,
            "skipped row": len(self.skipped),
        }
        return ", ".join(counted(n, noun) for noun, n in counts.items() if n) or "No changes"


def review_sheet(chart: Chart, path: Path | None, table: Table) -> Review:
    """A cell that the writer left alone is never a change, even if the chart has moved on since."""
    lines, names = {line.id: line for line in lines_of(chart)}, Names(with_shared(chart, path))
    changes: dict[tuple[str, str], list[Change]] = {}
    skipped: dict[int, str] = {}
    unversioned = known = 0
    for row in table.rows:
        key, before = row.cells["id"].strip(), fingerprints_in(row.cells.get("version", ""))
        line = lines.get(key) or lines.get(key.lower())
        known += line is not None
        edited = {
            column: text
            for column, field in FIELDS.items()
            if column in row.cells
            and fingerprint(field, text := tidy(field, row.cells[column])) != before.get(field)
        }
        if row.fault:
            skipped[row.number] = row.fault
        elif line:
            for change in _changes(row, line, edited, before):
                if cause := _objection(change):
                    skipped[row.number] = cause
                else:
                    changes.setdefault((line.id, change.column), []).append(_with_warning(change, names))
                    unversioned += not before
        elif any(edited.values()):
            skipped[row.number] = (
                f'The chart has no line with the id "{key[:40]}". Was it deleted?'
                if key
                else "It has no id. New lines are added in the chart."
            )
    agreed = []
    for rivals in changes.values():
        if len({change.new for change in rivals}) == 1:
            agreed.append(rivals[0])
        else:
            rows = " and ".join(str(change.row) for change in rivals[:5])
            skipped |= {
                change.row: f"Rows {rows} change the same line in different ways." for change in rivals
            }
    notices = list(table.notices)
    if unversioned:
        notices.append(
            "Some rows have lost their version cell, so their changes may undo newer work in the chart."
        )
    if table.rows and not known:
        skipped = {
            table.rows[0].number: "No row of this sheet is a line of this chart. Is it another chart's?"
        }
    return Review(tuple(agreed), tuple(sorted(skipped.items())), tuple(notices))


def _changes(row: Row, line: Line, edited: Mapping[str, str], before: Mapping[str, str]) -> Iterator[Change]:
    for column, text in edited.items():
        field = FIELDS[column]
        if text != tidy(field, now := getattr(line, field)):
            yield Change(
                row.number, line, column, text, bool(before) and fingerprint(field, now) != before[field]
            )


def _objection(change: Change) -> str:
    if _SPREADSHEET_ERROR.fullmatch(change.new):
        return f"Its {change.column} is the spreadsheet's error {change.new}. Retype it after an apostrophe."
    if change.column == "text" and not change.new:
        return "Its text is empty. Lines are deleted in the chart."
    if change.column == "speaker" and change.line.kind == "choice":
        return "It is a choice, which has no speaker."
    return ""


def _with_warning(change: Change, names: Names) -> Change:
    warning = ""
    if change.column == "text":
        warning = mistake_in(change.new, change.line, names)
    elif change.column == "speaker" and change.new and change.new not in names.speakers:
        warning = f"{change.new} is not in the cast yet, and will be added."
    if change.new.count("?") > change.old.count("?") and _flattened(change.old) == change.new:
        warning = "Letters have turned into question marks. Save the sheet as UTF-8 or xlsx."
    return replace(change, warning=warning)


def _flattened(text: str) -> str:
    return text.encode("cp1252", "replace").decode("cp1252")


def mistake_in(words: str, line: Line, names: Names) -> str:
    """The first thing that would be wrong with these words in this line's place, such as a stray brace."""
    read_words(Source(words), names.scope(names.chart.find(line.element)), reading := Reading())
    return reading.mistakes[0].message if reading.mistakes else ""


def take_changes(chart: Chart, path: Path | None, changes: Iterable[Change]) -> Chart:
    """A speaker who is new is added to the cast."""
    fields: dict[str, dict[str, str]] = {}
    recast: dict[str, str] = {}
    for change in changes:
        fields.setdefault(change.line.id, {})[FIELDS[change.column]] = change.new
        if change.column == "speaker":
            recast[change.new] = change.line.element
    chart = revise(chart, fields)
    for element in filter(None, map(chart.find, recast.values())):
        chart = declare_new_names(chart, element, path)
    return chart
