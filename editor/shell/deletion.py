"""Says what a deletion will break, before it happens."""

from collections.abc import Iterable

from PySide6.QtWidgets import QWidget

from editor.shell.window import MainWindow
from editor.widgets.messages import ask
from model.chart import Chart
from model.chart.titles import kind_and_title, one_line, place_of
from model.edits.enums import typed_by
from model.edits.states import delete
from model.script.references import broken_by
from model.wording import abridged, counted, listed

_LISTED = 8


def may_delete(parent: QWidget, chart: Chart, ids: Iterable[str]) -> bool:
    """True at once if no script that stays mentions any of these. Otherwise the designer decides."""
    gone = set(ids)
    broken = broken_by(chart, gone)
    enums = [each for each in chart.enums.values() if each.id in gone]
    typed = [(enum, each) for enum in enums for each in typed_by(chart, enum) if each.id not in gone]
    if not (broken or typed):
        return True
    places = {(each.element.id, each.slot, each.use.span.line): each for each in broken}
    lines = [
        f"•  {one_line(place_of(chart, each.element, each.slot), 50)}:  {one_line(each.line, 60)}"
        for each in places.values()
    ]
    lines[:0] = (f"•  {kind_and_title(chart, each)}" for _, each in typed)
    used = [*(enum.name for enum, _ in typed), *(each.use.name for each in broken)]
    names = list(dict.fromkeys(one_line(each, 40) for each in used))
    subject = f"{names[0]} is" if len(names) == 1 else f"{listed(names)} are"
    count = counted(len(lines), "place")
    headline = f"{subject} still used in {count}, which will need mending:"
    return ask(parent, headline, "\n".join(abridged(lines, _LISTED)), "Delete anyway") is not None


def delete_selection(window: MainWindow) -> None:
    window.workspace.finish_typing.emit()
    document = window.workspace.document
    if may_delete(window, document.chart, document.selection):
        document.edit("Delete", delete(document.chart, document.selection))
