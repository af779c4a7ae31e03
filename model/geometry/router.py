"""Routes one arrow around the states, and around the arrows and labels that come before it."""

from model.geometry import costs
from model.geometry.board import Board, Surroundings, segments_of
from model.geometry.direct import direct_lines, is_clear
from model.geometry.forks import junctions
from model.geometry.frames import Frame
from model.geometry.jobs import Job
from model.geometry.labels import Place, place_label
from model.geometry.lanes import wish_of
from model.geometry.loops import best_loop, loop_room
from model.geometry.paths import Care, clear_path, roomy_path
from model.geometry.ports import End, reaching
from model.geometry.rough import elbow, stored_line
from model.geometry.routes import Route
from model.geometry.search import Work
from model.geometry.shapes import Line, Rect, point_at
from model.geometry.stubs import STUB_ROOM, stub_route
from model.geometry.survey import Survey


class Router:
    def __init__(self, job: Job, board: Board, care: Care) -> None:
        self.job, self.care, self.survey = job, care, Survey(job, board)
        self._pair = board.pairs[job.pair].values()

    def route(self) -> Work[Route]:
        job = self.job
        if job.names or not job.source:
            areas = [end.rect.grown(STUB_ROOM) for end in (job.source, *job.targets) if end]
            route = stub_route(job, self.survey.look(*areas))
        else:
            first, *others = filter(None, job.targets)
            line, rect = self._kept(job.source, first) or (yield from self._trunk(job.source, first))
            lines, label = [reaching(line, job.source, first)], rect if job.pill.rows else None
            for target in others:
                lines.append(reaching((yield from self._branch(lines, label, target)), None, target))
            route = Route(tuple(lines), job.pill, label)
        if route.label and job.slid is not None:
            centre = point_at(route.lines[0], job.slid)
            return route._replace(label=Rect.centred(centre, job.pill.width, job.pill.height))
        return route

    def _kept(self, source: Frame, target: Frame) -> tuple[Line, Rect] | None:
        """The stored route, unless something is now in its way or its label no longer fits on it."""
        if not (line := stored_line(self.job, source, target)):
            return None
        pill = self.job.pill
        label, segments = Rect.centred(self.job.stored[0], pill.width, pill.height), segments_of(line)
        near = self.survey.look(label, *segments)
        if any(wall.overlaps(segment) for wall in near.walls + near.signs for segment in segments):
            return None
        solid = near.walls + near.signs + near.labels + near.borders
        if not pill.rows or not any(map(label.overlaps, solid)):
            return line, label
        place = self._place(line)
        return (line, place.rect) if place.cost < costs.LABEL_ON_BORDER else None

    def _trunk(self, source: Frame, target: Frame) -> Work[tuple[Line, Rect]]:
        """The line to the first target, and the label's place on it."""
        job, survey = self.job, self.survey
        if job.ends[0] == job.ends[1] and not job.waypoints:
            near = survey.look(source.rect.grown(loop_room(job.pill)))
            return best_loop(source, job.pill, near, survey.holder and survey.holder.rect)
        start, goal = self._end(source, target), self._end(target, source)
        for line in () if job.waypoints else direct_lines(start, goal):
            near = survey.along(line)
            if is_clear(line, near, start, goal) and not (place := self._place(line, near)).cost:
                return line, place.rect
        for margin in self.care.margins:
            near = survey.between(source.rect, target, margin)
            if path := (yield from clear_path(near, start, goal, job.waypoints, self.care)):
                break
        else:
            line = elbow(source.rect, target.rect)
            return line, self._place(line).rect
        line, place = path.line, self._place(path.line)
        total, size = path.cost + place.cost, (job.pill.width, job.pill.height)
        # A label that does not fit is worth a short detour, and one that hides something a long one.
        detours = [
            (max(size[1], size[0] / 2), costs.LABEL_ON_CORNER),
            (margin + 400, costs.LABEL_ON_BORDER - 1),
        ]
        for further, bearable in detours[len(near.segments) > self.care.crowd :]:
            if place.cost > bearable:
                near = survey.between(source.rect, target, margin + further)
                roomy = yield from roomy_path(near, start, goal, job.waypoints, self.care, size, total)
                if roomy and (other := self._place(roomy.line)).cost < place.cost:
                    line, place, total = roomy.line, other, roomy.cost
        return line, place.rect

    def _branch(self, lines: list[Line], label: Rect | None, target: Frame) -> Work[Line]:
        starts = junctions(lines[0], label, target.rect)
        goal = End(target, target.rect.centre, target == self.survey.holder)
        for margin in self.care.margins:
            near = self.survey.between(Rect.around(lines[0]), target, margin)
            near.segments.extend(segment for line in lines for segment in segments_of(line))
            near.labels.extend([label] if label else [])
            if path := (yield from clear_path(near, starts, goal, (), self.care)):
                return path.line
        middle = point_at(lines[0], 0.5)
        return elbow(Rect(*middle, *middle), target.rect)

    def _end(self, frame: Frame, other: Frame) -> End:
        wish = wish_of(self.job, self._pair, frame, other, 0), wish_of(self.job, self._pair, frame, other, 1)
        return End(frame, wish, frame == self.survey.holder)

    def _place(self, line: Line, near: Surroundings | None = None) -> Place:
        if not self.job.pill.rows:
            return Place(0, Rect(*line[0], *line[0]))
        hazards = costs.label_hazards(near or self.survey.along(line))
        return place_label(line, self.job.pill, hazards, early=len(self.job.targets) > 1)
