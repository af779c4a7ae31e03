"""Orders siblings for a layered layout, which breaks cycles by pointing every edge forwards."""

from collections.abc import Iterable, Sequence

from model.layout.dot import LayoutEdge


def depth_first_order(nodes: Iterable[str], edges: Sequence[LayoutEdge], starts: Sequence[str]) -> list[str]:
    """Reverse postorder of a depth-first search. Only edges that close a cycle point backwards."""
    successors: dict[str, list[str]] = {key: [] for key in nodes}
    for edge in edges:
        if edge.second:
            successors[edge.first].append(edge.second)
    order: list[str] = []
    seen = set()
    for root in (*starts, *successors):
        postorder = []
        stack = [] if root in seen else [(root, reversed(successors[root]))]
        seen.add(root)
        while stack:
            step = next((key for key in stack[-1][1] if key not in seen), None)
            if step is None:
                postorder.append(stack.pop()[0])
            else:
                seen.add(step)
                stack.append((step, reversed(successors[step])))
        order += reversed(postorder)
    return order


def breadth_first_order(
    nodes: Iterable[str], edges: Sequence[LayoutEdge], starts: Sequence[str]
) -> list[str]:
    """Breadth-first order, ignoring direction. It suits a dense graph, which depth-first makes a strip."""
    neighbours: dict[str, list[str]] = {key: [] for key in nodes}
    for edge in edges:
        if edge.second:
            neighbours[edge.first].append(edge.second)
            neighbours[edge.second].append(edge.first)
    order: dict[str, None] = {}
    for root in (*starts, *neighbours):
        frontier = [root]
        while frontier := [key for key in dict.fromkeys(frontier) if key not in order]:
            order |= dict.fromkeys(frontier)
            frontier = [other for key in frontier for other in neighbours[key]]
    return list(order)
