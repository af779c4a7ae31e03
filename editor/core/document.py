"""One open chart: its current value, its undo stack and what is selected in it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from model.chart import Chart, ScriptLine
from model.chart.diff import is_same, links_differ
from model.project.context import NO_CONTEXT, ChartContext
from model.project.loader import load_context
from model.storage.library import Library

UNDO_STEPS = 1000

MarkKind = Literal[
    "active", "taken", "enabled", "cooling", "error", "warning", "info", "breakpoint",
    "covered", "uncovered", "used", "unused", "added", "changed", "removed", "found",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Mark:
    """Something that the canvas shows on an element without it being part of the chart."""

    kind: MarkKind
    text: str = ""
    """Plain text: a timer's countdown, or the tooltip of a badge."""
    strength: float = 0
    """For `used`: how deep the tint is, from 0 to 1."""
    figure: str = ""
    """For `used`: a few characters to show on the element, such as a count."""


class Document(QObject):
    changed = Signal(object, object)
    """The old chart and the new one, after every edit, undo and redo."""
    selection_changed = Signal()
    marks_changed = Signal(object)
    """The ids whose marks are different now."""
    reveal_requested = Signal(str)
    path_changed = Signal()
    context_changed = Signal()
    """The project, a linked chart or a translation has changed, and `context` is a new object."""
    history_changed = Signal()
    edit_refused = Signal(str)

    def __init__(
        self, chart: Chart, path: Path | None, library: Callable[[], Library], parent: QObject
    ) -> None:
        super().__init__(parent)
        self.chart, self.path = chart, path
        self._library = library
        self.context = self._load_context()
        """Its project's declarations and the charts that it links. Kept up to date while it is current."""
        self.path_changed.connect(self.refresh_context)
        self.label = ""
        """What to call a chart that has no file."""
        self.locked = ""
        """If not empty, why this chart cannot be edited."""
        self.selection: tuple[str, ...] = ()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(UNDO_STEPS)
        self.undo_stack.indexChanged.connect(self.history_changed)
        self.undo_stack.cleanChanged.connect(self.history_changed)
        self.cut_lines: dict[str, ScriptLine] = {}
        """For `model.edits.scripts`: what lets a line keep its id when it is pasted into another script."""
        self._key_override: str | None = None
        self._marks: dict[str, Mapping[str, Mark]] = {}

    @property
    def modified(self) -> bool:
        """Steps that do not change the chart, such as a translation, do not count."""
        stack = self.undo_stack
        first, last = sorted((stack.cleanIndex(), stack.index()))
        return first < 0 or any(isinstance(stack.command(each), _EditCommand) for each in range(first, last))

    def edit(self, title: str, chart: Chart, *, select: Iterable[str] | None = None, run: str = "") -> None:
        """Makes `chart` current as one undo step. Consecutive edits with the same `run` join into one."""
        if not is_same(chart, self.chart):
            if self.locked:
                self.edit_refused.emit(self.locked)
                return
            self.undo_stack.push(_EditCommand(self, title, chart, run))
        if select is not None:
            self.select(select)

    def rekey(self, key: str) -> None:
        """Gives the chart a new key that undo and redo do not revert."""
        self._key_override = key
        self.show(self.chart.but(key=key))

    def rewrite_history(self, rewrite: Callable[[Chart], Chart]) -> None:
        """Applies a change to every chart in the undo history, so that undo and redo do not revert it."""
        for index in range(self.undo_stack.count()):
            if isinstance(step := self.undo_stack.command(index), _EditCommand):
                step.rewrites.append(rewrite)

    def restore(self, chart: Chart) -> None:
        self.show(chart if self._key_override in (None, chart.key) else chart.but(key=self._key_override))

    def show(self, chart: Chart) -> None:
        """Makes `chart` current with no undo step."""
        old, self.chart = self.chart, chart
        if links_differ(old, chart):
            self.context = self._load_context()
        selected, self.selection = self.selection, tuple(filter(chart.find, self.selection))
        self.changed.emit(old, chart)
        if selected != self.selection:
            self.selection_changed.emit()

    def refresh_context(self, force: bool = False) -> None:
        """Loads the context again. `force` announces it even if unchanged, as after writing a translation."""
        context = self._load_context()
        if force or not context.is_same(self.context):
            self.context = context
            self.context_changed.emit()

    def _load_context(self) -> ChartContext:
        return load_context(self.chart, self.path, self._library()) if self.path else NO_CONTEXT

    def select(self, ids: Iterable[str]) -> None:
        selection = tuple(filter(self.chart.find, dict.fromkeys(ids)))
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def reveal(self, element: str) -> None:
        """Selects an element and brings it into view."""
        self.select([element])
        self.reveal_requested.emit(element)

    def set_marks(self, layer: str, marks: Mapping[str, Mark]) -> None:
        """Replaces one feature's marks, such as the simulator's or the checks'."""
        old, self._marks[layer] = self._marks.get(layer, {}), marks
        if different := {key for key in old.keys() | marks.keys() if old.get(key) != marks.get(key)}:
            self.marks_changed.emit(different)

    def marks_of(self, element: str) -> list[Mark]:
        return [layer[element] for layer in self._marks.values() if element in layer]


class _EditCommand(QUndoCommand):
    """Charts are values, so this one command serves every edit."""

    def __init__(self, document: Document, title: str, after: Chart, run: str) -> None:
        super().__init__(title)
        self.document, self.before, self.after, self.run = document, document.chart, after, run
        self.rewrites: list[Callable[[Chart], Chart]] = []
        """Applied to `before` and `after` lazily, since most steps are never undone."""

    def _apply_rewrites(self) -> None:
        while self.rewrites:
            rewrite = self.rewrites.pop(0)
            self.before, self.after = rewrite(self.before), rewrite(self.after)

    def id(self) -> int:
        return 1 if self.run else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _EditCommand) and other.run == self.run):
            return False
        self._apply_rewrites()
        self.after = other.after
        self.setObsolete(is_same(self.before, self.after))
        return True

    def redo(self) -> None:
        self._apply_rewrites()
        self.document.restore(self.after)

    def undo(self) -> None:
        self._apply_rewrites()
        self.document.restore(self.before)
