"""Arranges the children of one state: in layers where arrows join them, in rows where none do."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, sqrt

from model.geometry.shapes import Rect
from model.layout.blocks import Block, packed
from model.layout.dot import Link, Node, layered

GAP = 48
# Dot's time grows quickly past these, so larger groups are laid out in pieces.
_MOST_NODES = 64
_MOST_LINKS = 110
_WIDEST, _TALLEST = 2.8, 0.5
_SMALL = 900
"""A row this long fits a window, however thin it is."""


def arranged(nodes: Mapping[str, Node], links: Sequence[Link], starts: Sequence[str], strict: bool) -> Block:
    """Flow runs away from `starts`. With `strict`, even a small group gets a screen's proportions."""
    order = flow_order(nodes, links, starts)
    rank = {key: number for number, key in enumerate(order)}
    forward = [
        Link(link.second, link.first, link.labels)
        if link.second and rank[link.second] < rank[link.first]
        else link
        for link in links
    ]
    return _groups({key: nodes[key] for key in order}, _merged(forward), strict)


def flow_order(nodes: Iterable[str], links: Sequence[Link], starts: Sequence[str]) -> list[str]:
    """An order in which arrows point forwards, except for those that close a loop."""
    following: dict[str, list[str]] = {key: [] for key in nodes}
    for link in links:
        if link.second:
            following[link.first].append(link.second)
    order: list[str] = []
    seen = set()
    for root in (*starts, *following):
        finished, path = [], [] if root in seen else [(root, reversed(following[root]))]
        seen.add(root)
        while path:
            step = next((key for key in path[-1][1] if key not in seen), None)
            if step is None:
                finished.append(path.pop()[0])
            else:
                seen.add(step)
                path.append((step, reversed(following[step])))
        order += reversed(finished)
    return order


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
            leaders[key] = key = leaders[leaders[key]]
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
        [(key, ((width, height), (x, y)))] = nodes.items()
        return Block({key: Rect.sized(x, y, width, height)}, width + 2 * x, height + 2 * y)
    excess = max(len(nodes) / _MOST_NODES, len(links) / _MOST_LINKS)
    if excess > 1:
        return _in_pieces(nodes, links, min(len(nodes), ceil(excess * 1.5)))
    level = layered(nodes, links, upright=False)
    if _fits(level) or (not strict and max(level.width, level.height) < _SMALL):
        return level
    best = min(level, layered(nodes, links, upright=True), key=lambda block: block.awkwardness)
    if _fits(best) or len(nodes) < 4 or not (strict or len(nodes) > 12):
        return best
    ratio = max(level.width / level.height, level.height / level.width)
    pieces = _in_pieces(
        nodes, links, min(len(nodes), max(2, round(sqrt(ratio / 2)))), level.width > level.height
    )
    return min(best, pieces, key=lambda block: block.awkwardness)


def _fits(block: Block) -> bool:
    return _TALLEST <= block.width / block.height <= _WIDEST


def _in_pieces(nodes: Mapping[str, Node], links: Sequence[Link], count: int, as_rows: bool = False) -> Block:
    """Cuts the flow into runs. A link that is cut leaves room for its labels beside its less busy end."""
    piece_of = {key: number * count // len(nodes) for number, key in enumerate(nodes)}
    degree = dict.fromkeys(nodes, 0)
    for link in links:
        degree[link.first] += 1
        degree[link.second or link.first] += 1
    pieces: list[tuple[dict[str, Node], list[Link]]] = [({}, []) for _ in range(count)]
    for key, node in nodes.items():
        pieces[piece_of[key]][0][key] = node
    cut = 0
    for link in links:
        if link.second and piece_of[link.first] != piece_of[link.second]:
            cut += 1
            link = Link(min(link.first, link.second, key=degree.__getitem__), None, link.labels)
        pieces[piece_of[link.first]][1].append(link)
    blocks = [
        layered(members, _merged(inner), upright=False)
        if as_rows
        else _groups(members, _merged(inner), False)
        for members, inner in pieces
    ]
    return packed(blocks, GAP + 8 * min(cut // count, 16), snake=True)
