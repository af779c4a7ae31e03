"""Compound graph layout: finds the shapes that each state can take bottom-up, then chooses them top-down."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from model.chart import HISTORY_KINDS, Box, Chart
from model.edits.arrange import rect_of
from model.geometry.cards import PADDING, card_of, formula_width, round_up_to_8
from model.geometry.notes import note_height
from model.geometry.provisional import members_of
from model.geometry.shapes import Point, Rect
from model.layout.aspect_ratio import widen_thin_block
from model.layout.blocks import LayoutBlock, Screen, SketchedLine, best_for, best_shapes, pack_rows
from model.layout.compact import CompactProblem, compact_layouts
from model.layout.dot import LayoutEdge, LayoutNode, Size
from model.layout.graph import LayoutGraph
from model.layout.siblings import GAP, LayoutVariant, Proportions, lay_out_siblings, single_node_block
from model.layout.slicing import MAX_PARTS, slicing_floorplans
from model.layout.stretching import stretched_shapes

_SIDE_PADDING = 40
_TIGHT_PADDING, _LOOSE_PADDING = (8, PADDING), (16, 32)
"""Above a state's children, and on the far sides. Routes that no layout planned need the looser one."""
_NOTE_WIDTH = 280
_REGION_GAP = 16
_MAX_COMPACT_NODES = 40
_NESTED_ASPECTS, _SMALL_GROUP_ASPECTS = (0.8, 2.4), (0.4, 1, 2, 5)
_SMALL_GROUP = 4
_REFINEMENT = 0.92


class _Shape(NamedTuple):
    """One way to lay out a state."""

    size: Size
    block: LayoutBlock | None = None
    """Its movable members."""
    corner: Point = (0, 0)
    """The block's position in the state."""

    @property
    def outline(self) -> LayoutBlock:
        return LayoutBlock({}, *self.size, cost=self.block.cost if self.block else 0)


class NestedLayout:
    def __init__(
        self,
        chart: Chart,
        movable: set[str],
        screen: Screen,
        variant: LayoutVariant,
        aims: Mapping[str | None, float],
    ) -> None:
        """`aims` has the shape to aim for in each state, where that is known."""
        self.chart, self.movable, self.screen, self.variant, self.aims = chart, movable, screen, variant, aims
        self.members, self.graph = members_of(chart), LayoutGraph(chart)
        self.shapes: dict[str | None, list[_Shape]] = {}
        self.blocks: dict[str | None, tuple[LayoutBlock, Point]] = {}
        """The movable members of each state in its chosen shape, and the block's position in that state."""
        self.resized: list[str] = []
        """The states that stay where they are but change size, innermost first."""
        self._lay_out_children(None)
        self._choose_shapes(None, 0)
        for parent in self.blocks:
            if parent and parent in self.graph.border_crossings:
                self._mirror_towards_neighbours(parent)

    def boxes(self) -> dict[str, Box]:
        boxes = {}
        for key in self.resized:
            width, height = self.shapes[key][0].size
            boxes[key] = self.chart.boxes[key].but(width=width, height=height)
        for block, (x, y) in self.blocks.values():
            for key, rect in block.rects.items():
                collapsed = self._is_collapsed(key)
                width, height = self.shapes[key][0].size if collapsed else (rect.width, rect.height)
                boxes[key] = Box(
                    x=round(x + rect.left),
                    y=round(y + rect.top),
                    width=round(width),
                    height=round(height),
                    collapsed=collapsed,
                    unfolded=key in self.chart.boxes and self.chart.boxes[key].unfolded,
                )
        return boxes

    def sketched_lines(self) -> dict[str, SketchedLine]:
        """The lines that were planned between siblings, relative to their parent."""
        transitions = self.chart.transitions
        return {
            key: line
            for block, corner in self.blocks.values()
            for key, line in block.moved(*corner).lines.items()
            if key in transitions
            and all(end in block.rects for end in (transitions[key].source, *transitions[key].targets))
        }

    def better_aims(self) -> dict[str | None, float]:
        """The shape that each state's contents would need for the whole to fit a somewhat smaller screen."""
        width, height = self.shapes[None][0].size if None in self.shapes else (0, 0)
        wanted = _REFINEMENT * max(width / self.screen.aspect, height)
        spare = wanted * self.screen.aspect - width, wanted - height
        aims = {}
        for parent, (block, _) in self.blocks.items() if width else ():
            x = max(block.width / 2, block.width + spare[0] * block.width / width)
            y = max(block.height / 2, block.height + spare[1])
            aims[parent] = x / y
        return aims

    def _is_collapsed(self, key: str) -> bool:
        return key in self.chart.boxes and self.chart.boxes[key].collapsed

    def _choose_shapes(self, parent: str | None, index: int) -> None:
        _, block, corner = self.shapes[parent][index] if parent in self.shapes else _Shape((0, 0))
        if block:
            self.blocks[parent] = block, corner
        for key in self.members.get(parent, []):
            if key in self.members:
                self._choose_shapes(key, block.shapes.get(key, 0) if block else 0)

    def _lay_out_children(self, parent: str | None) -> None:
        """Finds the shapes of a state's members, and from them its own."""
        members = self.members.get(parent, [])
        for key in members:
            if key in self.members:
                self._lay_out_children(key)
            elif key in self.movable:
                self.shapes[key] = [_Shape(self._own_size(key))]
        movable = [key for key in members if key in self.movable]
        fixed = [self._rect(key) for key in members if key not in self.movable]
        if not movable and parent not in self.movable:
            return
        blocks = self._blocks(parent, movable) if movable else [None]
        shapes = [self._shape(parent, block, fixed) for block in blocks]
        if parent not in self.movable or (parent and self._is_collapsed(parent)):
            shapes = [shapes[best_for(self.screen, [each.outline for each in shapes])]]
        self.shapes[parent] = shapes
        if parent and parent not in self.movable:
            self.resized.append(parent)

    def _shape(self, parent: str | None, block: LayoutBlock | None, fixed: list[Rect]) -> _Shape:
        width, header = self._own_size(parent) if parent else (0, 0)
        is_parallel = bool(parent and self.chart.states[parent].kind == "parallel")
        above, beyond = _TIGHT_PADDING if is_parallel or (block and block.lines) else _LOOSE_PADDING
        corner: Point = (PADDING if is_parallel else _SIDE_PADDING, header + above) if parent else (0.0, 0.0)
        if fixed:
            corner = min(rect.left for rect in fixed), max(rect.bottom for rect in fixed) + GAP + PADDING
        contents = [*fixed, Rect.sized(*corner, block.width, block.height)] if block else fixed
        _, _, right, bottom = Rect.holding(contents)
        width, height = max(width, round_up_to_8(right + beyond)), round_up_to_8(bottom + beyond)
        if fixed and parent and parent not in self.movable:
            box = self.chart.boxes[parent]
            return _Shape((max(box.width, width), max(box.height, height)), block, corner)
        return _Shape((width, height), block, corner)

    def _rect(self, key: str) -> Rect:
        rect = rect_of(self.chart, key)
        return Rect.sized(rect.left, rect.top, *self.shapes[key][0].size) if key in self.shapes else rect

    def _own_size(self, key: str) -> Size:
        if key in self.chart.states:
            card = card_of(self.chart, key)
            formulas = (
                formula_width(self.chart, key) if card.is_cut_short and not self._is_collapsed(key) else 0
            )
            return max(card.width, formulas), round_up_to_8(card.height)
        box = self.chart.boxes.get(key)
        width, height = (box.width, box.height) if box else (_NOTE_WIDTH, 0)
        return width, max(height, round_up_to_8(note_height(self.chart.stickies[key].note, width)))

    def _blocks(self, parent: str | None, movable: list[str]) -> list[LayoutBlock]:
        """The ways to lay out a state's movable members."""
        nodes = {key: self._nodes(key) for key in movable}
        edges = [edge for edge in self.graph.edges_by_parent[parent] if edge.first in nodes]
        edges = [edge if edge.second in nodes else edge._replace(second=None) for edge in edges]
        tiles = {
            key: [single_node_block(key, node, shape) for shape, node in enumerate(shapes)]
            for key, shapes in nodes.items()
        }
        if parent and self.chart.states[parent].kind == "parallel" and not edges:
            regions = [key for key in movable if key in self.members and not self._is_collapsed(key)]
            if regions == movable and not any(key in self.graph.loop_sizes for key in movable):
                return self._packed(parent, list(tiles.values()), _REGION_GAP, fill=True)
        states = {key: shapes for key, shapes in nodes.items() if key in self.chart.states}
        parts = [tiles[key] for key in movable if key not in states]
        if states:
            parts.insert(0, self._sibling_blocks(parent, states, edges))
        blocks = self._packed(parent, parts, GAP)
        return blocks if parent else [widen_thin_block(block) for block in blocks]

    def _packed(
        self, parent: str | None, parts: list[list[LayoutBlock]], gap: float, fill: bool = False
    ) -> list[LayoutBlock]:
        if len(parts) == 1:
            return parts[0]
        if len(parts) > MAX_PARTS:
            return [
                pack_rows(
                    [part[best_for(self.screen, part)] for part in parts], gap, self.screen.aspect, fill=fill
                )
            ]
        count = self.graph.counts[parent]
        in_order = slicing_floorplans(parts, count, gap, fill)
        largest = max(parts, key=lambda part: part[0].width * part[0].height)
        if largest is parts[0] or largest is parts[-1]:
            return in_order
        # Small parts that are not split by the large one can share a row or a column.
        reordered = [largest, *(part for part in parts if part is not largest)]
        return best_shapes(in_order + slicing_floorplans(reordered, count, gap, fill), count)

    def _sibling_blocks(
        self, parent: str | None, nodes: dict[str, list[LayoutNode]], edges: Sequence[LayoutEdge]
    ) -> list[LayoutBlock]:
        starts = [key for key in self.chart.initial_of(parent) if key in nodes]
        if len(nodes) == 1 and not edges:
            [(key, shapes)] = nodes.items()
            return [single_node_block(key, node, shape) for shape, node in enumerate(shapes)]
        if self.variant.compact and len(nodes) <= _MAX_COMPACT_NODES:
            return self._compact_blocks(parent, nodes, edges, starts)
        chosen = {
            key: best_for(self.screen, [single_node_block(key, node) for node in shapes])
            for key, shapes in nodes.items()
        }
        plain = {key: nodes[key][shape] for key, shape in chosen.items()}
        wanted = Proportions(self.screen.aspect, self._is_sole_branch(parent))
        return [lay_out_siblings(plain, edges, starts, wanted, self.variant)._replace(shapes=chosen)]

    def _compact_blocks(
        self,
        parent: str | None,
        nodes: dict[str, list[LayoutNode]],
        edges: Sequence[LayoutEdge],
        starts: Sequence[str],
    ) -> list[LayoutBlock]:
        crossings = self.graph.border_crossings.get(parent, []) if parent else []
        problem = CompactProblem(
            tuple((key, tuple(self._compact_nodes(key, nodes, edges))) for key in nodes),
            tuple(edges),
            tuple(starts),
            frozenset(inner for inner, _ in crossings if inner in nodes),
        )
        depth_first, thorough = self.variant.alternative_order, self.variant.thorough
        if parent is None:
            return list(compact_layouts(problem, self.screen, depth_first, thorough))
        count = self.graph.counts[parent]
        blocks = [
            block
            for aspect in self._aspects(parent, len(nodes))
            for block in compact_layouts(problem, Screen(aspect, count), depth_first, thorough)
        ]
        return best_shapes(blocks, count)

    def _aspects(self, parent: str, count: int) -> Sequence[float]:
        """The proportions to search for in a state with this many children. A search among few is quick."""
        if count <= _SMALL_GROUP:
            return _SMALL_GROUP_ASPECTS
        if parent in self.aims:
            return [self.aims[parent]]
        return [self.screen.aspect] if self._is_sole_branch(parent) else _NESTED_ASPECTS

    def _compact_nodes(
        self, key: str, nodes: dict[str, list[LayoutNode]], edges: Sequence[LayoutEdge]
    ) -> list[LayoutNode]:
        """A state's shapes, with room for the labels of its transitions to and from its parent."""
        shapes = nodes[key]
        if shapes[0].stretchable and key not in self.members:
            shapes = stretched_shapes(key, nodes, edges)
        labels = [
            (width, height + 16)
            for edge in edges
            if edge.first == key and not edge.second
            for width, height in edge.labels
        ]
        if not labels:
            return shapes
        labels += self.graph.loop_sizes.get(key, [])
        return [node._replace(margin=_margin(node.size, labels)) for node in shapes]

    def _is_sole_branch(self, state: str | None) -> bool:
        """Whether a state and its ancestors have no siblings, so that its aspect ratio is the chart's."""
        tree = self.chart.tree
        around = [None, *tree.ancestors(state)] if state else []
        return all(len(tree.children(outer)) == 1 for outer in around)

    def _nodes(self, key: str) -> list[LayoutNode]:
        """A state's shapes as its parent sees them."""
        shapes = [_Shape(self._own_size(key))] if self._is_collapsed(key) else self.shapes[key]
        loops = self.graph.loop_sizes.get(key, [])
        kind = self.chart.states[key].kind if key in self.chart.states else None
        stretchable = kind in ("state", "final", "scene") and not self._is_collapsed(key)
        pointed = kind in (*HISTORY_KINDS, "decision")
        return [
            LayoutNode(each.size, _margin(each.size, loops), stretchable, pointed, each.outline.cost)
            for each in shapes
        ]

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


def _margin(size: Size, labels: Sequence[Size]) -> Size:
    """The room on each side of a state for labels that must be right beside it."""
    if not labels:
        return 0, 0
    widest, tallest = (max(each) for each in zip(*labels, strict=True))
    side_by_side = min(max(1, size[0] // (3 * widest + 1)), 4)
    rings = ceil(len(labels) / 2 / side_by_side)
    return round_up_to_8(max(0, widest - size[0]) / 2), round_up_to_8(8 + rings * (max(tallest, 16) + 8))
