"""Places one connected group of siblings in layers, with Graphviz's dot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from model.geometry.lanes import lane_widths
from model.geometry.shapes import Rect
from model.layout.blocks import Block

Size = tuple[float, float]
GRID = 4
_PORT = 16
_HUB = 5
_LONGEST_FAN = 280
_POINTS = 72
_ALONG, _BESIDE = 28, 32
"""The gaps between layers, and within one."""


class Node(NamedTuple):
    size: Size
    margin: Size = (0, 0)
    """Kept free on both sides, for self-loops."""
    stretches: bool = False
    """Whether it may grow to give its arrows room."""


class Link(NamedTuple):
    """All the arrows between two siblings. With only a `first`, just room for labels beside it."""

    first: str
    second: str | None
    labels: tuple[Size, ...]


def layered(nodes: Mapping[str, Node], links: Sequence[Link], upright: bool) -> Block:
    """Links point from earlier nodes to later ones. Each gets a box of its own, which its labels will use."""
    import pygraphviz

    numbers = {key: number for number, key in enumerate(nodes)}
    nodes = _stretched(nodes, links, upright)
    sizes = [(width + 2 * x, height + 2 * y) for (width, height), (x, y), _ in nodes.values()]
    # In a simple flow, the shortest link into each node is kept straight, and the others go around.
    sparse = len(links) <= len(nodes)
    nearest = {link.second: link for link in sorted(links, key=lambda link: numbers[link.first])}
    edges = []
    for link in links:
        weight = min(len(link.labels), 3) + (
            4 if sparse and link.second and nearest[link.second] is link else 0
        )
        edges.append(f"{numbers[link.first]}->{len(sizes)}[weight={weight}];")
        if link.second is not None:
            edges.append(f"{len(sizes)}->{numbers[link.second]}[weight={weight}];")
        sizes.append(_label_room(link.labels, upright))
    # Graphviz only ever sees numbers: a designer's words stay out of its language.
    source = (
        f"digraph{{rankdir={'TB' if upright else 'LR'};splines=none;nslimit=4;mclimit=2;"
        f"ranksep={_ALONG / _POINTS};nodesep={_BESIDE / _POINTS};"
        'node[shape=box,fixedsize=true,label=""];'
        + "".join(f"{n}[width={w / _POINTS:.3f},height={h / _POINTS:.3f}];" for n, (w, h) in enumerate(sizes))
        + "".join(edges)
        + "}"
    )
    graph = pygraphviz.AGraph(string=source)
    centres = {
        int(words[1]): (_snapped(float(words[2]) * _POINTS), _snapped(-float(words[3]) * _POINTS))
        for words in map(bytes.split, graph.draw(format="plain", prog="dot").splitlines())
        if words[0] == b"node"
    }
    graph.close()
    bounds = Rect.holding(Rect.centred(centres[number], *size) for number, size in enumerate(sizes))
    left, top = _snapped(bounds.left), _snapped(bounds.top)
    rects = {
        key: Rect.centred(centres[numbers[key]], *node.size).moved(-left, -top) for key, node in nodes.items()
    }
    return Block(rects, _snapped(bounds.width), _snapped(bounds.height), upright)


def degrees_of(links: Sequence[Link]) -> Counter[str]:
    return Counter(key for link in links for key in link[:2] if key)


def _stretched(nodes: Mapping[str, Node], links: Sequence[Link], upright: bool) -> dict[str, Node]:
    """Grows busy states across the flow, so that their arrows can meet them side by side."""
    across = int(not upright)
    fans, ports = dict.fromkeys(nodes, 0.0), Counter[tuple[str, bool]]()
    degrees, dead_ends = degrees_of(links), defaultdict[tuple[str, bool], list[float]](list)
    for link in links:
        for key, other in ((link.first, link.second), (link.second, link.first)):
            if key and other and degrees[other] == 1:
                dead_ends[key, key == link.first].append(nodes[other].size[across])
        lanes = lane_widths([label[across] for label in link.labels])
        # Labels on upright arrows can be staggered, and then each need only clear the next line.
        fan = (len(lanes) - 1) * (max(lanes) / 2 + 20) if upright else sum(lanes) - (lanes[0] + lanes[-1]) / 2
        for key in filter(None, link[:2]):
            fans[key] = max(fans[key], fan if link.second else 0)
            ports[key, key == link.first] += len(lanes)
    stretched = {}
    for key, node in nodes.items():
        busiest = max(ports[key, True], ports[key, False])
        wanted = [min(_LONGEST_FAN, fans[key] + 24), _PORT * (busiest - 2)]
        for leaves in (dead_ends[key, True], dead_ends[key, False]):
            if len(leaves) > _HUB:
                # A hub reaches as far as its spokes, so that every one of them is straight.
                wanted.append(sum(leaves) + _BESIDE * (len(leaves) - 1))
        breadth = max(node.size[across], 8 * ceil(max(wanted) / 8)) if node.stretches else node.size[across]
        stretched[key] = node._replace(size=(breadth, node.size[1]) if upright else (node.size[0], breadth))
    return stretched


def _label_room(labels: Sequence[Size], upright: bool) -> Size:
    """The labels stand side by side across the flow. Many of them are staggered, and need less."""
    along, across = (1, 0) if upright else (0, 1)
    length, breadth = max(label[along] for label in labels), sum(label[across] + 8 for label in labels) - 8
    if len(labels) > 4:
        length, breadth = 2 * length + 8, max(breadth / 2, *(label[across] for label in labels))
    return (max(breadth, 4), max(length, 4)) if upright else (max(length, 4), max(breadth, 4))


def _snapped(value: float) -> int:
    return GRID * round(value / GRID)
