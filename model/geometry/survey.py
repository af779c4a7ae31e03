"""Looks at the parts of the board that one arrow needs, and remembers how far it looked."""

from math import inf

from model.geometry.board import Board, Surroundings, segments_of
from model.geometry.frames import Frame
from model.geometry.jobs import Job
from model.geometry.shapes import Line, Rect

_LONG = 500
_VAST = 250
_CORRIDOR = 280


class Survey:
    """`seen` holds all that the route depends on: a change elsewhere cannot alter it."""

    def __init__(self, job: Job, board: Board) -> None:
        self.job, self.board = job, board
        level = job.levels[0]
        self.holder = board.frames.frames[level] if level else None
        """The state that the whole arrow is inside. It may also be one of the ends."""
        ends = [end.rect for end in (job.source, *job.targets) if end and end != self.holder]
        self.seen = self._core = Rect.holding([*ends, *(Rect(*point, *point) for point in job.waypoints)])

    def look(self, *areas: Rect) -> Surroundings:
        return self._look(Rect.holding(areas), *areas)

    def along(self, line: Line) -> Surroundings:
        """What a label anywhere on a line could touch."""
        x, y = self.job.pill.width / 2, self.job.pill.height / 2
        return self.look(*(Rect(x0 - x, y0 - y, x1 + x, y1 + y) for x0, y0, x1, y1 in segments_of(line)))

    def between(self, source: Rect, target: Frame, margin: float) -> Surroundings:
        """What lies within a margin of the arrow's ends and bends, inside the state that holds them."""
        window = self._window(margin, source, target.rect)
        if self.job.waypoints or min(window.width, window.height) < 4 * _CORRIDOR:
            return self._look(window)
        if sum(len(self.board.frames.inside[level].touching(window)) for level in self.job.levels) < _VAST:
            return self._look(window)
        # Too many states to weigh: keep to a corridor along the source's row and the target's column.
        breadth = _CORRIDOR + margin / 4
        row = Rect(window.left, source.top - breadth, window.right, source.bottom + breadth)
        column = Rect(target.rect.left - breadth, window.top, target.rect.right + breadth, window.bottom)
        near = self._look(window, row, column)
        for left, right in ((window.left - 1, column.left), (column.right, window.right + 1)):
            for top, bottom in ((window.top - 1, row.top), (row.bottom, window.bottom + 1)):
                if left < right and top < bottom:
                    near.signs.append(Rect(left, top, right, bottom))
        return near

    def _look(self, window: Rect, *areas: Rect) -> Surroundings:
        self.seen = Rect.holding((self.seen, window))
        return self.board.around(self.job, window, *areas)

    def _window(self, margin: float, *ends: Rect) -> Rect:
        core = self._core
        window = core.grown(margin)
        for wall in self.board.walls_in(self.job, core) if core.width + core.height > _LONG else ():
            # A state that bars the whole window has to be gone around.
            if wall not in ends and wall.top <= window.top and window.bottom <= wall.bottom:
                window = Rect.holding((window, core._replace(top=wall.top, bottom=wall.bottom).grown(margin)))
            elif wall not in ends and wall.left <= window.left and window.right <= wall.right:
                window = Rect.holding((window, core._replace(left=wall.left, right=wall.right).grown(margin)))
        if self.holder is None:
            return window
        if self.job.levels[0] in self.job.ends:
            window = Rect.holding((core, _reaching_a_side(window, self.holder.rect)))
        limit = Rect.holding((self.holder.rect, core))
        return Rect(*map(max, window[:2], limit[:2]), *map(min, window[2:], limit[2:]))


def _reaching_a_side(window: Rect, outer: Rect) -> Rect:
    """Stretches a window to the nearest side of the state around it, other than the top."""
    gaps = {0: window.left - outer.left, 2: outer.right - window.right, 3: outer.bottom - window.bottom}
    reach = max(min(gaps.values()), 200)
    return Rect(*(outer[side] if gaps.get(side, inf) <= reach else window[side] for side in range(4)))
