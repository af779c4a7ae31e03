"""Compares a returned sheet with the chart, and takes the changes that were accepted."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from model.chart import Chart
from model.dialogue.garbling import GarblingDetector
from model.dialogue.lines import DialogueLine, lines_of, revise
from model.dialogue.replacing import Rewording
from model.dialogue.sheet import (
    FIELDS,
    SheetChart,
    fingerprint,
    fingerprints_in,
    normalise_cell,
    qualified_id,
)
from model.edits.scripts import declare_new_names
from model.project.sharing import with_shared
from model.script.diagnostics import CheckResult
from model.script.scope import Names
from model.script.syntax.statements import is_speaker_value
from model.script.typecheck.words import check_words
from model.storage.spreadsheets.delimited import guarded
from model.storage.spreadsheets.table import Table, TableRow
from model.wording import counted

_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|NULL!|ERROR!)|Err:5\d\d")
_CONVERTED = re.compile(r"TRUE|FALSE|(?=\D*\d)[-+\d\s.,:/%$€£E]++(?:[AP]M|[A-Z][a-z]{2})?")
_UNVERSIONED = "Its row has lost its version cell, so it may be older than the chart."


@dataclass(frozen=True, slots=True)
class SheetChange:
    row: int
    line: DialogueLine
    column: str
    new: str
    conflict: bool
    """Whether the chart's own version also changed, differently, since the sheet was written."""
    warning: str = ""
    doubt: str = ""
    """Why it may not be the writer's own, newer work. Such a change is unverified."""
    chart_key: str = ""

    @property
    def safe(self) -> bool:
        """Whether it may be taken without asking."""
        return not (self.conflict or self.doubt)

    @property
    def old(self) -> str:
        return self.line.field(FIELDS[self.column])


@dataclass(frozen=True, slots=True)
class Review:
    changes: tuple[SheetChange, ...]
    skipped: tuple[tuple[int, str], ...]
    """The rows that hold something which cannot be brought back: number and cause."""
    notices: tuple[str, ...]

    @property
    def summary(self) -> str:
        counts = {
            "change": sum(change.safe for change in self.changes),
            "conflict": sum(change.conflict for change in self.changes),
            "unverified change": sum(not (change.safe or change.conflict) for change in self.changes),
            "skipped row": len(self.skipped),
        }
        return ", ".join(counted(n, noun) for noun, n in counts.items() if n) or "No changes"


def review_sheet(chart: Chart, shared: Chart, table: Table) -> Review:
    return review_charts([SheetChart(chart, shared)], table)


def _lines_by_row_id(charts: Sequence[SheetChart]) -> dict[str, tuple[str, DialogueLine]]:
    """Each with its chart's key. A project's sheet can also be brought back to one of its charts."""
    found = {}
    for chart, _, qualified in charts:
        for line in lines_of(chart):
            found[qualified_id(chart, line)] = chart.key, line
            if not qualified:
                found[line.id] = chart.key, line
    return found


def review_charts(charts: Sequence[SheetChart], table: Table) -> Review:
    """A cell that the writer left alone is never a change, even if the chart has moved on since."""
    lines = _lines_by_row_id(charts)
    names = {each.chart.key: Names(with_shared(each.chart, each.shared)) for each in charts}
    changes: dict[tuple[str, str, str], list[SheetChange]] = {}
    skipped: dict[int, str] = {}
    detector, garbled = GarblingDetector(table.encoding), dict[int, None]()
    known = 0
    for row in table.rows:
        key, before = row.cells["id"].strip(), fingerprints_in(row.cells.get("version", ""))
        chart_key, line = lines.get(key) or lines.get(key.lower()) or ("", None)
        known += line is not None
        edited = _edited_cells(row, before)
        if row.fault:
            skipped[row.number] = row.fault
        elif line:
            for change in _changes(row, line, edited, before):
                if _is_only_garbled(change, row, before, detector):
                    garbled[row.number] = None
                elif cause := _objection(change):
                    skipped[row.number] = cause
                else:
                    checked = replace(_with_warning(change, names[chart_key]), chart_key=chart_key)
                    changes.setdefault((chart_key, line.id, change.column), []).append(checked)
        elif any(edited.values()):
            skipped[row.number] = (
                f'The chart has no line with the id "{key[:40]}". Was it deleted?'
                if key
                else "It has no id. New lines are added in the chart."
            )
    agreed = []
    for competing in changes.values():
        if len({change.new for change in competing}) == 1:
            agreed.append(_with_doubt(min(competing, key=lambda change: not change.safe), detector))
        else:
            rows = " and ".join(str(change.row) for change in competing[:5])
            skipped |= {
                change.row: f"Rows {rows} change the same line in different ways." for change in competing
            }
    notices = list(table.notices)
    if garbled:
        rows = ", ".join(map(str, list(garbled)[:10])) + ", …" * (len(garbled) > 10)
        notices.append(
            f"In {counted(len(garbled), 'row')} ({rows}), letters differ only by the file's encoding. "
            "The chart keeps its own."
        )
    if table.rows and not known:
        kind = "project" if all(each.qualified for each in charts) else "chart"
        cause = f"No row of this sheet is a line of this {kind}. Is it another chart's?"
        skipped = {table.rows[0].number: cause}
    return Review(tuple(agreed), tuple(sorted(skipped.items())), tuple(notices))


def _edited_cells(row: TableRow, before: Mapping[str, str]) -> dict[str, str]:
    """The cells that are not as they were written, by column."""
    edited = {}
    for column, field in FIELDS.items():
        if (cell := row.cells.get(column)) is not None:
            forms = {cell, unicodedata.normalize("NFC", cell)}
            if guarded(cell) != cell:
                # Reading takes off an apostrophe here, even one that was the line's own.
                forms.add(f"'{cell}")
            if all(fingerprint(field, form) != before.get(field) for form in forms):
                edited[column] = normalise_cell(field, cell)
    return edited


def _changes(
    row: TableRow, line: DialogueLine, edited: Mapping[str, str], before: Mapping[str, str]
) -> Iterator[SheetChange]:
    for column, text in edited.items():
        field = FIELDS[column]
        if text != normalise_cell(field, now := line.field(field)):
            conflict = bool(before) and fingerprint(field, now) != before[field]
            yield SheetChange(row.number, line, column, text, conflict, doubt="" if before else _UNVERSIONED)


def _is_only_garbled(
    change: SheetChange, row: TableRow, before: Mapping[str, str], detector: GarblingDetector
) -> bool:
    field = FIELDS[change.column]
    written = before.get(field) or fingerprint(field, change.old)
    original = None if change.conflict else change.old
    # Tidying could drop a misread byte that looks like a space.
    cell = row.cells[change.column].strip(" \t\r\n")
    # Damage can also hide a guarding apostrophe from the reader.
    return any(
        detector.is_untouched(form, original, lambda text: fingerprint(field, text) == written)
        for form in dict.fromkeys([cell, cell.removeprefix("'")])
    )


def _with_doubt(change: SheetChange, detector: GarblingDetector) -> SheetChange:
    doubt = detector.doubt(change.old, change.new) or change.doubt
    if change.new[:1] == "'" != change.old[:1] and guarded(change.old) != change.old:
        doubt = doubt or "Its first apostrophe may be the one that kept the old text from being a formula."
    if guarded(change.old) != change.old and _CONVERTED.fullmatch(change.new):
        doubt = doubt or "The spreadsheet may have turned the old text into this number, date or time."
    return replace(change, doubt=doubt)


def _objection(change: SheetChange) -> str:
    if _SPREADSHEET_ERROR.fullmatch(change.new):
        return f"Its {change.column} is the spreadsheet's error {change.new}. Retype it after an apostrophe."
    if change.column == "text" and not change.new:
        return "Its text is empty. Lines are deleted in the chart."
    if change.column == "speaker" and change.line.kind == "choice":
        return "It is a choice, which has no speaker."
    if change.column != "text" and change.line.kind == "reason":
        return f"It is a lock's reason, which has no {change.column} of its own."
    return ""


def _with_warning(change: SheetChange, names: Names) -> SheetChange:
    warning = ""
    if change.column == "text" or (change.column == "speaker" and is_speaker_value(change.new)):
        warning = error_in(change.new, change.line, names)
    elif change.column == "speaker" and change.new and change.new not in names.speakers:
        warning = f"{change.new} is not in the cast yet, and will be added."
    return replace(change, warning=warning)


def error_in(words: str, line: DialogueLine, names: Names) -> str:
    """The first thing that would be wrong with these words in this line's place, such as a stray brace."""
    check_words(words, names.scope(names.chart.find(line.element)), checked := CheckResult())
    return checked.diagnostics[0].message if checked.diagnostics else ""


def take_changes(chart: Chart, shared: Chart, changes: Iterable[SheetChange]) -> Chart:
    """A speaker who is new is added to the cast."""
    fields: dict[str, dict[str, str]] = {}
    recast: dict[str, str] = {}
    for change in changes:
        fields.setdefault(change.line.id, {})[FIELDS[change.column]] = change.new
        if change.column == "speaker":
            recast[change.new] = change.line.element
    chart = revise(chart, fields)
    for element in filter(None, map(chart.find, recast.values())):
        chart = declare_new_names(chart, element, shared)
    return chart


def rewordings(charts: Sequence[SheetChart], changes: Sequence[SheetChange]) -> dict[str, Rewording]:
    """What taking the changes does to each chart that has any, by its key."""
    return {
        chart.key: Rewording.between(chart, take_changes(chart, shared, own))
        for chart, shared, _ in charts
        if (own := [each for each in changes if each.chart_key == chart.key])
    }
