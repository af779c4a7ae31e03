"""Counts what is wrong with a drawing, knowing nothing of how it was made."""

from itertools import pairwise
from typing import NamedTuple

from model.geometry.drawing import Drawing
from model.geometry.shapes import Rect


class Flaws(NamedTuple):
    overlapping_states: int = 0
    overlapping_labels: int = 0
    through_states: int = 0
    crossings: int = 0
    shared_runs: int = 0


def drawn(chart):
    drawing = Drawing()
    drawing.update(chart)
    drawing.finish()
    return drawing


def flaws_of(chart):
    drawing = drawn(chart)
    routes = {key: route for key, route in drawing.routes.items() if not drawing.is_in_card(key)}
    labels = [rect for route in routes.values() for rect in (route.label, *dict(route.tags).values()) if rect]
    return count_flaws(chart, drawing.rects, {key: route.lines for key, route in routes.items()}, labels)


def count_flaws(chart, rects, lines, labels):
    """`rects` are by state, `lines` by arrow. A label may lie inside a parent, but not on its border."""
    tree = chart.tree
    around = {key: set(tree.ancestors(key)) if key in chart.states else set() for key in rects}
    for key, sticky in chart.stickies.items():
        if sticky.parent in rects:
            around[key] = {sticky.parent, *around[sticky.parent]}
    parents = set().union(*around.values())
    items = [(rect.grown(-0.5), "state", key) for key, rect in rects.items()]
    items += [(rect.grown(-0.5), "label", None) for rect in labels]
    items += [
        (Rect.around(ends), "line", key) for key in lines for line in lines[key] for ends in pairwise(line)
    ]
    states = overlaps = crossings = shared = 0
    through = set()
    for pair in _touching(items):
        (a, first, a_key), (b, second, b_key) = sorted(pair, key=lambda item: item[1])
        if first == second == "state":
            nested = (a_key in around[b_key] and a.holds(b)) or (b_key in around[a_key] and b.holds(a))
            states += not nested
        elif first == "label" and second != "line":
            overlaps += not (b_key in parents and b.holds(a))
        elif first == "line" and second == "state":
            arrow = chart.transitions[a_key]
            ends = [end for end in (arrow.source, *arrow.targets) if end in chart.states]
            if a.overlaps(b) and not any(b_key == end or tree.is_inside(end, b_key) for end in ends):
                through.add((a_key, b_key))
        elif first == second == "line" and a_key != b_key:
            if (a.width > a.height) != (b.width > b.height):
                crossings += a.overlaps(b)
            else:
                shared += (
                    min(a.right, b.right) - max(a.left, b.left) + min(a.bottom, b.bottom) - max(a.top, b.top)
                    > 2
                )
    return Flaws(states, overlaps, len(through), crossings, shared)


def _touching(items):
    open_items = []
    for item in sorted(items, key=lambda each: each[0].left):
        rect = item[0]
        open_items = [other for other in open_items if other[0].right >= rect.left]
        yield from (
            (item, other) for other in open_items if other[0][1] <= rect[3] and rect[1] <= other[0][3]
        )
        open_items.append(item)


def proportions(rects):
    bounds = Rect.holding(rects)
    return max(bounds.width / bounds.height, bounds.height / bounds.width)
