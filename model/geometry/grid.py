"""The few level and upright tracks that are worth trying for one arrow, and what each step on them costs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from model.geometry.board import Surroundings
from model.geometry.costs import CLEARANCE, LABEL_GAP, SPACING, bars_of, label_hazards

_CLOSEST = 7
_FEW = 8
"""Among more labels or segments than this, there are tracks enough without those beside short things."""
_SHORT = 100
_FAVOUR = 0.96


class Grid:
    """Axis 0 is x and axis 1 is y. Costs are worked out only for the tracks that a search reaches."""

    def __init__(
        self,
        near: Surroundings,
        needed: Sequence[Iterable[float]],
        favoured: Sequence[Sequence[float]],
        label: tuple[float, float] | None = None,
    ) -> None:
        """Has all the `needed` coordinates. With a `label` size, it also has tracks where that just fits."""
        self.near, self.label, self._favoured = near, label, favoured
        self.tracks = [self._tracks(axis, needed[axis]) for axis in (0, 1)]
        self.steps: list[list[list[float] | None]] = [[None] * len(self.tracks[1 - axis]) for axis in (0, 1)]
        self._lengths = [[b - a for a, b in pairwise(tracks)] for tracks in self.tracks]
        self._bars = bars_of(near, 0), bars_of(near, 1)
        self._hazards = label_hazards(near) if label else []
        self._label_costs: dict[int, list[float]] = {}

    def price_steps(self, axis: int, track: int) -> list[float]:
        """The cost of each step along an axis, on one track of the other."""
        at, stops = self.tracks[1 - axis][track], self.tracks[axis]
        lengths = self._lengths[axis]
        costs = [length * _FAVOUR for length in lengths] if at in self._favoured[1 - axis] else lengths[:]
        count = len(costs)
        for low, high, start, end, fee in self._bars[axis]:
            if low < at < high:
                last = bisect_left(stops, end)
                if start < end:
                    first = bisect_right(stops, start) - 1
                    for step in range(first if first > 0 else 0, last if last < count else count):
                        costs[step] += fee
                elif 0 < last <= count:
                    costs[last - 1] += fee
        self.steps[axis][track] = costs
        return costs

    def label_cost(self, column: int, row: int) -> float:
        """What it costs to centre the label where two tracks meet."""
        costs = self._label_costs.get(row)
        if costs is None:
            xs, y = self.tracks[0], self.tracks[1][row]
            half_width, half_height = (size / 2 + LABEL_GAP for size in self.label or (0, 0))
            costs = self._label_costs[row] = [0.0] * len(xs)
            for (left, top, right, bottom), fee in self._hazards:
                if top - half_height < y < bottom + half_height:
                    for each in range(
                        bisect_right(xs, left - half_width), bisect_left(xs, right + half_width)
                    ):
                        costs[each] += fee
        return costs[column]

    def _tracks(self, axis: int, needed: Iterable[float]) -> list[float]:
        near = self.near
        low, high = near.window[axis], near.window[axis + 2]
        borders = [r for r in near.borders if r[axis] == r[axis + 2]]
        runs = [r for r in near.segments if r[axis] == r[axis + 2]]
        if len(runs) > _FEW:
            runs = [r for r in runs if r[3 - axis] - r[1 - axis] > _SHORT]
        beside = [
            (near.walls, CLEARANCE),
            (borders, SPACING),
            (near.signs, 8),
            (near.labels if len(near.labels) < _FEW else [], 10),
            (runs, SPACING),
        ]
        if self.label:
            half = round(self.label[axis] / 2 + 0.25)
            beside[:0] = [(near.walls, half + 14), (near.labels + borders + runs, half + 8)]
        wanted = list(self._favoured[axis])
        for rects, gap in beside:
            wanted += [rect[axis] - gap for rect in rects]
            wanted += [rect[axis + 2] + gap for rect in rects]
        tracks = sorted(set(needed))
        for value in dict.fromkeys(wanted):
            if low <= value <= high:
                place = bisect_left(tracks, value)
                if (place == 0 or value - tracks[place - 1] >= _CLOSEST) and (
                    place == len(tracks) or tracks[place] - value >= _CLOSEST
                ):
                    tracks.insert(place, value)
        return tracks
