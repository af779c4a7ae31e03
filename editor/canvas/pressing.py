"""What a press, a click and a double-click on the canvas mean, by what is under them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from editor.canvas.gestures.bending import Bending, Sliding
from editor.canvas.gestures.gesture import Gesture, Held
from editor.canvas.gestures.moving import Moving
from editor.canvas.gestures.pointing import Pointing
from editor.canvas.gestures.resizing import Resizing
from editor.canvas.gestures.selecting import Selecting
from editor.canvas.handles import Handle, point_on
from editor.canvas.in_place import InPlace
from editor.canvas.making import Making
from editor.canvas.scene.hits import Hit
from editor.canvas.view import CanvasView
from model.edits import arrange, states, transitions
from model.geometry.cards import ROW_HEIGHT, TITLE_HEIGHT
from model.geometry.shapes import Point

_ADDING = Held.ShiftModifier | Held.ControlModifier


class Press(NamedTuple):
    """What the press turns into if the pointer moves, and what it does if it is let go where it is."""

    drag: Callable[[], Gesture] | None = None
    click: Callable[[], object] | None = None


class Pressing:
    def __init__(
        self, view: CanvasView, making: Making, typing: InPlace, clicked: Callable[[str], object]
    ) -> None:
        self._view, self._making, self._typing, self._clicked = view, making, typing, clicked

    def on_handle(self, handle: Handle, point: Point, held: Held) -> Press:
        view, key = self._view, handle.id
        if handle.kind == "resize":
            return Press(partial(Resizing, view, key, handle.side, point))
        if handle.kind == "waypoint":
            return Press(partial(Bending, view, key, point, handle.number))
        if handle.kind == "connect":
            start = point_on(view.scene.drawing.rects[key], handle.side)
            return Press(
                partial(self.connecting, key, start), partial(self._making.next_state, key, handle.side)
            )
        lines = view.scene.drawing.routes[key].lines
        fixed = lines[-1][-1] if handle.kind == "source" else lines[0][0]
        forking = bool(held & Held.ShiftModifier)
        return Press(partial(Pointing, view, fixed, partial(self._reconnect, handle, forking)))

    def connecting(self, source: str, start: Point, hint: str = "") -> Pointing:
        return Pointing(
            self._view,
            start,
            lambda target: self._making.arrow(source, [target]),
            lambda at: self._making.next_state(source, at=at),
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
        self._view.attempt(
            "Reconnect Arrow", lambda chart: transitions.reconnect(chart, handle.id, source, targets)
        )

    def on_element(self, hit: Hit, point: Point, held: Held) -> Press:
        view, document, (key, part) = self._view, self._view.document, hit
        adding, selected = bool(held & _ADDING), key in document.selection
        boxing = partial(Selecting, view, point, adding)
        if part == "nothing":
            return Press(boxing, None if adding else partial(document.select, ()))
        if part == "fold":
            return Press(partial(Moving, view, key, point), partial(self._fold, key))
        if part == "start":
            return Press(
                partial(Pointing, view, point, self._start_at, hint="Drop it on the state to start in")
            )

        def click() -> None:
            if adding:
                others = [each for each in document.selection if each != key]
                document.select(others if selected else [*others, key])
            else:
                document.select([key])
                self._clicked(key)

        if part == "body" and not (selected and view.scene.is_movable(key)):
            return Press(boxing, click)
        if not selected:
            document.select([*document.selection, key] if adding else [key])
        return Press(self._drag_of(hit, point), click)

    def _drag_of(self, hit: Hit, point: Point) -> Callable[[], Gesture] | None:
        view, scene, key = self._view, self._view.scene, hit.id
        if not (route := scene.drawing.routes.get(key)):
            return partial(Moving, view, key, point) if scene.is_movable(key) else None
        arrow = scene.shown.transitions[key]
        if not route.lines:
            return partial(Moving, view, arrow.source, point) if scene.is_movable(arrow.source) else None
        if route.tags or not all(
            end == scene.stand_in(end) and scene.is_movable(end) for end in (arrow.source, *arrow.targets)
        ):
            return None
        return partial(Sliding if hit.part == "label" else Bending, view, key, point)

    def _fold(self, key: str) -> None:
        folding = self._view.scene.is_open(key)
        self._view.attempt(
            "Collapse" if folding else "Expand", lambda c: arrange.set_collapsed(c, [key], folding)
        )

    def _start_at(self, key: str) -> None:
        self._view.attempt("Start Here", lambda chart: states.set_initial(chart, key))

    def twice_on_handle(self, handle: Handle) -> None:
        view, key = self._view, handle.id
        if handle.kind == "waypoint":
            points = view.document.chart.bends[key].points
            rest = points[: handle.number] + points[handle.number + 1 :]
            view.attempt("Remove Bend", lambda chart: transitions.adjust(chart, key, points=rest))
        elif handle.kind == "resize":
            view.attempt("Shrink to Fit", lambda chart: arrange.shrink_to_fit(chart, [key]))

    def twice_on_element(self, hit: Hit, point: Point) -> None:
        view, scene, (key, part) = self._view, self._view.scene, hit
        state = view.document.chart.states.get(key)
        if part in ("nothing", "body"):
            self._making.state(at=point)
        elif part in ("fold", "start"):
            return
        elif not state:
            self._typing.begin(key)
        elif scene.is_outside(key):
            view.reveal(key)
        elif state.link or (scene.tree.children(key) and not scene.is_open(key)):
            view.open_state(key)
        else:
            card, down = scene.drawing.cards[key], point[1] - scene.drawing.rects[key].top
            if down > card.height + ROW_HEIGHT and states.can_hold(state):
                self._making.child(key, at=point)
            else:
                self._typing.begin(key, "enter" if down > TITLE_HEIGHT and state.enter else "")
