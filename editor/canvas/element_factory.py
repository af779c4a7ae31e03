"""Creates states, transitions and stickies, and opens the inline editor on each."""

from collections.abc import Callable

from editor.canvas.inline_editor import InlineEditor
from editor.canvas.scene.hit_testing import parent_at
from editor.canvas.scene.snapping import snap_to_grid
from editor.canvas.view import CanvasView
from model.chart import HISTORY_KINDS, Chart, StateKind
from model.edits import arrange, grouping, states, transitions
from model.edits.stickies import add_sticky
from model.geometry.cards import STICKY_SIZE, card_of
from model.geometry.shapes import Point, Rect

Placement = Callable[[Chart, float, float], Rect]
"""A function from a chart and a new box's width and height to its rectangle within its parent."""
_LABEL_SPACE = (192, 80)
"""The space left for a transition's label beside a state, and below it."""


class ElementFactory:
    def __init__(self, view: CanvasView, editor: InlineEditor) -> None:
        self._view, self._editor = view, editor

    def add_state(self, kind: StateKind = "state", at: Point | None = None) -> None:
        """Adds a state at a given point, or else under the selected state, or in the centre of the view."""
        chart = self._view.document.chart
        beside = next((key for key in self._view.selected_ids if key in self._view.scene.drawing.cards), None)
        if at is None and beside and kind in HISTORY_KINDS and chart.tree.children(beside):
            self.add_child(beside, kind)
        elif at is None and beside:
            self._add(kind, chart.states[beside].parent, _beside(beside, (0, 1)))
        else:
            self._add(kind, *self._placement_at(at))

    def add_child(self, parent: str, kind: StateKind = "state", at: Point | None = None) -> None:
        def first_free(chart: Chart, width: float, height: float) -> Rect:
            return arrange.free_spot(
                chart, parent, Rect.sized(*arrange.inner_corner(chart, parent), width, height)
            )

        if (box := self._view.document.chart.boxes.get(parent)) and box.collapsed:
            self._view.go_into(parent)
        self._add(kind, parent, _centred(parent, at) if at else first_free)

    def add_next_state(self, source: str, side: Point = (1, 0), at: Point | None = None) -> None:
        """Adds a state and a transition to it, at a point or to one side of the source."""
        if at:
            self._add("state", *self._placement_at(at), source=source)
        elif self._view.scene.is_movable(source):
            parent = self._view.document.chart.states[source].parent
            self._add("state", parent, _beside(source, side), source)

    def add_transition(self, source: str, targets: list[str]) -> None:
        run, view = self._editor.new_merge_key(), self._view
        if view.apply_edit("Add Arrow", lambda chart: transitions.connect(chart, source, targets), run):
            self._edit_label(view.document.selection[0], run)

    def _edit_label(self, transition: str, run: str) -> None:
        """Opens the label for editing, unless the transition is a history state's default, which has none."""
        chart = self._view.document.chart
        if chart.states[chart.transitions[transition].source].kind not in HISTORY_KINDS:
            self._editor.begin(transition, run=run)

    def group(self, ids: list[str], kind: StateKind = "state") -> None:
        """Wraps states in a new parent and edits its name. A single state is made parallel in place."""
        run, view, before = self._editor.new_merge_key(), self._view, self._view.document.chart.states
        title, edit = (
            ("Group", grouping.group) if kind == "state" else ("Make Parallel", grouping.make_parallel)
        )
        if (
            view.apply_edit(title, lambda chart: edit(chart, ids), run)
            and view.document.selection[0] not in before
        ):
            self._editor.begin(self._reveal_new(), run=run)

    def add_sticky(self, at: Point | None = None) -> None:
        run = self._editor.new_merge_key()
        parent, placement = self._placement_at(at)

        def edit(chart: Chart) -> tuple[Chart, str]:
            chart, key = add_sticky(chart, parent, arrange.box_at(placement(chart, *STICKY_SIZE)))
            return arrange.grow_parents(chart, [key]), key

        if self._view.apply_edit("Add Note", edit, run):
            self._editor.begin(self._reveal_new(), run=run)

    def _placement_at(self, at: Point | None) -> tuple[str | None, Placement]:
        if at:
            parent = parent_at(self._view.scene, at)
            return parent, _centred(parent, at)
        root, middle = self._view.scene.root, self._view.visible_area.centre
        return root, _centred(root, middle, arrange.free_spot)

    def _add(self, kind: StateKind, parent: str | None, placement: Placement, source: str = "") -> None:
        run, view = self._editor.new_merge_key(), self._view

        def edit(chart: Chart) -> tuple[Chart, str]:
            chart, key = states.add_state(chart, states.KIND_NAMES[kind], parent, kind=kind)
            card = card_of(chart, key)
            size = (288, 176) if kind == "parallel" else (card.width, card.height)
            chart = arrange.grow_parents(chart.place({key: arrange.box_at(placement(chart, *size))}), [key])
            return transitions.connect(chart, source, [key])[0] if source else chart, key

        def label() -> None:
            for transition in view.document.chart.tree.incoming(key)[:1]:
                self._edit_label(transition, run)

        if view.apply_edit(f"Add {states.KIND_NAMES[kind]}", edit, run):
            key = self._reveal_new()
            if kind == "scene":
                self._editor.begin(key, run=run, on_submit=lambda: view.workspace.writing.open(key))
            elif kind not in HISTORY_KINDS:
                self._editor.begin(key, run=run, on_submit=label if source else None)

    def _reveal_new(self) -> str:
        [key] = self._view.document.selection
        self._view.keep_in_view([key])
        return key


def _centred(
    parent: str | None,
    at: Point,
    avoid_overlap: Callable[[Chart, str | None, Rect], Rect] = arrange.nearest_free_spot,
) -> Placement:
    """A placement centred on a point. `avoid_overlap` moves the box off any sibling that it would cover."""

    def placement(chart: Chart, width: float, height: float) -> Rect:
        left, top = arrange.origin_of(chart, parent)
        x, y = snap_to_grid(at[0] - width / 2) - left, snap_to_grid(at[1] - height / 2) - top
        return avoid_overlap(chart, parent, Rect.sized(x, y, width, height))

    return placement


def _beside(key: str, side: Point) -> Placement:
    """A placement on one side of a state. If that is occupied, it moves down, or right if above or below."""

    def placement(chart: Chart, width: float, height: float) -> Rect:
        rect, gap = arrange.rect_of(chart, key), _LABEL_SPACE[bool(side[1])]
        x = {1: rect.right + gap, 0: rect.centre[0] - width / 2, -1: rect.left - gap - width}[int(side[0])]
        y = {1: rect.bottom + gap, 0: rect.top, -1: rect.top - gap - height}[int(side[1])]
        step = (1, 0) if side[1] else (0, 1)
        return arrange.free_spot(chart, arrange.parent_of(chart, key), Rect.sized(x, y, width, height), step)

    return placement
