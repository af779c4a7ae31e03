"""Layered (Sugiyama) layout of one connected component of siblings, with Graphviz's dot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from model.geometry.routing.lanes import lane_widths
from model.geometry.shapes import Rect
from model.layout.blocks import LayoutBlock

Size = tuple[float, float]
GRID = 4
_PORT_SPACING = 16
_HUB_DEGREE = 5
_MAX_FAN_WIDTH = 280
_POINTS_PER_INCH = 72
_RANK_GAP, _NODE_GAP = 28, 32
"""The gaps between layers, and within one."""


class LayoutNode(NamedTuple):
    size: Size
    margin: Size = (0, 0)
    """The space kept free on both sides for self-loops."""
    stretchable: bool = False
    """Whether it may grow to give its transitions room."""
    pointed: bool = False
    """Whether it is a diamond or a circle."""
    cost: float = 0
    """What it costs for the state to take this shape."""


class LayoutEdge(NamedTuple):
    """All the transitions between two siblings. With no `second`, it only reserves room for labels."""

    first: str
    second: str | None
    labels: tuple[Size, ...]
    id: str = ""
    """The transition that it stands for, until edges are merged."""


def layered_layout(
    nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], vertical: bool
) -> LayoutBlock:
    """Lays out nodes whose edges point from earlier to later. Each edge gets a dummy node for its labels."""
    import pygraphviz

    numbers = {key: number for number, key in enumerate(nodes)}
    nodes = _stretch_nodes(nodes, edges, vertical)
    sizes = [(width + 2 * x, height + 2 * y) for (width, height), (x, y), *_ in nodes.values()]
    # In a sparse graph, the shortest edge into each node is kept straight, and the others go around.
    sparse = len(edges) <= len(nodes)
    nearest = {edge.second: edge for edge in sorted(edges, key=lambda edge: numbers[edge.first])}
    statements = []
    for edge in edges:
        weight = min(len(edge.labels), 3) + (
            4 if sparse and edge.second and nearest[edge.second] is edge else 0
        )
        statements.append(f"{numbers[edge.first]}->{len(sizes)}[weight={weight}];")
        if edge.second is not None:
            statements.append(f"{len(sizes)}->{numbers[edge.second]}[weight={weight}];")
        sizes.append(_label_node_size(edge.labels, vertical))
    # Nodes are numbered, so that a designer's text never reaches the DOT parser.
    source = (
        f"digraph{{rankdir={'TB' if vertical else 'LR'};splines=none;nslimit=4;mclimit=2;"
        f"ranksep={_RANK_GAP / _POINTS_PER_INCH};nodesep={_NODE_GAP / _POINTS_PER_INCH};"
        'node[shape=box,fixedsize=true,label=""];'
        + "".join(
            f"{n}[width={w / _POINTS_PER_INCH:.3f},height={h / _POINTS_PER_INCH:.3f}];"
            for n, (w, h) in enumerate(sizes)
        )
        + "".join(statements)
        + "}"
    )
    graph = pygraphviz.AGraph(string=source)
    centres = {
        int(words[1]): (
            _snapped(float(words[2]) * _POINTS_PER_INCH),
            _snapped(-float(words[3]) * _POINTS_PER_INCH),
        )
        for words in map(bytes.split, graph.draw(format="plain", prog="dot").splitlines())
        if words[0] == b"node"
    }
    graph.close()
    bounds = Rect.holding(Rect.centred(centres[number], *size) for number, size in enumerate(sizes))
    left, top = _snapped(bounds.left), _snapped(bounds.top)
    rects = {
        key: Rect.centred(centres[numbers[key]], *node.size).moved(-left, -top) for key, node in nodes.items()
    }
    return LayoutBlock(rects, _snapped(bounds.width), _snapped(bounds.height), vertical)


def degrees_of(edges: Sequence[LayoutEdge]) -> Counter[str]:
    return Counter(key for edge in edges for key in edge[:2] if key)


def _stretch_nodes(
    nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], vertical: bool
) -> dict[str, LayoutNode]:
    """Grows busy states across the flow, so that their transitions can meet them side by side."""
    across = int(not vertical)
    fans, ports = dict.fromkeys(nodes, 0.0), Counter[tuple[str, bool]]()
    degrees, leaf_sizes = degrees_of(edges), defaultdict[tuple[str, bool], list[float]](list)
    for edge in edges:
        for key, other in ((edge.first, edge.second), (edge.second, edge.first)):
            if key and other and degrees[other] == 1:
                leaf_sizes[key, key == edge.first].append(nodes[other].size[across])
        lanes = lane_widths([label[across] for label in edge.labels])
        # Labels on upright transitions can be staggered, and then each need only clear the next line.
        fan = (
            (len(lanes) - 1) * (max(lanes) / 2 + 20) if vertical else sum(lanes) - (lanes[0] + lanes[-1]) / 2
        )
        for key in filter(None, edge[:2]):
            fans[key] = max(fans[key], fan if edge.second else 0)
            ports[key, key == edge.first] += len(lanes)
    stretched = {}
    for key, node in nodes.items():
        busiest = max(ports[key, True], ports[key, False])
        wanted = [min(_MAX_FAN_WIDTH, fans[key] + 24), _PORT_SPACING * (busiest - 2)]
        for leaves in (leaf_sizes[key, True], leaf_sizes[key, False]):
            if len(leaves) > _HUB_DEGREE:
                # A hub spans all its leaves, so that every edge to them is straight.
                wanted.append(sum(leaves) + _NODE_GAP * (len(leaves) - 1))
        breadth = max(node.size[across], 8 * ceil(max(wanted) / 8)) if node.stretchable else node.size[across]
        stretched[key] = node._replace(size=(breadth, node.size[1]) if vertical else (node.size[0], breadth))
    return stretched


def _label_node_size(labels: Sequence[Size], vertical: bool) -> Size:
    """The labels stand side by side across the flow. Many of them are staggered, and need less."""
    along, across = (1, 0) if vertical else (0, 1)
    length, breadth = max(label[along] for label in labels), sum(label[across] + 8 for label in labels) - 8
    if len(labels) > 4:
        length, breadth = 2 * length + 8, max(breadth / 2, *(label[across] for label in labels))
    return (max(breadth, 4), max(length, 4)) if vertical else (max(length, 4), max(breadth, 4))


def _snapped(value: float) -> int:
    return GRID * round(value / GRID)
