"""Finds the points where a fork's branches may leave its first line, the trunk."""

from itertools import pairwise

from model.geometry.routing.astar import Port
from model.geometry.shapes import Line, Rect, fraction_at, length_of

_CORNER_MARGIN = 20
_BEFORE_LABEL_COST = 400
_ON_ARROWHEAD_COST = 100
_UNDER_LABEL_COST = 2000


def branch_ports(trunk: Line, label: Rect | None, target: Rect) -> list[Port]:
    """The candidate ports, cheapest past the label so that it visibly applies to every branch.

    A label may cover nearly all of a short line or a loop, so ports under it are costly but allowed.
    """
    length, label_fraction = length_of(trunk), fraction_at(trunk, label.centre) if label else 0
    ports: list[Port] = []
    for a, b in pairwise(trunk):
        axis = int(a[0] == b[0])
        low, high = sorted((a[axis], b[axis]))
        for at in (low + _CORNER_MARGIN, high - _CORNER_MARGIN, target.centre[axis], (low + high) / 2):
            point = (a[0], at) if axis else (at, a[1])
            if low < at < high:
                fraction = fraction_at(trunk, point)
                cost = _BEFORE_LABEL_COST * (fraction < label_fraction)
                cost += _ON_ARROWHEAD_COST * ((1 - fraction) * length < _CORNER_MARGIN - 1)
                cost += _UNDER_LABEL_COST * bool(label and label.overlaps(Rect(*point, *point).grown(6)))
                ports += [(point, heading, cost) for heading in (1 - axis, 3 - axis)]
    return ports
