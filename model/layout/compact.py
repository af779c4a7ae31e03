"""Compact layout of a few siblings by beam search: each state goes beside one that is already placed.

A layered layout runs one way, so it leaves much of a screen empty. This one turns corners, as a designer
would, and chooses among the shapes that each state can take.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from math import inf, sqrt
from typing import NamedTuple

from model.geometry.cards import INITIAL_ROOM, TITLE_HEIGHT
from model.geometry.routing.lanes import lane_widths
from model.geometry.shapes import Point, Rect
from model.layout.blocks import LayoutBlock, Screen, SketchedLine
from model.layout.dot import GRID, LayoutEdge, LayoutNode, Size
from model.layout.sketch import End, RoughRoute, Sketch, least_cost

_CLEARANCE = 28
_LINE_ROOM = 40
"""How much longer than its label a straight arrow is."""
_MAX_OFFSET = 200
"""How far past the end of its neighbour's side a state may be put."""
_BACKWARDS_COST = 40
"""For an arrow that first reaches a state by running left or up."""
_BEFORE_START_COST = 60
"""For a state to the left of the starting state, or above it."""
_OFF_CENTRE_COST = 12
_BEAM_WIDTH, _WIDE_BEAM = 4, 32
_WIDE_BEAM_SIZES = range(5, 9)
"""Fewer states do not need a wide beam, and more would take too long."""
_MAX_SUCCESSORS = 4
_MOVES_TRIED = 16
"""For each place in the beam."""


class _Arrow(NamedTuple):
    id: str
    source: str
    target: str
    label: Size
    lane: Point


class _Partial(NamedTuple):
    cost: float
    """Of everything but its size."""
    bounds: Rect
    ends: Mapping[str, End]
    shapes: Mapping[str, int]
    routes: Mapping[str, RoughRoute]
    sketch: Sketch

    @property
    def size(self) -> Size:
        return self.bounds.width, self.bounds.height


class _Move(NamedTuple):
    estimate: float
    """No more than the score that it leads to."""
    cost: float
    parent: int
    shape: int
    rect: Rect


class CompactProblem(NamedTuple):
    nodes: tuple[tuple[str, tuple[LayoutNode, ...]], ...]
    """Each state, with the shapes that it can take."""
    edges: tuple[LayoutEdge, ...]
    """One for each transition."""
    starts: tuple[str, ...]
    open_to_outside: frozenset[str]
    """The states with transitions to or from beyond their parent."""


def compact_layouts(
    problem: CompactProblem, screen: Screen, depth_first: bool, thorough: bool
) -> tuple[LayoutBlock, ...]:
    """The best layouts found for a screen."""
    keys = list(dict.fromkeys((*problem.starts, *dict(problem.nodes))))
    order = _placing_order(keys, list(_arrows_of(problem.edges)), depth_first)
    width = _WIDE_BEAM if thorough and len(keys) in _WIDE_BEAM_SIZES else _BEAM_WIDTH
    return _search(problem, tuple(order), screen, width)


@lru_cache(maxsize=256)
def _search(
    problem: CompactProblem, order: tuple[str, ...], screen: Screen, width: int
) -> tuple[LayoutBlock, ...]:
    """Successive attempts at one chart repeat many searches."""
    return _BeamSearch(problem, order).search(screen, width)


class _BeamSearch:
    def __init__(self, problem: CompactProblem, order: Sequence[str]) -> None:
        self._nodes = nodes = dict(problem.nodes)
        self._order, self._starts, self._open_to_outside = order, problem.starts, problem.open_to_outside
        arrows = list(_arrows_of(problem.edges))
        rank = {key: number for number, key in enumerate(self._order)}
        self._arrows_back = defaultdict[str, list[_Arrow]](list)
        """The arrows between each node and those that are placed before it."""
        for arrow in arrows:
            self._arrows_back[max(arrow.source, arrow.target, key=rank.__getitem__)].append(arrow)
        sizes = [min((each.size for each in shapes), key=_padded_area) for shapes in nodes.values()]
        self._area = sum(map(_padded_area, sizes + [arrow.label for arrow in arrows]))

    def search(self, screen: Screen, beam_width: int) -> tuple[LayoutBlock, ...]:
        # Until the room that all the states will need is used up, growing costs little.
        screen = screen._replace(height=max(screen.height, sqrt(self._area / screen.aspect)))
        first, *others = self._order
        empty = _Partial(0, Rect(0, 0, 0, 0), {}, {}, {}, Sketch())
        moves = [
            _Move(0, node.cost, 0, shape, Rect.sized(0, 0, *node.size))
            for shape, node in enumerate(self._nodes[first])
        ]
        beam = [placed for move in moves if (placed := self._placed(empty, first, move, inf))]
        for key in others:
            beam = self._advance(beam, key, screen, beam_width)
        return tuple(map(self._block, beam))

    def _advance(self, beam: list[_Partial], key: str, screen: Screen, width: int) -> list[_Partial]:
        moves = [move for number, each in enumerate(beam) for move in self._moves(each, number, key, screen)]
        found: list[tuple[float, int, _Partial]] = []
        kept, worst = found, inf
        for move in sorted(moves)[: _MOVES_TRIED * width]:
            if move.estimate >= worst:
                break
            placed = self._placed(beam[move.parent], key, move, worst - move.estimate)
            if placed and (score := placed.cost + screen.cost(*placed.size)) < worst:
                found.append((score, move.parent, placed))
                kept = _varied(found, width, max(_MAX_SUCCESSORS, width // len(beam)))
                worst = kept[-1][0] if len(kept) == width else inf
        return [each for _, _, each in kept]

    def _moves(self, partial: _Partial, number: int, key: str, screen: Screen) -> Iterator[_Move]:
        arrows, ends, sketch = self._arrows_back[key], partial.ends, partial.sketch
        others = [ends[each.source if each.target == key else each.target].rect for each in arrows]
        taken = [each.grown(_CLEARANCE) for each in sketch.solids + sketch.segments + sketch.reserved]
        start, (left, top, right, bottom) = ends[self._order[0]].rect, partial.bounds
        for shape, node in enumerate(self._nodes[key]):
            (x, y), seen = node.margin, set()
            for rect, cost in self._places(partial, key, node, others, taken):
                if rect not in seen:
                    seen.add(rect)
                    cost += partial.cost + node.cost
                    cost += _BEFORE_START_COST * ((rect[2] < start[0]) + (rect[3] < start[1]))
                    width = max(right, rect[2] + x) - min(left, rect[0] - x)
                    height = max(bottom, rect[3] + y) - min(top, rect[1] - y)
                    estimate = cost + screen.cost(width, height)
                    estimate += sum(least_cost(rect, other) for other in others)
                    yield _Move(estimate, cost, number, shape, rect)

    def _places(
        self, partial: _Partial, key: str, node: LayoutNode, others: list[Rect], taken: list[Rect]
    ) -> Iterator[tuple[Rect, float]]:
        """Free places on each side of its first neighbours, or of any state if it has none."""
        anchors = defaultdict[str, list[_Arrow]](list)
        for arrow in self._arrows_back[key]:
            anchors[arrow.source if arrow.target == key else arrow.target].append(arrow)
        marker = INITIAL_ROOM if key in self._starts else 0
        x, y = node.margin
        taken = [Rect(r[0] - x, r[1] - y, r[2] + max(x, marker), r[3] + y) for r in taken]
        for anchor in list(anchors)[:2] or list(partial.ends)[-8:]:
            rect, arrows = partial.ends[anchor].rect, anchors.get(anchor, [])
            onwards = not arrows or any(each.target == key for each in arrows)
            own_margin = self._nodes[anchor][partial.shapes[anchor]].margin
            for axis in (0, 1):
                lengths = [each.label[axis] + 8 for each in arrows] or [0]
                room = _LINE_ROOM - 8 + node.margin[axis] + own_margin[axis]
                gaps = {max(lengths) + room, sum(sorted(lengths)[-2:]) + room}
                for sign in (1, -1):
                    cost = _BACKWARDS_COST if sign < 0 and onwards else 0
                    for place, centred in _beside(rect, node.size, axis, sign, gaps, others, taken):
                        yield place, cost + (0 if centred else _OFF_CENTRE_COST)

    def _placed(self, partial: _Partial, key: str, move: _Move, slack: float) -> _Partial | None:
        """None if its arrows cost `slack` or more beyond the estimate."""
        node, rect, sketch = self._nodes[key][move.shape], move.rect, partial.sketch
        x, y = node.margin
        extent = Rect(rect.left - x, rect.top - y, rect.right + x, rect.bottom + y)
        solids = (*sketch.solids, rect)
        if key in self._starts:
            middle = rect.centre[1] if node.pointed else rect.top + TITLE_HEIGHT / 2
            solids += (Rect(rect.left - INITIAL_ROOM - 4, middle - 4, rect.left, middle + 4),)
        sketch = Sketch(solids, sketch.segments, (*sketch.reserved, extent) if x or y else sketch.reserved)
        ends, routes = {**partial.ends, key: End.of(rect, node.pointed)}, dict(partial.routes)
        cost, parts = move.cost, [partial.bounds, extent]
        for arrow in self._arrows_back[key]:
            source, target = ends[arrow.source], ends[arrow.target]
            slack += least_cost(source.rect, target.rect)
            route = routes[arrow.id] = sketch.route(source, target, arrow.label, arrow.lane, slack)
            if (slack := slack - route.cost) <= 0:
                return None
            sketch = sketch.with_route(route)
            cost += route.cost
            parts += [Rect(*point, *point) for point in route.line[1:-1]]
            parts += [route.label] if route.label else []
        if key in self._open_to_outside:
            way_out = sketch.way_out(rect)
            sketch, cost = sketch.with_route(way_out), cost + way_out.cost
        return _Partial(cost, Rect.holding(parts), ends, {**partial.shapes, key: move.shape}, routes, sketch)

    def _block(self, partial: _Partial) -> LayoutBlock:
        left, top = (GRID * (each // GRID) for each in partial.bounds[:2])
        rects = {key: partial.ends[key].rect for key in self._nodes}
        lines = {
            key: SketchedLine(route.label.centre if route.label else route.line[0], route.line)
            for key, route in partial.routes.items()
            if route.line
        }
        width, height = partial.bounds.right - left, partial.bounds.bottom - top
        return LayoutBlock(rects, width, height, False, partial.cost, partial.shapes, lines).moved(
            -left, -top
        )


def _beside(
    anchor: Rect, size: Size, axis: int, sign: int, gaps: set[float], others: list[Rect], taken: list[Rect]
) -> Iterator[tuple[Rect, bool]]:
    """Free places on one side of `anchor`, and whether each is in line with the middle of a neighbour."""
    across = 1 - axis
    length, breadth = size[axis], size[across]
    side = anchor[axis + 2] if sign > 0 else anchor[axis] - length
    nearest = side + sign * min(gaps)
    distances = {side + sign * gap for gap in gaps}
    distances.update(
        at for r in others if sign * ((at := (r[axis] + r[axis + 2] - length) / 2) - nearest) > 0
    )
    centred = {(r[across] + r[across + 2] - breadth) / 2 for r in (anchor, *others)}
    offsets = {anchor[across], anchor[across + 2] - breadth}
    for r in taken:
        if r[axis] < nearest + length and nearest < r[axis + 2]:
            offsets.update((GRID * (r[across + 2] // GRID + 1), GRID * ((r[across] - breadth) // GRID)))
    low, high = anchor[across] - breadth - _MAX_OFFSET, anchor[across + 2] + _MAX_OFFSET
    for offset in sorted(centred | {each for each in offsets if low < each < high}):
        in_way = sorted(
            (r[axis] - length, r[axis + 2]) if sign > 0 else (-r[axis + 2], length - r[axis])
            for r in taken
            if r[across] < offset + breadth and offset < r[across + 2]
        )
        for distance in sorted(distances):
            at = sign * distance
            for first, last in in_way:
                if first < at < last:
                    at = last
            at = sign * GRID * -(-at // GRID)
            x, y = (round(offset), at) if axis else (at, round(offset))
            yield Rect.sized(x, y, *size), offset in centred


def _varied(
    found: list[tuple[float, int, _Partial]], width: int, successors: int
) -> list[tuple[float, int, _Partial]]:
    """The best few, but only some from any one parent, so that the beam does not fill with near twins."""
    found.sort(key=lambda each: each[0])
    counts, kept = Counter[int](), []
    for each in found:
        counts[each[1]] += 1
        if counts[each[1]] <= successors:
            kept.append(each)
    return kept[:width]


def _arrows_of(edges: Sequence[LayoutEdge]) -> Iterator[_Arrow]:
    pairs = defaultdict[frozenset[str | None], list[LayoutEdge]](list)
    for edge in edges:
        pairs[frozenset(edge[:2])].append(edge)
    for pair in pairs.values():
        x_lanes, y_lanes = (_lane_offsets([edge.labels[0][axis] for edge in pair]) for axis in (0, 1))
        for edge, x, y in zip(pair, x_lanes, y_lanes, strict=True):
            if edge.second:
                yield _Arrow(edge.id, edge.first, edge.second, edge.labels[0], (x, y))


def _lane_offsets(labels: Sequence[float]) -> list[float]:
    widths = [width + 6 for width in lane_widths(labels)]
    middles = [edge - width / 2 for edge, width in zip(accumulate(widths), widths, strict=True)]
    return [round(each - (middles[0] + middles[-1]) / 2) for each in middles]


def _placing_order(keys: list[str], arrows: Sequence[_Arrow], depth_first: bool) -> list[str]:
    """Next comes the state with most neighbours placed, and of those the one reached last, or first."""
    neighbours = {key: set[str]() for key in keys}
    for arrow in arrows:
        neighbours[arrow.source].add(arrow.target)
        neighbours[arrow.target].add(arrow.source)
    leads_to = {(arrow.source, arrow.target) for arrow in arrows}
    rank = {keys[0]: 0}

    def urgency(key: str) -> tuple[int, bool, int]:
        placed = neighbours[key] & rank.keys()
        reached = any((other, key) in leads_to for other in placed)
        ranks = [rank[other] if depth_first else -rank[other] for other in placed]
        return len(placed), reached, max(ranks, default=len(neighbours[key]))

    while len(rank) < len(keys):
        rank[max((key for key in keys if key not in rank), key=urgency)] = len(rank)
    return list(rank)


def _padded_area(size: Size) -> float:
    return (size[0] + _LINE_ROOM) * (size[1] + _LINE_ROOM)
