"""Finds what touches a rectangle, among shapes that range from a label to an arrow across the whole chart."""

from collections.abc import Iterator, Sequence

from model.geometry.shapes import Rect

_Cell = tuple[int, int]
_SMALLEST = 256


def _cell_size(length: float) -> int:
    size = _SMALLEST
    while size < length:
        size *= 8
    return size


class Index:
    """Each rectangle is filed once, by its corner, in a grid whose cells are at least as wide and as tall."""

    def __init__(self) -> None:
        self.shapes: dict[str, Sequence[Rect]] = {}
        self._grids: dict[tuple[int, int], dict[_Cell, list[tuple[Rect, str]]]] = {}

    def put(self, key: str, rects: Sequence[Rect]) -> None:
        """Replaces an element's rectangles. None at all removes it."""
        for rect in self.shapes.pop(key, ()):
            grid, cell = self._place(rect)
            grid[cell].remove((rect, key))
            if not grid[cell]:
                del grid[cell]
        if rects:
            self.shapes[key] = rects
        for rect in rects:
            grid, cell = self._place(rect)
            grid.setdefault(cell, []).append((rect, key))

    def touching(self, area: Rect) -> set[str]:
        left, top, right, bottom = area
        return {
            key
            for entries in self._near(area)
            for rect, key in entries
            if rect[0] <= right and left <= rect[2] and rect[1] <= bottom and top <= rect[3]
        }

    def _place(self, rect: Rect) -> tuple[dict[_Cell, list[tuple[Rect, str]]], _Cell]:
        left, top, right, bottom = rect
        width, height = size = _cell_size(right - left), _cell_size(bottom - top)
        return self._grids.setdefault(size, {}), (int(left // width), int(top // height))

    def _near(self, area: Rect) -> Iterator[list[tuple[Rect, str]]]:
        for (width, height), grid in self._grids.items():
            columns = range(int(area.left // width) - 1, int(area.right // width) + 1)
            rows = range(int(area.top // height) - 1, int(area.bottom // height) + 1)
            if len(columns) * len(rows) > len(grid):
                yield from (entries for (x, y), entries in grid.items() if x in columns and y in rows)
            else:
                yield from (grid[x, y] for x in columns for y in rows if (x, y) in grid)
