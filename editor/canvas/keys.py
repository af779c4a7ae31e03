"""Getting about the canvas, and moving things on it, with no mouse."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from editor.canvas.gestures.pointing import Pointing
from editor.canvas.pointer import DIRECTIONS, Pointer
from editor.canvas.pressing import Pressing
from editor.canvas.scene.hits import next_to, title_point
from editor.canvas.view import CanvasView
from model.chart import Chart
from model.edits import arrange, transitions
from model.geometry.shapes import Point

Held, Key = Qt.KeyboardModifier, Qt.Key
_HOW = "Click it, or use the arrow keys and Enter."


class Keys(QObject):
    def __init__(self, view: CanvasView, pointer: Pointer, pressing: Pressing) -> None:
        super().__init__(view)
        self._view, self._pointer, self._pressing = view, pointer, pressing
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or self._pointer.gesture:
            return False
        view, key, held = self._view, event.key(), event.modifiers() & ~Held.KeypadModifier
        boxes = [each for each in view.chosen if view.scene.is_movable(each)]
        if key in DIRECTIONS and (held & Held.AltModifier or not boxes):
            self._step(DIRECTIONS[key], adding=bool(held & Held.ShiftModifier))
        elif key in DIRECTIONS:
            self._nudge(boxes, DIRECTIONS[key], arrange.GRID if held & Held.ShiftModifier else 1)
        elif key == Key.Key_Escape and view.document.selection:
            view.document.select(())
        elif key == Key.Key_Escape:
            view.go_out()
        else:
            return False
        return True

    def _step(self, direction: Point, adding: bool) -> None:
        view, selection = self._view, self._view.document.selection
        bounds = view.scene.bounds_of(selection[-1:])
        start = title_point(bounds) if bounds else view.visible_area.centre
        if key := next_to(view.scene, start, direction if bounds else (0, 0), selection):
            view.document.select([*selection, key] if adding else [key])
            view.bring_into_view(view.scene.drawing.rects[key])

    def _nudge(self, ids: list[str], direction: Point, length: int) -> None:
        def edit(chart: Chart) -> Chart:
            return arrange.grow_parents(
                arrange.move(chart, ids, direction[0] * length, direction[1] * length), ids
            )

        self._view.attempt("Nudge", edit, run="nudge " + " ".join(ids))

    def next_arrow(self, key: str) -> None:
        """From a state to each of its arrows in turn, and back to the state."""
        chart = self._view.document.chart
        state = chart.transitions[key].source if key in chart.transitions else key
        ring = [state, *chart.tree.outgoing(state)]
        self._view.document.reveal(ring[(ring.index(key) + 1) % len(ring)])

    def connect_state(self, source: str) -> None:
        hint = f"Which state does the arrow go to? {_HOW}"
        self._pointer.begin(self._pressing.connecting(source, self._start_of(source), hint))

    def retarget(self, key: str, forking: bool = False) -> None:
        view, arrow = self._view, self._view.document.chart.transitions[key]

        def point(state: str) -> None:
            targets = [*arrow.targets, state] if forking else [state]
            view.attempt("Reconnect Arrow", lambda chart: transitions.reconnect(chart, key, targets=targets))

        hint = f"Which state does it {'also ' if forking else ''}go to? {_HOW}"
        self._pointer.begin(Pointing(view, self._start_of(arrow.source), point, hint=hint))

    def move_into(self, ids: list[str]) -> None:
        view = self._view

        def point(parent: str) -> None:
            view.attempt("Nest", lambda chart: arrange.move_into(chart, ids, parent))

        self._pointer.begin(Pointing(view, self._start_of(ids[0]), point, hint=f"Into which state? {_HOW}"))

    def _start_of(self, key: str) -> Point:
        view = self._view
        return title_point(view.scene.bounds_of([view.scene.stand_in(key) or ""]) or view.visible_area)
