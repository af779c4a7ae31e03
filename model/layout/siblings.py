"""Arranges the children of one state: in layers where arrows join them, in rows where none do."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from model.geometry.shapes import Rect
from model.layout.blocks import Block, packed
from model.layout.dot import Link, Node, degrees_of, layered
from model.layout.folding import folded
from model.layout.orders import flow_order, ring_order

GAP = 48
_DENSE = 1.4
# Dot's time grows quickly past these, so larger groups are laid out in pieces.
_MOST_NODES = 200
_MOST_CYCLES = 120
_WIDEST, _TALLEST = 2.8, 0.5
_WIDEST_INSIDE = 4
_SMALL = 640
"""A row this long fits a window, however thin it is."""


class Variant(NamedTuple):
    """One way to go about a layout. A small chart tries several, and keeps the least tangled."""

    other_order: bool = False
    backwards: bool = False
    """Whether to take the links last first, which changes how Graphviz breaks ties."""


def arranged(
    nodes: Mapping[str, Node], links: Sequence[Link], starts: Sequence[str], strict: bool, variant: Variant
) -> Block:
    """Flow runs away from `starts`. With `strict`, even a small group gets a screen's proportions."""
    links = links[::-1] if variant.backwards else links
    dense = len({frozenset(link[:2]) for link in links if link.second}) > _DENSE * len(nodes)
    order = (ring_order if dense != variant.other_order else flow_order)(nodes, links, starts)
    rank = {key: number for number, key in enumerate(order)}
    forward = [
        Link(link.second, link.first, link.labels)
        if link.second and rank[link.second] < rank[link.first]
        else link
        for link in links
    ]
    return _groups({key: nodes[key] for key in order}, _merged(forward), strict)


def alone(key: str, node: Node) -> Block:
    (width, height), (x, y), _ = node
    return Block({key: Rect.sized(x, y, width, height)}, width + 2 * x, height + 2 * y)


def _merged(links: Iterable[Link]) -> list[Link]:
    merged: dict[tuple[str, str | None], Link] = {}
    for link in links:
        known = merged.get(link[:2])
        merged[link[:2]] = link._replace(labels=known.labels + link.labels) if known else link
    return list(merged.values())


def _groups(nodes: Mapping[str, Node], links: Sequence[Link], strict: bool) -> Block:
    """Each connected group by itself, then all of them packed."""
    leaders = {key: key for key in nodes}

    def leader(key: str) -> str:
        while leaders[key] != key:
            leaders[key] = leaders[leaders[key]]
            key = leaders[key]
        return key

    for link in links:
        leaders[leader(link.second or link.first)] = leader(link.first)
    groups: dict[str, tuple[dict[str, Node], list[Link]]] = {}
    for key, node in nodes.items():
        groups.setdefault(leader(key), ({}, []))[0][key] = node
    for link in links:
        groups[leader(link.first)][1].append(link)
    return packed([_connected(*group, strict and len(groups) == 1) for group in groups.values()], GAP)


def _connected(nodes: Mapping[str, Node], links: Sequence[Link], strict: bool) -> Block:
    if not links:
        return alone(*next(iter(nodes.items())))
    joining = sum(link.second is not None for link in links)
    excess = max(len(nodes) / _MOST_NODES, (joining - len(nodes)) / _MOST_CYCLES)
    if excess > 1:
        return _in_pieces(nodes, links, min(len(nodes), ceil(excess * 1.5)))
    level = layered(nodes, links, upright=False)
    if _fits(level, strict) or (
        not strict and level.height < level.width < max(_SMALL, _WIDEST_INSIDE * level.height)
    ):
        return level
    options = [level, layered(nodes, links, upright=True)]
    if not _fits(options[1], strict):
        if level.width < level.height:
            options.append(layered(nodes, _two_sided(links), upright=False))
        elif len({rect.centre[0] for rect in level.rects.values()}) > 2 and (
            # A fold tangles all but a simple flow, so others are folded only when there is no other way.
            joining <= len(nodes) or min(each.awkwardness for each in options) > (0.9 if strict else 1.5)
        ):
            options.append(folded(level, nodes, links))
    return min(options, key=lambda block: (not _fits(block, strict), block.awkwardness))


def _fits(block: Block, strict: bool) -> bool:
    """Strictly, the room that is kept for labels does not count: it may stay empty."""
    shape = Rect.holding(block.rects.values()) if strict else block
    return _TALLEST <= shape.width / shape.height <= _WIDEST


def _two_sided(links: Sequence[Link]) -> list[Link]:
    """Puts every other dead end before the state that leads to it, which halves a broad fan."""
    degrees = degrees_of(links)
    turned = set([link for link in links if link.second and degrees[link.second] == 1][1::2])
    return [
        Link(link.second, link.first, link.labels) if link.second and link in turned else link
        for link in links
    ]


def _in_pieces(nodes: Mapping[str, Node], links: Sequence[Link], count: int) -> Block:
    """Cuts the flow into runs. A link that is cut leaves room for its labels beside its less busy end."""
    piece_of = {key: number * count // len(nodes) for number, key in enumerate(nodes)}
    degrees, cut = degrees_of(links), 0
    pieces: list[tuple[dict[str, Node], list[Link]]] = [({}, []) for _ in range(count)]
    for key, node in nodes.items():
        pieces[piece_of[key]][0][key] = node
    for link in links:
        if link.second and piece_of[link.first] != piece_of[link.second]:
            cut += 1
            link = Link(min(link.first, link.second, key=degrees.__getitem__), None, link.labels)
        pieces[piece_of[link.first]][1].append(link)
    blocks = [_groups(members, _merged(inner), strict=False) for members, inner in pieces]
    return packed(blocks, GAP + 8 * min(cut // count, 16), snake=True)
