"""The preview of an import: the text as it was read, and what is wrong with it."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from editor.widgets.grid import Cell, GridModel
from editor.widgets.preview import Preview
from model.chart import Chart, script_text
from model.importers.imported import Imported, describe
from model.script.syntax.statements import UNIMPORTED
from model.storage.spreadsheets.table import Table
from model.wording import counted

_SHARES = {"Row": 1.0, "Kind": 2.0, "Speaker": 2.0, "Say": 6.0, "Action": 4.0}
_MAX_ROWS = 2_000


class ImportPreview(Preview[Imported]):
    def __init__(self, parent: QWidget, title: str, read: Callable[[str], Imported], encoded: bool) -> None:
        super().__init__(parent, title, GridModel, read, encoded)

    def present(self, outcome: Imported) -> None:
        faults = dict(outcome.faults)
        if outcome.table:
            headings, rows = _table_rows(outcome.table, faults)
        elif rows := _scene_rows(outcome.chart):
            headings = ["Scene"]
        else:
            headings, rows = _transition_rows(outcome.chart)
        self.grid.shares = [_SHARES.get(heading, 3.0) for heading in headings]
        self.model.fill(rows, headings)
        messages = [
            *(f"Row {number}: {cause}" for number, cause in outcome.faults),
            *(f"Line {each.line}: {describe(each)}" for each in outcome.leftovers),
            *map(str, outcome.errors),
            *outcome.notices,
        ]
        if len(rows) == _MAX_ROWS:
            messages.append(f"This preview stops after {_MAX_ROWS:,} rows.")
        unreadable = f"{counted(len(faults), 'row')} cannot be read. Fix the table, then try again."
        self.say(unreadable if faults else f"{outcome.summary}.", messages)
        self.go.setEnabled(not faults)


def _table_rows(table: Table, faults: dict[int, str]) -> tuple[list[str], list[list[Cell]]]:
    rows = []
    for row in table.rows[:_MAX_ROWS]:
        fault = faults.get(row.number, "")
        number = Cell(str(row.number), "error" if fault else "muted", fault)
        rows.append(
            [number, *(Cell(row.cells[name], "error" if fault else "", fault) for name in table.columns)]
        )
    return ["Row", *table.columns], rows


def _scene_rows(chart: Chart) -> list[list[Cell]]:
    scenes, rows = [each for each in chart.states.values() if each.scene], []
    for state in scenes:
        if len(scenes) > 1:
            rows.append([Cell(state.name, "muted")])
        for line in state.scene[:_MAX_ROWS]:
            rows.append([Cell(line.text.expandtabs(4), "error" if UNIMPORTED.match(line.text) else "")])
    return rows[:_MAX_ROWS]


def _transition_rows(chart: Chart) -> tuple[list[str], list[list[Cell]]]:
    rows = []
    for transition in list(chart.transitions.values())[:_MAX_ROWS]:
        texts = (
            transition.source,
            ", ".join(transition.targets),
            transition.trigger,
            transition.guard,
            script_text(transition.actions),
        )
        rows.append([Cell(text, "error" if transition.leftovers else "") for text in texts])
    return ["From", "To", "Event", "Guard", "Action"], rows
