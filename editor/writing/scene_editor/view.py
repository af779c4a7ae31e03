"""The writing view: a title bar, the outline, the editor and its footer."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QTabBar, QToolButton, QVBoxLayout, QWidget

from editor.core.debounce import Debouncer
from editor.core.theme import SPACE
from editor.core.workspace import Workspace
from editor.widgets.controls import tool_button
from editor.widgets.messages import plain_label
from editor.writing.scene_editor.editor import ScriptEditor
from editor.writing.scene_editor.footer import WritingFooter
from editor.writing.scene_editor.outline import SceneOutline
from editor.writing.scene_editor.slots import writable_slots
from model.chart import Element
from model.chart.titles import title_of
from model.wording import SLOT_TITLES

_OUTLINE_WIDTH = 190
_NARROWEST_WITH_OUTLINE = 680
_SCENE_HINT = (
    'Write "Mira: Hello." for a line. Put a choice in quotes, and what follows it on the lines below.'
)


class WritingView(QWidget):
    slot_chosen = Signal(str)
    close_requested = Signal()

    def __init__(self, workspace: Workspace, beside_canvas: QAction) -> None:
        super().__init__()
        self.setAccessibleName("Writing view")
        self.editor = editor = ScriptEditor(workspace)
        self.outline, self.footer = SceneOutline(), WritingFooter(editor)
        self.outline.setFixedWidth(_OUTLINE_WIDTH)
        self.title = plain_label(role="title")
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.title.setMinimumWidth(60)
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Scripts")
        self._slots: list[str] = []
        body = QHBoxLayout()
        body.addWidget(self.outline)
        body.addWidget(editor, 1)
        whole = QVBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        whole.addLayout(self._title_bar(beside_canvas))
        whole.addLayout(body, 1)
        whole.addWidget(self.footer)
        self.setFocusProxy(editor)
        self._highlight = Debouncer(self, 100, self._highlight_section)
        self.tabs.currentChanged.connect(lambda index: self.slot_chosen.emit(self._slots[index]))
        self.outline.chosen.connect(self.go_to_line)
        editor.cursorPositionChanged.connect(self._highlight.request)
        editor.escaped.connect(self.close_requested)
        editor.checker.checked.connect(self._show_outline)
        editor.binding.chart_changed.connect(self._show_title)

    def show_script(self, element: Element, slot: str) -> None:
        editor = self.editor
        editor.binding.open(element, slot)
        editor.setPlaceholderText(_SCENE_HINT if slot == "scene" else "Speaker: words, or an action")
        editor.checker.restart()
        self._show_title()
        self._fit_outline()

    def go_to_line(self, line_id: str) -> None:
        self.editor.go_to(self.editor.buffer.number_of(line_id) or 0)
        self.editor.centerCursor()
        self.editor.setFocus()

    def scroll_to(self, number: int) -> None:
        """Brings a line into sight, and leaves the cursor where it is."""
        editor = self.editor
        editor.folding.reveal(number)
        height = editor.viewport().height()
        if all(x.blockNumber() != number or place.bottom() > height for x, place in editor.visible_blocks()):
            rows_above = height // editor.fontMetrics().lineSpacing() // 3
            editor.verticalScrollBar().setValue(editor.block(number).firstLineNumber() - rows_above)

    def _title_bar(self, beside_canvas: QAction) -> QHBoxLayout:
        split = QToolButton()
        split.setDefaultAction(beside_canvas)
        row = QHBoxLayout()
        row.setContentsMargins(SPACE // 2, 2, SPACE // 2, 2)
        row.setSpacing(SPACE // 2)
        row.addWidget(tool_button("mdi6.arrow-left", "Back to the canvas (Esc)", self.close_requested.emit))
        row.addWidget(self.title, 1)
        row.addWidget(self.tabs)
        row.addWidget(split)
        return row

    def _show_title(self) -> None:
        binding, element = self.editor.binding, self.editor.binding.element
        if element is None:
            return
        self.title.setText(title_of(binding.document.chart, element))
        slots = list(dict.fromkeys([*writable_slots(element), binding.slot]))
        self.tabs.blockSignals(True)
        if slots != self._slots:
            while self.tabs.count():
                self.tabs.removeTab(0)
            for slot in slots:
                self.tabs.addTab(SLOT_TITLES.get(slot, slot).capitalize())
            self._slots = slots
        self.tabs.setCurrentIndex(slots.index(binding.slot))
        self.tabs.blockSignals(False)

    def _show_outline(self) -> None:
        self.outline.show_entries(self.editor.checker.report.outline)
        self._highlight_section()

    def _highlight_section(self) -> None:
        above = (line.id for line in self.editor.lines[self.editor.line_number :: -1])
        self.outline.highlight(next(filter(self.outline.lists, above), ""))

    def _fit_outline(self) -> None:
        self.outline.setVisible(
            self.editor.binding.slot == "scene" and self.width() >= _NARROWEST_WITH_OUTLINE
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_outline()
