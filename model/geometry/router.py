"""Routes one arrow around the states, and around the arrows and labels that come before it."""

from itertools import pairwise
from math import inf

from model.geometry import costs
from model.geometry.board import Board, Surroundings, segments_of
from model.geometry.direct import direct_lines, is_clear
from model.geometry.frames import Frame
from model.geometry.grid import Grid
from model.geometry.jobs import Job
from model.geometry.labels import Place, place_label
from model.geometry.lanes import wish_of
from model.geometry.loops import best_loop, loop_room
from model.geometry.nudging import nudged
from model.geometry.ports import End, reaching
from model.geometry.rough import elbow, stored_line
from model.geometry.routes import Route
from model.geometry.search import Effort, Path, Port, find_path
from model.geometry.shapes import Line, Rect, fraction_at, length_of, point_at
from model.geometry.stubs import STUB_ROOM, stub_route

_STEPS = 12_000
"""The most that one search may take in the window: some tens of milliseconds."""
_MARGINS = (88, 400, 4000)
_LONG = 500
_CROWDED = 220
_VAST = 250
_CORRIDOR = 280
_GREED = 1.1


class Router:
    """`seen` ends up holding all that the route depends on: a change elsewhere cannot alter it."""

    def __init__(self, job: Job, board: Board, steps: int = _STEPS, wide: bool = False) -> None:
        """`steps` bounds each search. A `wide` one considers long ways round from the start."""
        self._margins = _MARGINS[wide:]
        self.job, self.board, self.steps = job, board, steps
        self._ends = Rect.holding(
            end.rect for end in (job.source, *job.targets) if end and self._is_outward(end)
        )
        self.seen = self._ends

    def route(self) -> Route:
        job = self.job
        if job.names or not job.source:
            areas = [end.rect.grown(STUB_ROOM) for end in (job.source, *job.targets) if end]
            route = stub_route(job, self._look(Rect.holding(areas), *areas))
        else:
            first, *others = [target for target in job.targets if target]
            line, label = self._kept(job.source, first) or self._trunk(job.source, first)
            lines = [reaching(line, job.source, first)]
            for target in others:
                lines.append(reaching(self._branch(lines, label, target), None, target))
            route = Route(tuple(lines), job.pill, label if job.pill.rows else None)
        if route.label and job.slid is not None:
            centre = point_at(route.lines[0], job.slid)
            return route._replace(label=Rect.centred(centre, job.pill.width, job.pill.height))
        return route

    def _is_outward(self, end: Frame) -> bool:
        level = self.job.levels[0]
        return level is None or end != self.board.frames.frames[level]

    def _look(self, window: Rect, *areas: Rect) -> Surroundings:
        self.seen = Rect.holding((self.seen, window))
        return self.board.around(self.job, window, *areas)

    def _kept(self, source: Frame, target: Frame) -> tuple[Line, Rect] | None:
        """The stored route, unless something is now in its way or its label no longer fits on it."""
        if not (line := stored_line(self.job, source, target)):
            return None
        pill = self.job.pill
        label = Rect.centred(self.job.stored[0], pill.width, pill.height)
        segments = segments_of(line)
        near = self._look(Rect.holding([label, *segments]), label, *segments)
        if any(wall.overlaps(segment) for wall in near.walls + near.signs for segment in segments):
            return None
        solid = near.walls + near.signs + near.labels + near.borders
        if not pill.rows or not any(map(label.overlaps, solid)):
            return line, label
        place = self._place(line)
        return (line, place.rect) if place.cost < costs.LABEL_ON_BORDER else None

    def _trunk(self, source: Frame, target: Frame) -> tuple[Line, Rect]:
        job = self.job
        if job.ends[0] == job.ends[1] and not job.waypoints:
            return best_loop(source, job.pill, self._look(source.rect.grown(loop_room(job.pill))))
        start, goal = self._end(source, target), self._end(target, source)
        for line in () if job.waypoints else direct_lines(start, goal):
            near = self._along(line)
            if is_clear(line, near, start, goal) and not (place := self._place(line, near)).cost:
                return line, place.rect
        for margin in self._margins:
            near = self._survey(margin, source.rect, target.rect)
            if path := self._search(near, start, goal):
                break
        else:
            line = elbow(source.rect, target.rect)
            return line, self._place(line).rect
        line, place = path.line, self._place(path.line)
        total = path.cost + place.cost
        for wider in (margin + max(job.pill.height, job.pill.width / 2), 2 * margin + 400):
            if place.cost <= (
                costs.LABEL_ON_CORNER if wider < 2 * margin + 400 else costs.LABEL_ON_BORDER - 1
            ):
                break
            near = self._survey(wider, source.rect, target.rect)
            if roomy := self._search(near, start, goal, label_within=total):
                other = self._place(roomy.line)
                if other.cost < place.cost:
                    line, place, total = roomy.line, other, roomy.cost
        return line, place.rect

    def _branch(self, lines: list[Line], label: Rect, target: Frame) -> Line:
        """A fork's later line, from somewhere on the first that is past the label."""
        trunk, length = lines[0], length_of(lines[0])
        passed = fraction_at(trunk, label.centre) if self.job.pill.rows else 0
        junctions = []
        for a, b in pairwise(trunk):
            axis = int(a[0] == b[0])
            low, high = sorted((a[axis], b[axis]))
            for at in (low + 20, high - 20, target.rect.centre[axis], (low + high) / 2):
                point = (a[0], at) if axis else (at, a[1])
                spot = Rect(*point, *point)
                if low < at < high and not spot.overlaps(label.grown(6)):
                    fraction = fraction_at(trunk, point)
                    cost = (400 if fraction < passed else 0) + (100 if (1 - fraction) * length < 19 else 0)
                    junctions += [(point, heading, cost) for heading in (1 - axis, 3 - axis)]
        for margin in self._margins:
            near = self._survey(margin, Rect.around(trunk), target.rect)
            near.segments.extend(segment for line in lines for segment in segments_of(line))
            near.labels.append(label)
            if path := self._search(
                near, junctions, End(target, target.rect.centre, not self._is_outward(target))
            ):
                return path.line
        junction = point_at(trunk, 0.5)
        return elbow(Rect(*junction, *junction), target.rect)

    def _end(self, frame: Frame, other: Frame) -> End:
        pair = self.board.pairs[self.job.pair].values()
        wish = wish_of(self.job, pair, frame, other, 0), wish_of(self.job, pair, frame, other, 1)
        return End(frame, wish, not self._is_outward(frame))

    def _survey(self, margin: float, source: Rect, target: Rect) -> Surroundings:
        """What lies within a margin of the ends, inside the state that holds them."""
        job = self.job
        core = Rect.holding([self._ends, *(Rect(*point, *point) for point in job.waypoints)])
        window = core.grown(margin)
        for wall in self._look(core).walls if core.width + core.height > _LONG else ():
            # A state that bars the whole window has to be gone around.
            if wall.top <= window.top and window.bottom <= wall.bottom and wall not in (source, target):
                window = Rect.holding((window, core._replace(top=wall.top, bottom=wall.bottom).grown(margin)))
            elif wall.left <= window.left and window.right <= wall.right and wall not in (source, target):
                window = Rect.holding((window, core._replace(left=wall.left, right=wall.right).grown(margin)))
        if level := job.levels[0]:
            limit = self.board.frames.rects[level]
            if level in job.ends:
                window = _reaching_a_side(window, limit)
            limit = Rect.holding((limit, core))
            window = Rect(*map(max, window[:2], limit[:2]), *map(min, window[2:], limit[2:]))
        if job.waypoints or window.width < 4 * _CORRIDOR or window.height < 4 * _CORRIDOR:
            return self._look(window)
        if sum(len(self.board.frames.inside[level].touching(window)) for level in job.levels) < _VAST:
            return self._look(window)
        # Too many states to weigh: keep to a corridor along the source's row and the target's column.
        row = Rect(window.left, source.top - _CORRIDOR, window.right, source.bottom + _CORRIDOR)
        column = Rect(target.left - _CORRIDOR, window.top, target.right + _CORRIDOR, window.bottom)
        near = self._look(window, row, column)
        for left, right in ((window.left - 1, column.left), (column.right, window.right + 1)):
            for top, bottom in ((window.top - 1, row.top), (row.bottom, window.bottom + 1)):
                if left < right and top < bottom:
                    near.signs.append(Rect(left, top, right, bottom))
        return near

    def _search(
        self, near: Surroundings, start: End | list[Port], goal: End, label_within: float = inf
    ) -> Path | None:
        """With `label_within`, looks for a path with room for the label that costs less than that."""
        job = self.job
        labelled = label_within < inf
        waypoints = job.waypoints if isinstance(start, End) else ()
        solid = near.walls + near.signs
        waypoints = tuple(p for p in waypoints if not any(map(Rect(*p, *p).grown(1).overlaps, solid)))
        needed = [[*goal.tracks(axis), *(point[axis] for point in waypoints)] for axis in (0, 1)]
        favoured: list[list[float]] = [[], []]
        for axis in (0, 1):
            if isinstance(start, End):
                needed[axis] += start.tracks(axis)
                favoured[axis] = _between(start.frame.rect, goal.frame.rect, axis)
            else:
                needed[axis] += [point[axis] for point, _, _ in start]
            needed[axis] = [at for at in needed[axis] if near.window[axis] <= at <= near.window[axis + 2]]
        label = (job.pill.width, job.pill.height) if labelled else None
        crowded = len(near.segments) > _CROWDED and not labelled
        for plain in (True,) if crowded else (False,) if labelled or not near.segments else (False, True):
            grid = Grid(near._replace(segments=[], labels=[]) if plain else near, needed, favoured, label)
            starts = _within(start.ports(grid.tracks), near.window) if isinstance(start, End) else start
            goals = _within(goal.ports(grid.tracks), near.window)
            effort = Effort(self.steps, 1.5 if len(near.walls) > 60 else _GREED, label_within)
            if path := find_path(grid, starts, goals, waypoints, effort):
                if plain and not waypoints:
                    source = start.frame.rect if isinstance(start, End) else None
                    return Path(nudged(path.line, source, goal.frame.rect, near), path.cost)
                return path
        return None

    def _along(self, line: Line) -> Surroundings:
        """What a label anywhere on a line could touch."""
        x, y = self.job.pill.width / 2, self.job.pill.height / 2
        areas = [
            Rect(left - x, top - y, right + x, bottom + y) for left, top, right, bottom in segments_of(line)
        ]
        return self._look(Rect.holding(areas), *areas)

    def _place(self, line: Line, near: Surroundings | None = None) -> Place:
        if not self.job.pill.rows:
            return Place(0, Rect(*line[0], *line[0]))
        hazards = costs.label_hazards(near or self._along(line))
        return place_label(line, self.job.pill, hazards, early=len(self.job.targets) > 1)


def _within(ports: list[Port], window: Rect) -> list[Port]:
    left, top, right, bottom = window
    return [port for port in ports if left <= port[0][0] <= right and top <= port[0][1] <= bottom]


def _between(a: Rect, b: Rect, axis: int) -> list[float]:
    """The middle of the gap between two rectangles, or of the part where they face each other."""
    return [round((min(a[axis + 2], b[axis + 2]) + max(a[axis], b[axis])) / 2)]


def _reaching_a_side(window: Rect, outer: Rect) -> Rect:
    """Stretches a window to the nearest side of the state around it, other than the top."""
    gaps = {0: window.left - outer.left, 2: outer.right - window.right, 3: outer.bottom - window.bottom}
    nearest = min(gaps.values())
    return Rect(
        *(outer[side] if gaps.get(side, inf) <= max(nearest, 200) else window[side] for side in range(4))
    )
