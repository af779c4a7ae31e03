"""A spatial index of the rectangles that elements cover: a box, or a transition's segments and labels."""

from collections.abc import Sequence
from itertools import islice

from model.geometry.shapes import Rect
from model.geometry.spatial_index import SpatialIndex

_MAX_SINGLE_RECT = 512
"""An element up to this size is indexed as one rectangle, and a larger one segment by segment."""


class FootprintIndex:
    def __init__(self) -> None:
        self.shapes: dict[str, Sequence[Rect]] = {}
        self._index = SpatialIndex()
        self._owners: dict[str, str] = {}

    def put(self, key: str, rects: Sequence[Rect]) -> None:
        """Replaces an element's rectangles. An empty sequence removes the element."""
        for number in range(len(self.shapes.pop(key, ()))):
            if self._owners.pop(piece := f"{number} {key}", None):
                self._index.remove(piece)
        if rects:
            self.shapes[key] = rects
            whole = Rect.holding(rects) if len(rects) > 1 else rects[0]
            for number, rect in enumerate(
                [whole] if max(whole.width, whole.height) <= _MAX_SINGLE_RECT else rects
            ):
                piece = f"{number} {key}"
                self._owners[piece] = key
                self._index.put(piece, rect)

    def near(self, area: Rect) -> set[str]:
        """The elements that touch an area, and possibly some small transitions whose bounding box does."""
        return set(map(self._owners.__getitem__, self._index.touching(area)))

    def near_up_to(self, area: Rect, limit: float) -> set[str] | None:
        """Like `near`, but stops and returns None once there are more than `limit` elements."""
        keys, found = map(self._owners.__getitem__, self._index.iter_touching(area)), set[str]()
        while len(found) <= limit and (more := list(islice(keys, 64))):
            found.update(more)
        return found if len(found) <= limit else None

    def touching(self, area: Rect) -> set[str]:
        reach = area.grown(1e-6)
        return {key for key in self.near(area) if any(map(reach.overlaps, self.shapes[key]))}
