"""Compound graph layout: lays out each state's children bottom-up, then routes the transitions."""

from collections.abc import Collection
from math import ceil

from model.chart import Box, Chart
from model.edits.arrange import grow_parents, make_room, rect_of
from model.geometry.cards import PADDING, card_of, round_up_to_8
from model.geometry.notes import note_height
from model.geometry.provisional import members_of, unplaced
from model.geometry.scene_outline import with_jumps
from model.geometry.shapes import Point, Rect
from model.layout.aspect_ratio import widen_thin_block
from model.layout.blocks import LayoutBlock, pack_rows
from model.layout.dot import LayoutNode, Size
from model.layout.graph import LayoutGraph
from model.layout.siblings import GAP, LayoutVariant, lay_out_siblings, single_node_block
from model.layout.stored_routes import with_routes

_SIDE_PADDING, _TOP_PADDING, _BOTTOM_PADDING = 40, 16, 32
_NOTE_WIDTH = 280
_REGION_GAP = 16
_MAX_TRANSITIONS_FOR_VARIANTS = 40
_VARIANTS = [
    LayoutVariant(alternative_order, reverse_edges)
    for alternative_order in (False, True)
    for reverse_edges in (False, True)
]


def lay_out(chart: Chart, within: str | None = None) -> Chart:
    """Lays out the whole chart, or the contents of one state, and routes the transitions there.

    Manual bends and label positions there are reset. Outside, only what the state grows over moves aside.
    """
    movable = set(chart.tree.descendants(within))
    movable |= {
        key for key, note in chart.stickies.items() if within is None or note.parent in {within, *movable}
    }
    return _lay_out_movable(chart, movable | unplaced(chart), movable)


def place_missing(chart: Chart) -> Chart:
    """Gives a box to each state and sticky that has none, below the siblings that do."""
    missing = unplaced(chart)
    return _lay_out_movable(chart, missing, set()) if missing else chart


def _lay_out_movable(chart: Chart, movable: set[str], straighten: Collection[str]) -> Chart:
    """Jumps out of scenes count as arrows, but their routes are not stored."""
    drawn = with_jumps(chart)
    placed = _best_layout(drawn, movable, straighten)
    if drawn is chart:
        return placed
    bends = {key: bend for key, bend in placed.bends.items() if key in chart.transitions}
    return placed.but(transitions=chart.transitions, bends=bends)


def _best_layout(chart: Chart, movable: set[str], straighten: Collection[str]) -> Chart:
    attempts = []
    for variant in _VARIANTS:
        nesting = _NestedLayout(chart, movable, variant)
        placed = chart.place(nesting.boxes())
        for key in nesting.resized:
            placed, pushed = make_room(placed.place({key: chart.boxes[key]}), placed, key)
            placed = grow_parents(placed, [key, *pushed])
        placed, count_defects = with_routes(placed, movable, straighten)
        if len(chart.transitions) > _MAX_TRANSITIONS_FOR_VARIANTS or not (defects := count_defects()):
            return placed
        attempts.append((defects, placed))
    return min(attempts, key=lambda attempt: attempt[0])[1]


class _NestedLayout:
    def __init__(self, chart: Chart, movable: set[str], variant: LayoutVariant) -> None:
        self.chart, self.movable, self.variant = chart, movable, variant
        self.members, self.graph = members_of(chart), LayoutGraph(chart)
        self.sizes: dict[str, Size] = {}
        self.blocks: dict[str | None, tuple[LayoutBlock, Point]] = {}
        """The movable members of each state, and the block's position in that state."""
        self.resized: list[str] = []
        """The states that stay where they are but change size, innermost first."""
        self._lay_out_children(None)

    def boxes(self) -> dict[str, Box]:
        for parent in reversed(self.blocks):
            if parent and parent in self.graph.border_crossings:
                self._mirror_towards_neighbours(parent)
        boxes = {
            key: self.chart.boxes[key].but(width=self.sizes[key][0], height=self.sizes[key][1])
            for key in self.resized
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
                    unfolded=key in self.chart.boxes and self.chart.boxes[key].unfolded,
                )
        return boxes

    def _is_collapsed(self, key: str) -> bool:
        return key in self.chart.boxes and self.chart.boxes[key].collapsed

    def _lay_out_children(self, parent: str | None) -> None:
        """Lays out a state's movable members, and computes its size."""
        chart, members = self.chart, self.members.get(parent, [])
        for key in members:
            if key in self.members:
                self._lay_out_children(key)
            elif key in self.movable:
                self.sizes[key] = self._own_size(key)
        movable = [key for key in members if key in self.movable]
        fixed = [self._rect(key) for key in members if key not in self.movable]
        if not movable and parent not in self.movable:
            return
        width, header = self._own_size(parent) if parent else (0, 0)
        contents = list(fixed)
        if movable:
            block = self._block(parent, movable)
            corner: Point = (_SIDE_PADDING, header + _TOP_PADDING) if parent else (0.0, 0.0)
            if fixed:
                corner = min(rect.left for rect in fixed), max(rect.bottom for rect in fixed) + GAP + PADDING
            elif parent and chart.states[parent].kind == "parallel":
                corner = PADDING, header + 8
            self.blocks[parent] = block, corner
            contents.append(Rect.sized(*corner, block.width, block.height))
        if parent:
            _, _, right, bottom = Rect.holding(contents)
            margin = PADDING if chart.states[parent].kind == "parallel" else _BOTTOM_PADDING
            self.sizes[parent] = max(width, round_up_to_8(right + margin)), round_up_to_8(bottom + margin)
            if parent not in self.movable:
                self.resized.append(parent)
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
            return card.width, round_up_to_8(card.height)
        box = self.chart.boxes.get(key)
        width, height = (box.width, box.height) if box else (_NOTE_WIDTH, 0)
        return width, max(height, round_up_to_8(note_height(self.chart.stickies[key].note, width)))

    def _block(self, parent: str | None, movable: list[str]) -> LayoutBlock:
        nodes = {key: self._node(key) for key in movable}
        edges = [edge for edge in self.graph.edges_by_parent[parent] if edge.first in nodes]
        edges = [edge if edge.second in nodes else edge._replace(second=None) for edge in edges]
        if parent and self.chart.states[parent].kind == "parallel" and not edges:
            regions = [key for key in movable if key in self.members and not self._is_collapsed(key)]
            if regions == movable and not any(key in self.graph.loop_sizes for key in movable):
                tiles = [single_node_block(key, node) for key, node in nodes.items()]
                return pack_rows(tiles, _REGION_GAP, fill=True)
        starts = [key for key in self.chart.initial_of(parent) if key in nodes]
        states = {key: node for key, node in nodes.items() if key in self.chart.states}
        blocks = [single_node_block(key, node) for key, node in nodes.items() if key not in states]
        if states:
            blocks.insert(
                0, lay_out_siblings(states, edges, starts, self._is_sole_branch(parent), self.variant)
            )
        return pack_rows(blocks, GAP) if parent else widen_thin_block(pack_rows(blocks, GAP))

    def _is_sole_branch(self, state: str | None) -> bool:
        """Whether a state and its ancestors have no siblings, so that its aspect ratio is the chart's."""
        tree = self.chart.tree
        around = [None, *tree.ancestors(state)] if state else []
        return all(len(tree.children(outer)) == 1 for outer in around)

    def _node(self, key: str) -> LayoutNode:
        size = self._own_size(key) if self._is_collapsed(key) else self.sizes[key]
        loops = self.graph.loop_sizes.get(key)
        state = self.chart.states.get(key)
        stretchable = bool(state and state.kind in ("state", "final")) and not self._is_collapsed(key)
        if not loops:
            return LayoutNode(size, stretchable=stretchable)
        widest, tallest = (max(each) for each in zip(*loops, strict=True))
        margin = max(0, widest - size[0]) / 2, 8 + ceil(len(loops) / 2) * (max(tallest, 16) + 8)
        return LayoutNode(size, (round_up_to_8(margin[0]), round_up_to_8(margin[1])), stretchable)

    def _mirror_towards_neighbours(self, state: str) -> None:
        """Mirrors a state's contents across their flow if that shortens the transitions that leave it."""
        block, corner = self.blocks[state]
        if len(block.rects) == len(self.members[state]):
            axis, lengths = int(not block.vertical), []
            for version in (block, block.flipped(axis)):
                self.blocks[state] = version, corner
                ends = [
                    (self._centre(a)[axis], self._centre(b)[axis])
                    for a, b in self.graph.border_crossings[state]
                ]
                lengths.append(sum(abs(a - b) for a, b in ends))
            if lengths[0] <= lengths[1]:
                self.blocks[state] = block, corner

    def _centre(self, state: str) -> Point:
        x = y = 0.0
        for key in (state, *self.chart.tree.ancestors(state)):
            if key in self.movable:
                block, corner = self.blocks[self.chart.states[key].parent]
                rect = block.rects[key].moved(*corner)
            else:
                rect = self._rect(key)
            dx, dy = rect.centre if key == state else rect[:2]
            x, y = x + dx, y + dy
        return x, y
