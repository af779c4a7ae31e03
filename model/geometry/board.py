"""The arrows that have been routed so far, and what lies around the next one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from model.geometry.cards import TITLE_HEIGHT
from model.geometry.frames import Frames
from model.geometry.index import Index
from model.geometry.jobs import Job
from model.geometry.routes import Route
from model.geometry.shapes import Line, Rect

REACH = 16
"""How far outside its window something can still matter to an arrow."""


class Ink(NamedTuple):
    """What a routed arrow takes up. Segments are rectangles with no thickness."""

    job: Job
    segments: list[Rect]
    labels: list[Rect]


class Surroundings(NamedTuple):
    window: Rect
    """Where the arrow may run."""
    walls: list[Rect]
    """The states and stickies that it must go around, its own ends among them."""
    signs: list[Rect]
    """Headings and starting marks: also solid, but an arrow may pass close by."""
    borders: list[Rect]
    """The sides of the states that it runs inside, and the rules under their titles."""
    segments: list[Rect]
    labels: list[Rect]


def segments_of(line: Line) -> list[Rect]:
    return [Rect(*a, *b) if a < b else Rect(*b, *a) for a, b in pairwise(line)]


class Board:
    """Arrows are filed under each state that they run inside, so one level never sees another's."""

    def __init__(self, frames: Frames) -> None:
        self.frames = frames
        self.ink: dict[str, Ink] = {}
        self.pairs: defaultdict[frozenset[str | None], dict[str, Job]] = defaultdict(dict)
        """The arrows between each two states, routed or not."""
        self._inside: defaultdict[str | None, Index] = defaultdict(Index)

    def put(self, job: Job, route: Route) -> None:
        segments = [segment for line in route.lines for segment in segments_of(line)]
        labels = [rect for rect in (route.label, *(rect for _, rect in route.tags)) if rect]
        self.ink[job.id] = Ink(job, segments, labels)
        bounds = Rect.holding(segments + labels)
        for level in job.levels:
            self._inside[level].put(job.id, bounds)

    def drop(self, arrow: str) -> Ink | None:
        ink = self.ink.pop(arrow, None)
        for level in ink.job.levels if ink else ():
            self._inside[level].drop(arrow)
        return ink

    def ink_in(self, job: Job, areas: Sequence[Rect]) -> list[Ink]:
        """The arrows that share a level with this one and may reach into some areas."""
        found = {key for level in job.levels for area in areas for key in self._inside[level].touching(area)}
        return [self.ink[key] for key in sorted(found)]

    def walls_in(self, job: Job, area: Rect) -> list[Rect]:
        near = Surroundings(area, [], [], [], [], [])
        for level in job.levels:
            self._add_level(near, job, level, (area,))
        return near.walls

    def around(self, job: Job, window: Rect, *areas: Rect) -> Surroundings:
        """The states and earlier arrows in a window, or just in some areas of it."""
        areas = tuple(area.grown(REACH) for area in areas or (window,))
        left, top, right, bottom = window.grown(REACH)
        near = Surroundings(window, [], [], [], [], [])
        for level in job.levels:
            self._add_level(near, job, level, areas)
        inks = [ink for ink in self.ink_in(job, areas) if ink.job.order < job.order]
        for found, rects in (
            (near.segments, [rect for ink in inks for rect in ink.segments]),
            (near.labels, [rect for ink in inks for rect in ink.labels]),
            (near.borders, [side for level in job.levels if level for side in self._sides(level)]),
            (near.signs, [self.frames.frames[level].heading for level in job.levels if level]),
        ):
            found += [r for r in rects if r[0] <= right and left <= r[2] and r[1] <= bottom and top <= r[3]]
        return near

    def _add_level(self, near: Surroundings, job: Job, level: str | None, areas: tuple[Rect, ...]) -> None:
        ends = [end.rect for end in (job.source, *job.targets) if end and end.parent == level]
        for key in sorted({key for area in areas for key in self.frames.inside[level].touching(area)}):
            frame = self.frames.frames[key]
            if frame.initial:
                near.signs.append(frame.mark)
            # A state that lies over one of the ends, as in the middle of a drag, cannot be avoided.
            if key not in job.levels and (key in job.ends or not any(map(frame.rect.overlaps, ends))):
                near.walls.append(frame.rect)

    def _sides(self, state: str) -> list[Rect]:
        left, top, right, bottom = self.frames.rects[state]
        rule = Rect(left, top + TITLE_HEIGHT, right, top + TITLE_HEIGHT)
        return [rule, *segments_of(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)))]
