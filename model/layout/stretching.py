"""The larger shapes that a busy state may take, so that its transitions can meet it side by side."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from model.geometry.cards import round_up_to_8
from model.geometry.routing.lanes import lane_widths
from model.layout.dot import LayoutEdge, LayoutNode, Size

_MAX_FAN_WIDTH = 320
_STRETCH_COST = 15
_MIN_HUB_NEIGHBOURS = 6


def stretched_shapes(
    key: str, nodes: Mapping[str, Sequence[LayoutNode]], edges: Sequence[LayoutEdge]
) -> list[LayoutNode]:
    """A state's own shape, then one wider and one taller if it has the transitions for that."""
    node, labels = nodes[key][0], defaultdict[str, list[Size]](list)
    for edge in edges:
        if edge.second and key in edge[:2]:
            labels[edge.second if edge.first == key else edge.first] += edge.labels
    sizes, is_hub = [], len(labels) >= _MIN_HUB_NEIGHBOURS
    for axis in (0, 1):
        lanes = [lane_widths([label[axis] + 6 for label in pair]) for pair in labels.values()]
        fan = max((sum(each) - (each[0] + each[-1]) / 2 for each in lanes), default=0)
        wanted = min(fan + 32, _MAX_FAN_WIDTH)
        if is_hub:
            # Half of the neighbours go on each long side, and the outer ones overhang.
            breadths = [nodes[other][0].size[axis] + 32 for other in labels]
            wanted = max(wanted, sum(breadths) / 2 * (1 - 4 / len(breadths)) + 64)
        if (breadth := round_up_to_8(wanted)) > node.size[axis]:
            sizes.append((node.size[0], breadth) if axis else (breadth, node.size[1]))
    shapes = [node._replace(size=size, cost=_STRETCH_COST) for size in sizes]
    # A hub's own shape would look best until its last neighbours found no room.
    return shapes if is_hub and shapes else [node, *shapes]
