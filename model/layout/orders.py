"""Orders siblings for a layered layout, in which every link points from an earlier one to a later one."""

from collections.abc import Iterable, Sequence

from model.layout.dot import Link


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


def ring_order(nodes: Iterable[str], links: Sequence[Link], starts: Sequence[str]) -> list[str]:
    """By distance from the start, whichever way the arrows point. Following a dense web makes a strip."""
    neighbours: dict[str, list[str]] = {key: [] for key in nodes}
    for link in links:
        if link.second:
            neighbours[link.first].append(link.second)
            neighbours[link.second].append(link.first)
    order: dict[str, None] = {}
    for root in (*starts, *neighbours):
        ring = [root]
        while ring := [key for key in dict.fromkeys(ring) if key not in order]:
            order |= dict.fromkeys(ring)
            ring = [other for key in ring for other in neighbours[key]]
    return list(order)
