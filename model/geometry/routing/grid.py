"""The sparse orthogonal grid that A* searches: tracks beside the obstacles, and the cost of each step."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from model.geometry.routing.costs import CLEARANCE, LABEL_GAP, SPACING, cost_bands, label_penalties
from model.geometry.routing.obstacle_map import Obstacles

_MIN_TRACK_GAP = 7
_CROWDED_COUNT = 8
"""With more labels or segments than this, the grid omits the tracks beside labels or short segments."""
_SHORT_SEGMENT = 100
_FAVOURED_DISCOUNT = 0.96


class RoutingGrid:
    """Axis 0 is x and axis 1 is y. Costs are worked out only for the tracks that a search reaches."""

    def __init__(
        self,
        obstacles: Obstacles,
        required: Sequence[Iterable[float]],
        favoured: Sequence[Sequence[float]],
        label: tuple[float, float] | None = None,
    ) -> None:
        """Includes the `required` coordinates and, given a `label` size, tracks where that just fits."""
        self.obstacles, self.label_size, self._favoured = obstacles, label, favoured
        self.tracks = [self._tracks(axis, required[axis]) for axis in (0, 1)]
        self.step_costs: list[list[list[float] | None]] = [
            [None] * len(self.tracks[1 - axis]) for axis in (0, 1)
        ]
        self._lengths = [[b - a for a, b in pairwise(tracks)] for tracks in self.tracks]
        self._bands = cost_bands(obstacles, 0), cost_bands(obstacles, 1)
        self._label_penalties = label_penalties(obstacles) if label else []
        self._label_costs: dict[int, list[float]] = {}

    def compute_step_costs(self, axis: int, track: int) -> list[float]:
        """The cost of each step along an axis, on one track of the other."""
        at, stops = self.tracks[1 - axis][track], self.tracks[axis]
        lengths = self._lengths[axis]
        costs = (
            [length * _FAVOURED_DISCOUNT for length in lengths]
            if at in self._favoured[1 - axis]
            else lengths[:]
        )
        count = len(costs)
        for low, high, start, end, penalty in self._bands[axis]:
            if low < at < high:
                last = bisect_left(stops, end)
                if start < end:
                    first = bisect_right(stops, start) - 1
                    for step in range(first if first > 0 else 0, last if last < count else count):
                        costs[step] += penalty
                elif 0 < last <= count:
                    costs[last - 1] += penalty
        self.step_costs[axis][track] = costs
        return costs

    def label_cost(self, column: int, row: int) -> float:
        """The cost of centring the label on a grid point."""
        costs = self._label_costs.get(row)
        if costs is None:
            xs, y = self.tracks[0], self.tracks[1][row]
            half_width, half_height = (size / 2 + LABEL_GAP for size in self.label_size or (0, 0))
            costs = self._label_costs[row] = [0.0] * len(xs)
            for (left, top, right, bottom), penalty in self._label_penalties:
                if top - half_height < y < bottom + half_height:
                    for each in range(
                        bisect_right(xs, left - half_width), bisect_left(xs, right + half_width)
                    ):
                        costs[each] += penalty
        return costs[column]

    def _tracks(self, axis: int, required: Iterable[float]) -> list[float]:
        obstacles = self.obstacles
        low, high = obstacles.window[axis], obstacles.window[axis + 2]
        borders = [r for r in obstacles.borders if r[axis] == r[axis + 2]]
        parallel_segments = [r for r in obstacles.segments if r[axis] == r[axis + 2]]
        if len(parallel_segments) > _CROWDED_COUNT:
            parallel_segments = [r for r in parallel_segments if r[3 - axis] - r[1 - axis] > _SHORT_SEGMENT]
        offsets = [
            (obstacles.boxes, CLEARANCE),
            (borders, SPACING),
            (obstacles.decorations, 8),
            (obstacles.labels if len(obstacles.labels) < _CROWDED_COUNT else [], 10),
            (parallel_segments, SPACING),
        ]
        if self.label_size:
            half = round(self.label_size[axis] / 2 + 0.25)
            offsets[:0] = [
                (obstacles.boxes, half + 14),
                (obstacles.labels + borders + parallel_segments, half + 8),
            ]
        candidates = list(self._favoured[axis])
        for rects, gap in offsets:
            candidates += [rect[axis] - gap for rect in rects]
            candidates += [rect[axis + 2] + gap for rect in rects]
        tracks = sorted(set(required))
        for value in dict.fromkeys(candidates):
            if low <= value <= high:
                index = bisect_left(tracks, value)
                if (index == 0 or value - tracks[index - 1] >= _MIN_TRACK_GAP) and (
                    index == len(tracks) or tracks[index] - value >= _MIN_TRACK_GAP
                ):
                    tracks.insert(index, value)
        return tracks
