"""Making states, arrows and notes. Each goes straight on to typing its name, label or words."""

from collections.abc import Callable

from editor.canvas.in_place import InPlace
from editor.canvas.scene.guides import on_grid
from editor.canvas.scene.hits import parent_at
from editor.canvas.view import CanvasView
from model.chart import HISTORY_KINDS, Chart, StateKind
from model.edits import arrange, grouping, states, transitions
from model.edits.stickies import add_sticky
from model.geometry.cards import STICKY_SIZE, card_of
from model.geometry.shapes import Point, Rect

Placing = Callable[[Chart, float, float], Rect]
"""Given a chart and the size of a new box, where in its parent the box goes."""
_LABEL_ROOM = (192, 80)
"""Left for an arrow's label beside a state, and below it."""


class Making:
    def __init__(self, view: CanvasView, typing: InPlace) -> None:
        self._view, self._typing = view, typing

    def state(self, kind: StateKind = "state", at: Point | None = None) -> None:
        """At a point if one is given, else under the selected state, else in the middle of the view."""
        chart = self._view.document.chart
        beside = next((key for key in self._view.chosen if key in self._view.scene.drawing.cards), None)
        if at is None and beside and kind in HISTORY_KINDS and chart.tree.children(beside):
            self.child(beside, kind)
        elif at is None and beside:
            self._add(kind, chart.states[beside].parent, _beside(beside, (0, 1)))
        else:
            self._add(kind, *self._around(at))

    def child(self, parent: str, kind: StateKind = "state", at: Point | None = None) -> None:
        def first_free(chart: Chart, width: float, height: float) -> Rect:
            return arrange.free_spot(
                chart, parent, Rect.sized(*arrange.inner_corner(chart, parent), width, height)
            )

        if (box := self._view.document.chart.boxes.get(parent)) and box.collapsed:
            self._view.go_into(parent)
        self._add(kind, parent, _centred(parent, at) if at else first_free)

    def next_state(self, source: str, side: Point = (1, 0), at: Point | None = None) -> None:
        """A new state and an arrow to it, at a point or to one side of the source."""
        if at:
            self._add("state", *self._around(at), source=source)
        elif self._view.scene.is_movable(source):
            parent = self._view.document.chart.states[source].parent
            self._add("state", parent, _beside(source, side), source)

    def arrow(self, source: str, targets: list[str]) -> None:
        run, view = self._typing.new_run(), self._view
        if view.attempt("Add Arrow", lambda chart: transitions.connect(chart, source, targets), run):
            self._label(view.document.selection[0], run)

    def _label(self, arrow: str, run: str) -> None:
        """A history's arrow is only its default, and has nothing to say."""
        chart = self._view.document.chart
        if chart.states[chart.transitions[arrow].source].kind not in HISTORY_KINDS:
            self._typing.begin(arrow, run=run)

    def group(self, ids: list[str], kind: StateKind = "state") -> None:
        """One state is made parallel as it is. Otherwise there is a new parent to name."""
        run, view, before = self._typing.new_run(), self._view, self._view.document.chart.states
        title, edit = (
            ("Group", grouping.group) if kind == "state" else ("Make Parallel", grouping.make_parallel)
        )
        if (
            view.attempt(title, lambda chart: edit(chart, ids), run)
            and view.document.selection[0] not in before
        ):
            self._typing.begin(self._show_new(), run=run)

    def sticky(self, at: Point | None = None) -> None:
        run, (parent, placing) = self._typing.new_run(), self._around(at)

        def edit(chart: Chart) -> tuple[Chart, str]:
            chart, key = add_sticky(chart, parent, arrange.box_at(placing(chart, *STICKY_SIZE)))
            return arrange.grow_parents(chart, [key]), key

        if self._view.attempt("Add Note", edit, run):
            self._typing.begin(self._show_new(), run=run)

    def _around(self, at: Point | None) -> tuple[str | None, Placing]:
        if at:
            return (parent := parent_at(self._view.scene, at)), _centred(parent, at)
        root, middle = self._view.scene.root, self._view.visible_area.centre
        return root, _centred(root, middle, arrange.free_spot)

    def _add(self, kind: StateKind, parent: str | None, placing: Placing, source: str = "") -> None:
        run, view = self._typing.new_run(), self._view

        def edit(chart: Chart) -> tuple[Chart, str]:
            chart, key = states.add_state(chart, states.KIND_NAMES[kind], parent, kind=kind)
            card = card_of(chart, key)
            size = (288, 176) if kind == "parallel" else (card.width, card.height)
            chart = arrange.grow_parents(chart.place({key: arrange.box_at(placing(chart, *size))}), [key])
            return transitions.connect(chart, source, [key])[0] if source else chart, key

        def label() -> None:
            for arrow in view.document.chart.tree.incoming(key)[:1]:
                self._label(arrow, run)

        if view.attempt(f"Add {states.KIND_NAMES[kind]}", edit, run):
            key = self._show_new()
            if kind not in HISTORY_KINDS:
                self._typing.begin(key, run=run, then=label if source else None)

    def _show_new(self) -> str:
        [key] = self._view.document.selection
        self._view.keep_in_view([key])
        return key


def _centred(
    parent: str | None,
    at: Point,
    clear: Callable[[Chart, str | None, Rect], Rect] = arrange.nearest_free_spot,
) -> Placing:
    """`clear` moves the box off any neighbour that it would cover."""

    def placing(chart: Chart, width: float, height: float) -> Rect:
        left, top = arrange.origin_of(chart, parent)
        x, y = on_grid(at[0] - width / 2) - left, on_grid(at[1] - height / 2) - top
        return clear(chart, parent, Rect.sized(x, y, width, height))

    return placing


def _beside(key: str, side: Point) -> Placing:
    """If that spot is taken, further down; or for a spot above or below, further right."""

    def placing(chart: Chart, width: float, height: float) -> Rect:
        rect, gap = arrange.rect_of(chart, key), _LABEL_ROOM[bool(side[1])]
        x = {1: rect.right + gap, 0: rect.centre[0] - width / 2, -1: rect.left - gap - width}[int(side[0])]
        y = {1: rect.bottom + gap, 0: rect.top, -1: rect.top - gap - height}[int(side[1])]
        step = (1, 0) if side[1] else (0, 1)
        return arrange.free_spot(chart, arrange.parent_of(chart, key), Rect.sized(x, y, width, height), step)

    return placing
