"""Opens and closes the writing view, which is built when it is first needed."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QSplitter

from editor.canvas.view import CanvasView
from editor.core.document import Document
from editor.core.writing import ScriptPlace
from editor.shell.window import MainWindow
from editor.writing.scene_editor.slots import writable_slots
from model.chart import State, scripts_of
from model.edits.scripts import find_line

if TYPE_CHECKING:
    from editor.writing.scene_editor.view import WritingView

BESIDE_CANVAS = "Write Beside the Canvas"


class WritingController(QObject):
    """Each chart remembers which of its scripts is open, and where the cursor was in each."""

    built = Signal()
    open_changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._workspace, self._canvas = window, window.workspace, window.part(CanvasView)
        self._view: WritingView | None = None
        self._open: dict[Document, ScriptPlace] = {}
        self._cursors: dict[Document, dict[tuple[str, str], tuple[int, int]]] = {}
        self._splitter = QSplitter(childrenCollapsible=False)
        window.centre.insertWidget(window.centre.indexOf(self._canvas), self._splitter, 1)
        self._splitter.addWidget(self._canvas)
        link = self._workspace.writing
        link.open_requested.connect(self.open)
        link.current_line_changed.connect(self._follow_simulation)
        link.cursor = self._cursor
        self._workspace.switched.connect(self._follow_switch)
        self._workspace.selection_changed.connect(self._follow_selection)
        self._workspace.opened.connect(self._watch)
        self._workspace.closed.connect(self._forget)
        window.canvas_focus_requested.connect(self._uncover_canvas)
        for document in self._workspace.documents:
            self._watch(document)

    @property
    def is_open(self) -> bool:
        return self._view is not None and not self._view.isHidden()

    @property
    def view(self) -> WritingView:
        if self._view is None:
            from editor.writing.scene_editor.view import WritingView

            self._view = view = WritingView(self._workspace, self._window.commands[BESIDE_CANVAS])
            self._splitter.addWidget(view)
            view.hide()
            view.close_requested.connect(self.close)
            view.slot_chosen.connect(lambda slot: self.open(ScriptPlace(view.editor.binding.key, slot)))
            view.editor.binding.element_deleted.connect(self.close)
            view.editor.binding.refused.connect(self._window.tell)
            self.built.emit()
        return self._view

    def open(self, place: ScriptPlace) -> None:
        self._workspace.finish_typing.emit()
        if not self._show(place):
            return
        editor = self.view.editor
        number = editor.buffer.number_of(place.line)
        if number is None:
            number = place.number
        if number is not None:
            editor.go_to(min(max(number, 0), len(editor.lines) - 1), *place.columns or ())
        self._workspace.document.select([editor.binding.key])
        editor.setFocus()

    def open_likeliest(self) -> bool:
        """Opens the selected scene, or else the one last written in, or the first. False if there is none."""
        document = self._workspace.document
        if self.is_open:
            self.view.setFocus()
            return True
        written = (key for key, _ in reversed(self._cursors.get(document, {})))
        for key in (*document.selection, *written, *document.chart.states):
            if (state := document.chart.states.get(key)) and state.kind == "scene":
                self.open(ScriptPlace(key))
                # A run that starts beside it must not turn to another scene.
                self.view.editor.is_being_typed_in = True
                return True
        return False

    def close(self) -> None:
        self._open.pop(self._workspace.document, None)
        self._hide()

    def arrange(self) -> None:
        """Shows the canvas unless the view is open alone."""
        is_beside = self._window.commands[BESIDE_CANVAS].isChecked()
        was_split = self.is_open and not self._canvas.isHidden() and all(self._splitter.sizes())
        self._canvas.setVisible(is_beside or not self.is_open)
        if self.is_open and is_beside and not was_split:
            width = self._splitter.width()
            self._splitter.setSizes([width * 2 // 5, width * 3 // 5])
            self._canvas.reveal(self.view.editor.binding.key)

    def _show(self, place: ScriptPlace) -> bool:
        document = self._workspace.document
        if self.is_open:
            self.view.editor.binding.finish()
        element, slot = document.chart.find(place.element), place.slot
        if place.line and not slot and (found := find_line(document.chart, place.line)):
            element, slot = found
        slot = slot or next(iter(writable_slots(element)), "")
        if element is None or slot not in scripts_of(element):
            return False
        view, binding = self.view, self.view.editor.binding
        if not self.is_open or (binding.document, binding.key, binding.slot) != (document, element.id, slot):
            self._leave_script()
            view.show_script(element, slot)
            self._open[document] = ScriptPlace(element.id, slot)
            if not self.is_open:
                view.show()
                view.setFocus()
                self.arrange()
                self.open_changed.emit()
            view.editor.go_to(*self._cursors.get(document, {}).get((element.id, slot), (0, 0)))
        return True

    def _leave_script(self) -> None:
        editor, binding = self.view.editor, self.view.editor.binding
        if binding.key and binding.document in self._workspace.documents:
            cursor = editor.line_number, len(editor.around_cursor()[0])
            cursors = self._cursors.setdefault(binding.document, {})
            # The latest comes last.
            cursors.pop((binding.key, binding.slot), None)
            cursors[binding.key, binding.slot] = cursor
        editor.completer.close()
        binding.close()

    def _hide(self) -> None:
        if self.is_open:
            self._leave_script()
            self._canvas.show()
            self._canvas.setFocus()
            self.view.hide()
            self.open_changed.emit()

    def _cursor(self) -> ScriptPlace | None:
        if not self.is_open:
            return None
        editor = self.view.editor
        editor.binding.finish()
        return editor.place_of(editor.line_number)

    def _follow_simulation(self) -> None:
        line = self._workspace.writing.current_line
        if not (line and self.is_open) or self.view.editor.is_being_typed_in:
            return
        view = self.view
        if view.editor.buffer.number_of(line) is None:
            found = find_line(self._workspace.chart, line)
            if found and found[1] == "scene":
                self._show(ScriptPlace(found[0].id, "scene"))
        if (number := view.editor.buffer.number_of(line)) is not None:
            view.scroll_to(number)

    def _follow_switch(self) -> None:
        place = self._open.get(self._workspace.document)
        if place and self._show(place):
            self.view.setFocus()
        else:
            self.close()

    def _follow_selection(self) -> None:
        """While the view is open, selecting another scene turns to it."""
        document = self._workspace.document
        selected = document.chart.find(document.selection[0]) if len(document.selection) == 1 else None
        is_scene = isinstance(selected, State) and selected.kind == "scene"
        if self.is_open and selected and is_scene and selected.id != self.view.editor.binding.key:
            self._show(ScriptPlace(selected.id))

    def _uncover_canvas(self) -> None:
        if self._canvas.isHidden():
            self.close()

    def _follow_reveal(self, document: Document, key: str) -> None:
        """Something on the canvas is to be seen, so the view gets out of its way."""
        is_drawn = any(
            key in x for x in (document.chart.states, document.chart.transitions, document.chart.stickies)
        )
        if (
            self.is_open
            and document is self._workspace.document
            and is_drawn
            and key != self.view.editor.binding.key
        ):
            self._uncover_canvas()

    def _watch(self, document: Document) -> None:
        document.reveal_requested.connect(partial(self._follow_reveal, document))
        document.marks_changed.connect(self._repaint_margin)

    def _repaint_margin(self) -> None:
        if self.is_open:
            self.view.editor.margin.update()

    def _forget(self, document: Document) -> None:
        self._open.pop(document, None)
        self._cursors.pop(document, None)
