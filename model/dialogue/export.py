"""Exports a writer's sheet to a path that may hold an earlier one, without losing the writer's work."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from model.chart import Chart
from model.dialogue.review import review_charts
from model.dialogue.sheet import COLUMNS, SheetChart, fingerprints_in, sheet_bytes, sheet_rows
from model.errors import InputError
from model.storage.files import read_bytes, write_atomically
from model.storage.spreadsheets.columns import Cells
from model.storage.spreadsheets.encodings import CODE_PAGES
from model.storage.spreadsheets.table import read_table
from model.storage.spreadsheets.writing import back_up

_DELETED = "No longer in the chart"


@dataclass(frozen=True, slots=True)
class SheetExport:
    lines: int
    backup: Path | None = None
    """Where the earlier file was copied, if it held anything that the new one may lack."""


def export_sheet(chart: Chart, shared: Chart, path: Path, force: bool = False) -> SheetExport:
    return export_charts([SheetChart(chart, shared)], path, force)


def export_charts(charts: Sequence[SheetChart], path: Path, force: bool = False) -> SheetExport:
    """Updates an earlier sheet in place. What that would lose is refused, or with `force` kept in a copy."""
    rows = [row for each in charts for row in sheet_rows(each.chart, each.qualified)]
    data, obstacle, guessed = sheet_bytes(rows, path), "", False
    if not (path.exists() and (earlier := read_bytes(path))):
        write_atomically(path, data)
        return SheetExport(len(rows))
    try:
        table = read_table(earlier, path, COLUMNS)
    except InputError:
        obstacle = "exists, and is not a writer's sheet;"
    else:
        review = review_charts(charts, table)
        if review.changes or review.skipped:
            obstacle = f"holds work that is not in the chart ({review.summary}); import it first,"
        try:
            updated = _updated(earlier, path, rows)
        except InputError as error:
            obstacle = obstacle or f"{error.cause};"
        else:
            # A wrong guess at the code page would garble the writer's own columns for good.
            data, guessed = updated or data, bool(updated) and table.encoding in CODE_PAGES
    if obstacle and not force:
        raise InputError(f"{obstacle} choose another name, or add --force to keep it as a copy", path)
    backup = back_up(earlier, path) if obstacle or guessed else None
    write_atomically(path, data)
    return SheetExport(len(rows), backup)


def _updated(earlier: bytes, path: Path, rows: Sequence[Sequence[str]]) -> bytes | None:
    from model.storage.spreadsheets.updating import updated_csv, updated_xlsx

    plan, workbook = partial(_cell_updates, rows), earlier.startswith(b"PK\x03\x04")
    if workbook != (path.suffix.lower() == ".xlsx"):
        raise InputError("is not in the format that its name says")
    return (
        updated_xlsx(earlier, COLUMNS, plan, "version") if workbook else updated_csv(earlier, COLUMNS, plan)
    )


def _cell_updates(rows: Sequence[Sequence[str]], found: Sequence[Cells]) -> dict[tuple[int, int], str]:
    """No row moves, so the writer's cells, formulas and colours stay with their lines. New lines go last."""
    (header_number, header), *body = found
    places = {name: index for index, name in enumerate(COLUMNS.names(header)) if name}
    updates: dict[tuple[int, int], str] = {}
    free_columns = count(max(len(cells) for _, cells in found))
    for name in COLUMNS.headings:
        if name not in places:
            places[name] = next(free_columns)
            updates[header_number, places[name]] = name
    by_id = {row[0]: row for row in rows}
    placed: list[tuple[int, str]] = []
    for number, cells in body:
        own = {name: cells[index].strip() for name, index in places.items() if index < len(cells)}
        key = own.get("id", "")
        if known := next((each for each in (key, key.lower()) if each in by_id), None):
            placed.append((number, known))
        elif fingerprints_in(own.get("version", "")):
            updates[number, places["context"]] = _DELETED
    present = {key for _, key in placed}
    placed += enumerate((key for key in by_id if key not in present), found[-1][0] + 1)
    for number, key in placed:
        for name, text in zip(COLUMNS.headings, by_id[key], strict=True):
            updates[number, places[name]] = text
    return updates
