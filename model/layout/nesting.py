"""Lays out a chart from the inside out, one state's children at a time."""

from collections.abc import Collection
from math import ceil

from model.chart import Box, Chart
from model.edits.arrange import grow_parents, make_room, rect_of
from model.geometry.cards import PADDING, card_of, in_eights
from model.geometry.notes import note_height
from model.geometry.provisional import members_of, unplaced
from model.geometry.shapes import Point, Rect
from model.layout.blocks import Block, packed
from model.layout.dot import Node, Size
from model.layout.folding import opened_out
from model.layout.links import Links
from model.layout.routing import with_routes
from model.layout.siblings import GAP, Variant, alone, arranged

_SIDE, _TOP, _BOTTOM = 40, 16, 32
_NOTE_WIDTH = 280
_REGION_GAP = 16
_FEW_ARROWS = 40
_VARIANTS = [Variant(other_order, backwards) for other_order in (False, True) for backwards in (False, True)]


def lay_out(chart: Chart, within: str | None = None) -> Chart:
    """Places everything in the chart, or in one state, afresh, and routes the arrows there.

    Bends and slid labels there are forgotten. Outside, only what the state has grown over moves aside.
    """
    free = set(chart.tree.descendants(within))
    free |= {key for key, note in chart.stickies.items() if within is None or note.parent in {within, *free}}
    return _placed(chart, free | unplaced(chart), free)


def place_missing(chart: Chart) -> Chart:
    """Gives a box to each state and sticky that has none, below the siblings that do."""
    missing = unplaced(chart)
    return _placed(chart, missing, set()) if missing else chart


def _placed(chart: Chart, free: set[str], straighten: Collection[str]) -> Chart:
    attempts = []
    for variant in _VARIANTS:
        nesting = _Nesting(chart, free, variant)
        placed = chart.place(nesting.boxes())
        for key in nesting.refilled:
            placed, pushed = make_room(placed.place({key: chart.boxes[key]}), placed, key)
            placed = grow_parents(placed, [key, *pushed])
        placed, count_tangle = with_routes(placed, free, straighten)
        if len(chart.transitions) > _FEW_ARROWS or not (tangle := count_tangle()):
            return placed
        attempts.append((tangle, placed))
    return min(attempts, key=lambda attempt: attempt[0])[1]


class _Nesting:
    def __init__(self, chart: Chart, free: set[str], variant: Variant) -> None:
        self.chart, self.free, self.variant = chart, free, variant
        self.members, self.links = members_of(chart), Links(chart)
        self.sizes: dict[str, Size] = {}
        self.blocks: dict[str | None, tuple[Block, Point]] = {}
        """The free members of each state, and where in it they go."""
        self.refilled: list[str] = []
        """The states that stay where they are but change size, innermost first."""
        self._fill(None)

    def boxes(self) -> dict[str, Box]:
        for parent in reversed(self.blocks):
            if parent and parent in self.links.leaving:
                self._face_neighbours(parent)
        boxes = {
            key: self.chart.boxes[key].but(width=self.sizes[key][0], height=self.sizes[key][1])
            for key in self.refilled
        }
        for block, (x, y) in self.blocks.values():
            for key, rect in block.rects.items():
                collapsed = self._is_collapsed(key)
                width, height = self.sizes[key] if collapsed else (rect.width, rect.height)
                boxes[key] = Box(
                    x=round(x + rect.left),
                    y=round(y + rect.top),
                    width=round(width),
                    height=round(height),
                    collapsed=collapsed,
                )
        return boxes

    def _is_collapsed(self, key: str) -> bool:
        return key in self.chart.boxes and self.chart.boxes[key].collapsed

    def _fill(self, parent: str | None) -> None:
        """Arranges a state's free members, and works out its size."""
        chart, members = self.chart, self.members.get(parent, [])
        for key in members:
            if key in self.members:
                self._fill(key)
            elif key in self.free:
                self.sizes[key] = self._own_size(key)
        free = [key for key in members if key in self.free]
        fixed = [self._rect(key) for key in members if key not in self.free]
        if not free and parent not in self.free:
            return
        width, header = self._own_size(parent) if parent else (0, 0)
        held = list(fixed)
        if free:
            block = self._block(parent, free)
            corner: Point = (_SIDE, header + _TOP) if parent else (0.0, 0.0)
            if fixed:
                corner = min(rect.left for rect in fixed), max(rect.bottom for rect in fixed) + GAP + PADDING
            elif parent and chart.states[parent].kind == "parallel":
                corner = PADDING, header + 8
            self.blocks[parent] = block, corner
            held.append(Rect.sized(*corner, block.width, block.height))
        if parent:
            _, _, right, bottom = Rect.holding(held)
            margin = PADDING if chart.states[parent].kind == "parallel" else _BOTTOM
            self.sizes[parent] = max(width, in_eights(right + margin)), in_eights(bottom + margin)
            if parent not in self.free:
                self.refilled.append(parent)
                if fixed:
                    box = chart.boxes[parent]
                    self.sizes[parent] = (
                        max(box.width, self.sizes[parent][0]),
                        max(box.height, self.sizes[parent][1]),
                    )

    def _rect(self, key: str) -> Rect:
        rect = rect_of(self.chart, key)
        return Rect.sized(rect.left, rect.top, *self.sizes[key]) if key in self.sizes else rect

    def _own_size(self, key: str) -> Size:
        if key in self.chart.states:
            card = card_of(self.chart, key)
            return card.width, in_eights(card.height)
        box = self.chart.boxes.get(key)
        width, height = (box.width, box.height) if box else (_NOTE_WIDTH, 0)
        return width, max(height, in_eights(note_height(self.chart.stickies[key].note, width)))

    def _block(self, parent: str | None, free: list[str]) -> Block:
        nodes = {key: self._node(key) for key in free}
        links = [link for link in self.links.inside[parent] if link.first in nodes]
        links = [link if link.second in nodes else link._replace(second=None) for link in links]
        if parent and self.chart.states[parent].kind == "parallel" and not links:
            regions = [key for key in free if key in self.members and not self._is_collapsed(key)]
            if regions == free and not any(key in self.links.loops for key in free):
                tiles = [alone(key, node) for key, node in nodes.items()]
                return packed(tiles, _REGION_GAP, fill=True)
        starts = [key for key in self.chart.initial_of(parent) if key in nodes]
        states = {key: node for key, node in nodes.items() if key in self.chart.states}
        blocks = [alone(key, node) for key, node in nodes.items() if key not in states]
        if states:
            blocks.insert(0, arranged(states, links, starts, self._is_everything(parent), self.variant))
        return packed(blocks, GAP) if parent else opened_out(packed(blocks, GAP))

    def _is_everything(self, state: str | None) -> bool:
        """Whether a state holds all the others, so that its proportions are the chart's."""
        tree = self.chart.tree
        around = [None, *tree.ancestors(state)] if state else []
        return all(len(tree.children(outer)) == 1 for outer in around)

    def _node(self, key: str) -> Node:
        size = self._own_size(key) if self._is_collapsed(key) else self.sizes[key]
        loops = self.links.loops.get(key)
        state = self.chart.states.get(key)
        stretches = bool(state and state.kind in ("state", "final")) and not self._is_collapsed(key)
        if not loops:
            return Node(size, stretches=stretches)
        widest, tallest = (max(each) for each in zip(*loops, strict=True))
        margin = max(0, widest - size[0]) / 2, 8 + ceil(len(loops) / 2) * (max(tallest, 16) + 8)
        return Node(size, (in_eights(margin[0]), in_eights(margin[1])), stretches)

    def _face_neighbours(self, state: str) -> None:
        """Mirrors a state's contents across their flow if that shortens the arrows that leave it."""
        block, corner = self.blocks[state]
        if len(block.rects) == len(self.members[state]):
            axis, lengths = int(not block.upright), []
            for version in (block, block.flipped(axis)):
                self.blocks[state] = version, corner
                ends = [(self._centre(a)[axis], self._centre(b)[axis]) for a, b in self.links.leaving[state]]
                lengths.append(sum(abs(a - b) for a, b in ends))
            if lengths[0] <= lengths[1]:
                self.blocks[state] = block, corner

    def _centre(self, state: str) -> Point:
        x = y = 0.0
        for key in (state, *self.chart.tree.ancestors(state)):
            if key in self.free:
                block, corner = self.blocks[self.chart.states[key].parent]
                rect = block.rects[key].moved(*corner)
            else:
                rect = self._rect(key)
            dx, dy = rect.centre if key == state else rect[:2]
            x, y = x + dx, y + dy
        return x, y
