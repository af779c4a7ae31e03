"""Lays out the children of one state: each connected component in layers, and the components in rows."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from model.geometry.shapes import Rect
from model.layout.aspect_ratio import wrap_layers
from model.layout.blocks import LayoutBlock, pack_rows
from model.layout.dot import LayoutEdge, LayoutNode, degrees_of, layered_layout
from model.layout.orders import breadth_first_order, depth_first_order

GAP = 48
_DENSE_EDGE_RATIO = 1.4
# Dot's time grows quickly past these, so larger groups are laid out in pieces.
_MAX_NODES = 200
_MAX_CYCLES = 120
_MAX_ASPECT, _MIN_ASPECT = 2.8, 0.5
_MAX_NESTED_ASPECT = 4
_CLOSE_ENOUGH = 0.5
_WRAPPING_GAIN = 1.2
"""A whole drawing is wrapped into rows if it then fits at this many times the zoom."""
_SMALL_WIDTH = 640
"""A row this long fits a window, however thin it is."""


class LayoutVariant(NamedTuple):
    """One set of layout choices. A small chart tries several, and keeps the clearest."""

    alternative_order: bool = False
    reverse_edges: bool = False
    """Whether to reverse the list of edges, which changes how Graphviz breaks ties."""
    compact: bool = False
    """Whether to search for a compact layout of siblings, and not to put them in layers."""
    thorough: bool = False
    """Whether that search has a wide beam, where the siblings are few enough."""
    refine: bool = False
    """Whether to search again in each state, for the shape that would let the last layout fit better."""


class Proportions(NamedTuple):
    """The shape that a group of siblings should have."""

    aspect: float
    strict: bool
    """Whether the group is the whole drawing, so that it matters even if the group is small."""

    @property
    def loose(self) -> "Proportions":
        return Proportions(self.aspect, False)


def lay_out_siblings(
    nodes: Mapping[str, LayoutNode],
    edges: Sequence[LayoutEdge],
    starts: Sequence[str],
    wanted: Proportions,
    variant: LayoutVariant,
) -> LayoutBlock:
    """Flow runs away from `starts`."""
    edges = edges[::-1] if variant.reverse_edges else edges
    dense = len({frozenset(edge[:2]) for edge in edges if edge.second}) > _DENSE_EDGE_RATIO * len(nodes)
    order = (breadth_first_order if dense != variant.alternative_order else depth_first_order)(
        nodes, edges, starts
    )
    rank = {key: number for number, key in enumerate(order)}
    forward = [
        LayoutEdge(edge.second, edge.first, edge.labels)
        if edge.second and rank[edge.second] < rank[edge.first]
        else edge
        for edge in edges
    ]
    return _lay_out_components({key: nodes[key] for key in order}, _merge_parallel_edges(forward), wanted)


def single_node_block(key: str, node: LayoutNode, shape: int = 0) -> LayoutBlock:
    (width, height), (x, y), *_ = node
    rects = {key: Rect.sized(x, y, width, height)}
    return LayoutBlock(rects, width + 2 * x, height + 2 * y, cost=node.cost, shapes={key: shape})


def _merge_parallel_edges(edges: Iterable[LayoutEdge]) -> list[LayoutEdge]:
    merged: dict[tuple[str, str | None], LayoutEdge] = {}
    for edge in edges:
        known = merged.get(edge[:2])
        merged[edge[:2]] = edge._replace(labels=known.labels + edge.labels) if known else edge
    return list(merged.values())


def _lay_out_components(
    nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], wanted: Proportions
) -> LayoutBlock:
    """Finds the connected components by union-find, lays out each, and packs them."""
    roots = {key: key for key in nodes}

    def find_root(key: str) -> str:
        while roots[key] != key:
            roots[key] = roots[roots[key]]
            key = roots[key]
        return key

    for edge in edges:
        roots[find_root(edge.second or edge.first)] = find_root(edge.first)
    components: dict[str, tuple[dict[str, LayoutNode], list[LayoutEdge]]] = {}
    for key, node in nodes.items():
        components.setdefault(find_root(key), ({}, []))[0][key] = node
    for edge in edges:
        components[find_root(edge.first)][1].append(edge)
    each = wanted if len(components) == 1 else wanted.loose
    return pack_rows([_lay_out_component(*group, each) for group in components.values()], GAP, wanted.aspect)


def _lay_out_component(
    nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], wanted: Proportions
) -> LayoutBlock:
    if not edges:
        return single_node_block(*next(iter(nodes.items())))
    edge_count = sum(edge.second is not None for edge in edges)
    excess = max(len(nodes) / _MAX_NODES, (edge_count - len(nodes)) / _MAX_CYCLES)
    if excess > 1:
        return _lay_out_partitioned(nodes, edges, min(len(nodes), ceil(excess * 1.5)), wanted)
    aspect, strict = wanted
    horizontal = layered_layout(nodes, edges, vertical=False)
    if strict:
        is_good = _has_good_aspect(horizontal, strict) and horizontal.aspect_error(aspect) < _CLOSE_ENOUGH
    else:
        is_row = (
            horizontal.height < horizontal.width < max(_SMALL_WIDTH, _MAX_NESTED_ASPECT * horizontal.height)
        )
        is_good = is_row or _has_good_aspect(horizontal, strict)
    if is_good:
        return horizontal
    options = [horizontal, layered_layout(nodes, edges, vertical=True)]
    if not any(_has_good_aspect(each, strict) for each in options):
        error = min(each.aspect_error(aspect) for each in options)
        if horizontal.width < horizontal.height:
            options.append(layered_layout(nodes, _reverse_alternate_leaves(edges), vertical=False))
        elif len({rect.centre[0] for rect in horizontal.rects.values()}) > 2 and (
            # Wrapping adds crossings to all but a sparse graph, so for others it is a last resort.
            edge_count <= len(nodes) or error > (0.9 if strict else 1.5)
        ):
            options.append(wrap_layers(horizontal, nodes, edges, aspect))
    elif strict and horizontal.width > _MAX_ASPECT * horizontal.height:
        rows = wrap_layers(horizontal, nodes, edges, aspect)
        if all(_WRAPPING_GAIN * rows.screen_height(aspect) < each.screen_height(aspect) for each in options):
            return rows
    return min(options, key=lambda block: (not _has_good_aspect(block, strict), block.aspect_error(aspect)))


def _has_good_aspect(block: LayoutBlock, strict: bool) -> bool:
    """Whether the aspect ratio is within limits. With `strict`, space reserved for labels does not count."""
    shape = Rect.holding(block.rects.values()) if strict else block
    return _MIN_ASPECT <= shape.width / shape.height <= _MAX_ASPECT


def _reverse_alternate_leaves(edges: Sequence[LayoutEdge]) -> list[LayoutEdge]:
    """Puts every other leaf before the node that leads to it, which halves a broad fan."""
    degrees = degrees_of(edges)
    reversed_edges = set([edge for edge in edges if edge.second and degrees[edge.second] == 1][1::2])
    return [
        LayoutEdge(edge.second, edge.first, edge.labels) if edge.second and edge in reversed_edges else edge
        for edge in edges
    ]


def _lay_out_partitioned(
    nodes: Mapping[str, LayoutNode], edges: Sequence[LayoutEdge], count: int, wanted: Proportions
) -> LayoutBlock:
    """Splits the ordered nodes into parts. A cut edge reserves label room at its end of lower degree."""
    piece_of = {key: number * count // len(nodes) for number, key in enumerate(nodes)}
    degrees, cut = degrees_of(edges), 0
    pieces: list[tuple[dict[str, LayoutNode], list[LayoutEdge]]] = [({}, []) for _ in range(count)]
    for key, node in nodes.items():
        pieces[piece_of[key]][0][key] = node
    for edge in edges:
        if edge.second and piece_of[edge.first] != piece_of[edge.second]:
            cut += 1
            edge = LayoutEdge(min(edge.first, edge.second, key=degrees.__getitem__), None, edge.labels)
        pieces[piece_of[edge.first]][1].append(edge)
    blocks = [
        _lay_out_components(members, _merge_parallel_edges(inner), wanted.loose) for members, inner in pieces
    ]
    return pack_rows(blocks, GAP + 8 * min(cut // count, 16), wanted.aspect, snake=True)
