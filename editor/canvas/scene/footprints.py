"""The rectangles that each element covers: a box's one, or an arrow's stretches and labels."""

from collections.abc import Sequence
from itertools import islice

from model.geometry.shapes import Rect
from model.geometry.spatial_index import SpatialIndex

_MAX_SINGLE_RECT = 512
"""An element no larger than this is filed as one rectangle. A long arrow is filed stretch by stretch."""


class FootprintIndex:
    def __init__(self) -> None:
        self.shapes: dict[str, Sequence[Rect]] = {}
        self._index = SpatialIndex()
        self._owners: dict[str, str] = {}

    def put(self, key: str, rects: Sequence[Rect]) -> None:
        """Replaces an element's rectangles. None at all removes it."""
        for number in range(len(self.shapes.pop(key, ()))):
            if self._owners.pop(piece := f"{number} {key}", None):
                self._index.remove(piece)
        if rects:
            self.shapes[key] = rects
            whole = Rect.holding(rects) if len(rects) > 1 else rects[0]
            for number, rect in enumerate(
                [whole] if max(whole.width, whole.height) <= _MAX_SINGLE_RECT else rects
            ):
                self._owners[piece := f"{number} {key}"] = key
                self._index.put(piece, rect)

    def near(self, area: Rect) -> set[str]:
        """Everything that touches an area, and some arrows that only go round it."""
        return set(map(self._owners.__getitem__, self._index.touching(area)))

    def near_up_to(self, area: Rect, limit: float) -> set[str] | None:
        """As `near`, or None if there are more than this many. A crowd is not listed to its end."""
        keys, found = map(self._owners.__getitem__, self._index.iter_touching(area)), set[str]()
        while len(found) <= limit and (more := list(islice(keys, 64))):
            found.update(more)
        return found if len(found) <= limit else None

    def touching(self, area: Rect) -> set[str]:
        reach = area.grown(1e-6)
        return {key for key in self.near(area) if any(map(reach.overlaps, self.shapes[key]))}
