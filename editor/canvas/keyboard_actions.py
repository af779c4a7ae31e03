"""Keyboard navigation, nudging and state picking on the canvas."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent

from editor.canvas.gestures.pick_state import PickStateGesture
from editor.canvas.mouse_actions import MouseActions
from editor.canvas.pointer import DIRECTIONS, PointerController
from editor.canvas.scene.hit_testing import nearest_in_direction, title_point
from editor.canvas.view import CanvasView
from model.chart import Chart
from model.edits import arrange, transitions
from model.geometry.shapes import Point

Modifier, Key = Qt.KeyboardModifier, Qt.Key
_PICK_HINT = "Click it, or use the arrow keys and Enter."


class KeyboardActions(QObject):
    def __init__(self, view: CanvasView, pointer: PointerController, mouse_actions: MouseActions) -> None:
        super().__init__(view)
        self._view, self._pointer, self._mouse_actions = view, pointer, mouse_actions
        view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or self._pointer.gesture:
            return False
        view, key, modifiers = self._view, event.key(), event.modifiers() & ~Modifier.KeypadModifier
        boxes = [each for each in view.selected_ids if view.scene.is_movable(each)]
        if key in DIRECTIONS and (modifiers & Modifier.AltModifier or not boxes):
            self._select_neighbour(DIRECTIONS[key], extend=bool(modifiers & Modifier.ShiftModifier))
        elif key in DIRECTIONS:
            self._nudge(boxes, DIRECTIONS[key], arrange.GRID if modifiers & Modifier.ShiftModifier else 1)
        elif key == Key.Key_Escape and view.document.selection:
            view.document.select(())
        elif key == Key.Key_Escape:
            view.go_out()
        else:
            return False
        return True

    def _select_neighbour(self, direction: Point, extend: bool) -> None:
        view, selection = self._view, self._view.document.selection
        bounds = view.scene.bounds_of(selection[-1:])
        start = title_point(bounds) if bounds else view.visible_area.centre
        if key := nearest_in_direction(view.scene, start, direction if bounds else (0, 0), selection):
            view.document.select([*selection, key] if extend else [key])
            view.bring_into_view(view.scene.drawing.rects[key])

    def _nudge(self, ids: list[str], direction: Point, length: int) -> None:
        def edit(chart: Chart) -> Chart:
            return arrange.grow_parents(
                arrange.move(chart, ids, direction[0] * length, direction[1] * length), ids
            )

        self._view.apply_edit("Nudge", edit, run="nudge " + " ".join(ids))

    def select_next_transition(self, key: str) -> None:
        """Cycles the selection through a state and its outgoing transitions."""
        chart = self._view.document.chart
        state = chart.transitions[key].source if key in chart.transitions else key
        cycle = [state, *chart.tree.outgoing(state)]
        self._view.document.reveal(cycle[(cycle.index(key) + 1) % len(cycle)])

    def connect_state(self, source: str) -> None:
        hint = f"Which state does the arrow go to? {_PICK_HINT}"
        self._pointer.begin(self._mouse_actions.connect_gesture(source, self._start_of(source), hint))

    def retarget(self, key: str, forking: bool = False) -> None:
        view, transition = self._view, self._view.document.chart.transitions[key]

        def on_pick(state: str) -> None:
            targets = [*transition.targets, state] if forking else [state]
            view.apply_edit(
                "Reconnect Arrow", lambda chart: transitions.reconnect(chart, key, targets=targets)
            )

        hint = f"Which state does it {'also ' if forking else ''}go to? {_PICK_HINT}"
        self._pointer.begin(PickStateGesture(view, self._start_of(transition.source), on_pick, hint=hint))

    def move_into(self, ids: list[str]) -> None:
        view = self._view

        def on_pick(parent: str) -> None:
            view.apply_edit("Nest", lambda chart: arrange.move_into(chart, ids, parent))

        self._pointer.begin(
            PickStateGesture(view, self._start_of(ids[0]), on_pick, hint=f"Into which state? {_PICK_HINT}")
        )

    def _start_of(self, key: str) -> Point:
        view = self._view
        return title_point(
            view.scene.bounds_of([view.scene.visible_ancestor(key) or ""]) or view.visible_area
        )
