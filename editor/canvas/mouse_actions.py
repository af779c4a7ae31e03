"""Maps a press, click or double-click to an action, according to the element or handle under it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from editor.canvas.element_factory import ElementFactory
from editor.canvas.gestures.bend import BendGesture, SlideLabelGesture
from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.gestures.move import MoveGesture
from editor.canvas.gestures.pick_state import PickStateGesture
from editor.canvas.gestures.resize import ResizeGesture
from editor.canvas.gestures.rubber_band import RubberBandGesture
from editor.canvas.handles import Handle, point_on
from editor.canvas.inline_editor import InlineEditor
from editor.canvas.scene.hit_testing import HitResult
from editor.canvas.view import CanvasView
from model.edits import arrange, states, transitions
from model.geometry.cards import ROW_HEIGHT, ROWS_TOP, TITLE_HEIGHT
from model.geometry.shapes import Point

_EXTEND_SELECTION = Modifier.ShiftModifier | Modifier.ControlModifier


class PressActions(NamedTuple):
    """The gesture to start if the pointer moves, and the action to run if it is released in place."""

    drag: Callable[[], Gesture] | None = None
    click: Callable[[], object] | None = None


class MouseActions:
    def __init__(
        self,
        view: CanvasView,
        factory: ElementFactory,
        editor: InlineEditor,
        clicked: Callable[[str], object],
    ) -> None:
        self._view, self._factory, self._editor, self._clicked = view, factory, editor, clicked

    def on_handle(self, handle: Handle, point: Point, modifiers: Modifier) -> PressActions:
        view, key = self._view, handle.id
        if handle.kind == "resize":
            return PressActions(partial(ResizeGesture, view, key, handle.side, point))
        if handle.kind == "waypoint":
            return PressActions(partial(BendGesture, view, key, point, handle.number))
        if handle.kind == "connect":
            start = point_on(view.scene.drawing.rects[key], handle.side)
            return PressActions(
                partial(self.connect_gesture, key, start),
                partial(self._factory.add_next_state, key, handle.side),
            )
        lines = view.scene.drawing.routes[key].lines
        fixed = lines[-1][-1] if handle.kind == "source" else lines[0][0]
        forking = bool(modifiers & Modifier.ShiftModifier)
        return PressActions(partial(PickStateGesture, view, fixed, partial(self._reconnect, handle, forking)))

    def connect_gesture(self, source: str, start: Point, hint: str = "") -> PickStateGesture:
        return PickStateGesture(
            self._view,
            start,
            lambda target: self._factory.add_transition(source, [target]),
            lambda at: self._factory.add_next_state(source, at=at),
            source,
            hint,
        )

    def _reconnect(self, handle: Handle, forking: bool, state: str) -> None:
        targets = list(self._view.document.chart.transitions[handle.id].targets)
        if handle.kind == "target":
            targets[handle.number : handle.number + 1] = (
                [targets[handle.number], state] if forking else [state]
            )
        source = state if handle.kind == "source" else None
        self._view.apply_edit(
            "Reconnect Arrow", lambda chart: transitions.reconnect(chart, handle.id, source, targets)
        )

    def on_element(self, hit: HitResult, point: Point, modifiers: Modifier) -> PressActions:
        view, document, (key, part) = self._view, self._view.document, hit
        extend, selected = bool(modifiers & _EXTEND_SELECTION), key in document.selection
        rubber_band = partial(RubberBandGesture, view, point, extend)
        if part == "nothing":
            return PressActions(rubber_band, None if extend else partial(document.select, ()))
        if view.scene.is_jump(key):
            return PressActions(rubber_band, partial(view.workspace.writing.open_line, key))
        if part == "fold":
            return PressActions(partial(MoveGesture, view, key, point), partial(self._toggle_collapsed, key))
        if part == "start":
            return PressActions(
                partial(
                    PickStateGesture, view, point, self._set_initial, hint="Drop it on the state to start in"
                )
            )

        def click() -> None:
            if extend:
                others = [each for each in document.selection if each != key]
                document.select(others if selected else [*others, key])
            else:
                document.select([key])
                self._clicked(key)

        if part == "body" and not (selected and view.scene.is_movable(key)):
            return PressActions(rubber_band, click)
        if not selected:
            document.select([*document.selection, key] if extend else [key])
        return PressActions(self._drag_gesture(hit, point), click)

    def _drag_gesture(self, hit: HitResult, point: Point) -> Callable[[], Gesture] | None:
        view, scene, key = self._view, self._view.scene, hit.id
        if not (route := scene.drawing.routes.get(key)):
            return partial(MoveGesture, view, key, point) if scene.is_movable(key) else None
        transition = scene.shown.transitions[key]
        if not route.lines or scene.drawing.is_in_card(key):
            return (
                partial(MoveGesture, view, transition.source, point)
                if scene.is_movable(transition.source)
                else None
            )
        if route.tags or not all(
            end == scene.visible_ancestor(end) and scene.is_movable(end)
            for end in (transition.source, *transition.targets)
        ):
            return None
        return partial(SlideLabelGesture if hit.part == "label" else BendGesture, view, key, point)

    def _toggle_collapsed(self, key: str) -> None:
        collapse = not arrange.is_collapsed(self._view.scene.chart, key)
        self._view.apply_edit(
            "Collapse" if collapse else "Expand", lambda c: arrange.set_collapsed(c, [key], collapse)
        )

    def _set_initial(self, key: str) -> None:
        self._view.apply_edit("Start Here", lambda chart: states.set_initial(chart, key))

    def double_click_handle(self, handle: Handle) -> None:
        view, key = self._view, handle.id
        if handle.kind == "waypoint":
            points = view.document.chart.bends[key].points
            rest = points[: handle.number] + points[handle.number + 1 :]
            view.apply_edit("Remove Bend", lambda chart: transitions.adjust(chart, key, points=rest))
        elif handle.kind == "resize":
            view.apply_edit("Shrink to Fit", lambda chart: arrange.shrink_to_fit(chart, [key]))

    def double_click_element(self, hit: HitResult, point: Point) -> None:
        view, scene, (key, part) = self._view, self._view.scene, hit
        state = view.document.chart.states.get(key)
        if part in ("nothing", "body"):
            self._factory.add_state(at=point)
        elif part in ("fold", "start") or scene.is_jump(key):
            return
        elif not state:
            self._editor.begin(key)
        elif scene.is_outside(key):
            view.reveal(key)
        elif state.kind == "scene":
            number = (point[1] - scene.drawing.rects[key].top - ROWS_TOP) // ROW_HEIGHT
            rows = dict(enumerate(scene.drawing.cards[key].rows))
            view.workspace.writing.open(key, rows[int(number)].line if number in rows else "")
        elif state.link or (scene.tree.children(key) and not scene.is_expanded(key)):
            view.open_state(key)
        else:
            card, down = scene.drawing.cards[key], point[1] - scene.drawing.rects[key].top
            if down > card.text_size[1] + ROW_HEIGHT and states.can_hold(state):
                self._factory.add_child(key, at=point)
            else:
                self._editor.begin(key, "enter" if down > TITLE_HEIGHT and state.enter else "")
