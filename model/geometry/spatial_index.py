"""A spatial index of rectangles: a hierarchical hash grid."""

from collections.abc import Iterator

from model.geometry.shapes import Rect

_MAX_LINEAR_SCAN = 32
_MIN_CELL_SIZE = 512

Cell = tuple[int, int]


class SpatialIndex:
    """Stores each rectangle once, by its top left corner, in a grid whose cells are at least its size."""

    def __init__(self) -> None:
        self._rects: dict[str, Rect] = {}
        self._grids: dict[Cell, dict[Cell, dict[str, Rect]]] | None = None

    def __getitem__(self, key: str) -> Rect:
        return self._rects[key]

    def put(self, key: str, rect: Rect) -> None:
        self.remove(key)
        self._rects[key] = rect
        if self._grids is not None:
            _cell_for(self._grids, rect)[key] = rect
        elif len(self._rects) > _MAX_LINEAR_SCAN:
            self._grids = {}
            for each, stored_rect in self._rects.items():
                _cell_for(self._grids, stored_rect)[each] = stored_rect

    def remove(self, key: str) -> None:
        rect = self._rects.pop(key, None)
        if rect and self._grids is not None:
            del _cell_for(self._grids, rect)[key]

    def touching(self, area: Rect) -> list[str]:
        """The keys of the rectangles that touch an area, in no particular order."""
        return list(self.iter_touching(area))

    def iter_touching(self, area: Rect) -> Iterator[str]:
        """A lazy version of `touching`, for a caller that may stop early."""
        left, top, right, bottom = area
        return (
            key
            for cell in self._cells_near(area)
            for key, (x0, y0, x1, y1) in cell.items()
            if x0 <= right and left <= x1 and y0 <= bottom and top <= y1
        )

    def _cells_near(self, area: Rect) -> list[dict[str, Rect]]:
        if self._grids is None:
            return [self._rects]
        found: list[dict[str, Rect]] = []
        for (width, height), grid in self._grids.items():
            columns = range(int(area.left // width) - 1, int(area.right // width) + 1)
            rows = range(int(area.top // height) - 1, int(area.bottom // height) + 1)
            if len(columns) * len(rows) > len(grid):
                found += [cell for (x, y), cell in grid.items() if x in columns and y in rows]
            else:
                found += [grid[x, y] for x in columns for y in rows if (x, y) in grid]
        return found


def _cell_for(grids: dict[Cell, dict[Cell, dict[str, Rect]]], rect: Rect) -> dict[str, Rect]:
    width = height = _MIN_CELL_SIZE
    while width < rect.right - rect.left:
        width *= 4
    while height < rect.bottom - rect.top:
        height *= 4
    grid = grids.setdefault((width, height), {})
    return grid.setdefault((int(rect.left // width), int(rect.top // height)), {})
