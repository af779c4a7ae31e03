"""Finds words, or the uses of one name, and highlights the results on the canvas."""

from collections.abc import Iterable
from itertools import islice

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QTreeWidgetItem, QVBoxLayout, QWidget

from editor.assist.search import SearchHit, search
from editor.core.debounce import Debouncer
from editor.core.document import Mark
from editor.core.theme import SPACE
from editor.shell.window import MainWindow
from editor.widgets.controls import side_by_side
from editor.widgets.kinds import element_icon
from editor.widgets.messages import plain_label
from editor.widgets.rows import KEY, Rows
from model.chart import State, Sticky, Transition
from model.chart.titles import one_line, place_of
from model.script.references import find_named, lines_in, uses_of

_MAX_RESULTS = 500
_PROMPT = "Search names, dialogue, scripts and notes"


class SearchPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        self._uses_of = ""
        self._hits: list[SearchHit] = []
        self.field = QLineEdit(placeholderText=_PROMPT, clearButtonEnabled=True)
        self.field.setAccessibleName("Search")
        self.field.textEdited.connect(self._on_text_edited)
        self.field.returnPressed.connect(self._go_to_next)
        self.count = plain_label(role="muted")
        self.rows = Rows("Results", with_details=True)
        self.rows.currentItemChanged.connect(self._go_to)
        self.rows.itemClicked.connect(self._go_to)
        self.rows.itemActivated.connect(self._open_scene)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(SPACE, SPACE // 2, SPACE, 0)
        layout.setSpacing(SPACE // 2)
        layout.addWidget(side_by_side(self.field, self.count))
        layout.addWidget(self.rows)
        self._debouncer = Debouncer(self, 120, self._find)
        self._workspace.chart_changed.connect(self._debouncer.request)

    def start_typing(self) -> None:
        self.field.setFocus()
        self.field.selectAll()

    def show_uses(self, key: str) -> None:
        self._uses_of = key
        self.field.clear()
        self._debouncer.run_now()

    def _on_text_edited(self) -> None:
        self._uses_of = ""
        self._debouncer.request()

    def _find(self) -> None:
        if not self.isVisible():
            return
        chart = self._workspace.chart
        named = find_named(chart, self._uses_of)
        hits: Iterable[SearchHit] = search(chart, self.field.text())
        if named:
            uses = {(x.element.id, x.slot, x.use.span.line): x for x in uses_of(chart, named.id)}
            hits = (SearchHit(each.element, each.slot, each.line) for each in uses.values())
        found = list(islice(hits, _MAX_RESULTS + 1))
        self._hits = found
        self.rows.blockSignals(True)
        self.rows.clear()
        for element, slot, line in found[:_MAX_RESULTS]:
            place = type(element).__name__.lower() if slot == "name" else place_of(chart, element, slot)
            item = self.rows.add_row(None, one_line(line, 90), place, element.id)
            item.setIcon(0, element_icon(chart, element))
        self.rows.blockSignals(False)
        self.field.setPlaceholderText(
            f"Uses of {one_line(named.name, 40)}. Type to search instead" if named else _PROMPT
        )
        self.count.setText(
            ""
            if not found
            else f"{len(found)} found"
            if len(found) <= _MAX_RESULTS
            else f"The first {_MAX_RESULTS}"
        )
        self.rows.say_when_empty(
            "No script uses it." if named else "Nothing found." if self.field.text() else ""
        )
        self._highlight(found)

    def _highlight(self, hits: list[SearchHit]) -> None:
        for document in self._workspace.documents:
            current = hits if document is self._workspace.document else []
            document.set_marks("search", {hit.element.id: Mark("found") for hit in current})

    def _go_to_next(self) -> None:
        self._debouncer.flush()
        if count := self.rows.topLevelItemCount():
            self.rows.setCurrentIndex(
                self.rows.model().index((self.rows.currentIndex().row() + 1) % count, 0)
            )

    def _go_to(self, item: QTreeWidgetItem | None) -> None:
        document = self._workspace.document
        if element := item and document.chart.find(item.data(0, KEY)):
            drawn = isinstance(element, State | Transition | Sticky)
            if drawn:
                document.reveal(element.id)
            else:
                document.select([element.id])

    def _open_scene(self, item: QTreeWidgetItem) -> None:
        row = self.rows.indexOfTopLevelItem(item)
        element, slot, line = hit = self._hits[row]
        if slot == "scene":
            alike = [number for number, text in enumerate(lines_in(element, slot)) if text == line]
            start = len(line) - len(line.lstrip())
            self._workspace.writing.select(element.id, slot, alike[self._hits[:row].count(hit)], start, start)

    def showEvent(self, event: QShowEvent) -> None:
        self._debouncer.request()

    def hideEvent(self, event: QHideEvent) -> None:
        self._highlight([])
