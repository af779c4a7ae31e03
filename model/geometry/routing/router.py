"""Routes one transition: tries its stored route, then a direct line, then A* in ever larger windows."""

from model.geometry.frames import StateFrame
from model.geometry.routes import Route
from model.geometry.routing import costs
from model.geometry.routing.astar import Resumable
from model.geometry.routing.direct_lines import direct_lines, is_clear
from model.geometry.routing.draft_routes import elbow, stored_line
from model.geometry.routing.forks import branch_ports
from model.geometry.routing.labels import LabelPlacement, place_label
from model.geometry.routing.lanes import preferred_port
from model.geometry.routing.loops import best_loop, loop_margin
from model.geometry.routing.obstacle_map import ObstacleMap, Obstacles, segments_of
from model.geometry.routing.obstacle_query import ObstacleQuery
from model.geometry.routing.path_planner import RoutingOptions, plan_path, plan_path_with_label
from model.geometry.routing.ports import Endpoint, extend_to_outlines
from model.geometry.routing.requests import RouteRequest
from model.geometry.routing.stubs import STUB_MARGIN, stub_route
from model.geometry.shapes import Line, Rect, point_at


class Router:
    def __init__(self, request: RouteRequest, obstacle_map: ObstacleMap, options: RoutingOptions) -> None:
        self.request, self.options, self.query = request, options, ObstacleQuery(request, obstacle_map)
        self._parallel_requests = obstacle_map.pairs[request.pair].values()

    def route(self) -> Resumable[Route]:
        request = self.request
        if request.stub_names or not request.source:
            areas = [end.rect.grown(STUB_MARGIN) for end in (request.source, *request.targets) if end]
            route = stub_route(request, self.query.in_areas(*areas))
        else:
            first, *others = filter(None, request.targets)
            line, rect = self._reuse_stored(request.source, first) or (
                yield from self._route_trunk(request.source, first)
            )
            lines, label = (
                [extend_to_outlines(line, request.source, first)],
                rect if request.pill.rows else None,
            )
            for target in others:
                lines.append(
                    extend_to_outlines((yield from self._route_branch(lines, label, target)), None, target)
                )
            route = Route(tuple(lines), request.pill, label)
        if route.label and request.label_fraction is not None:
            centre = point_at(route.lines[0], request.label_fraction)
            return route._replace(label=Rect.centred(centre, request.pill.width, request.pill.height))
        return route

    def _reuse_stored(self, source: StateFrame, target: StateFrame) -> tuple[Line, Rect] | None:
        """The stored route, unless something is now in its way or its label no longer fits on it."""
        if not (line := stored_line(self.request, source, target)):
            return None
        pill = self.request.pill
        label, segments = (
            Rect.centred(self.request.stored_route[0], pill.width, pill.height),
            segments_of(line),
        )
        obstacles = self.query.states_in(*segments)
        if any(
            box.overlaps(segment) for box in obstacles.boxes + obstacles.decorations for segment in segments
        ):
            return None
        obstacles = self.query.in_areas(label)
        solid = obstacles.boxes + obstacles.decorations + obstacles.labels + obstacles.borders
        if not pill.rows or not any(map(label.overlaps, solid)):
            return line, label
        placement = self._place_label(line)
        return (line, placement.rect) if placement.cost < costs.LABEL_ON_BORDER else None

    def _route_trunk(self, source: StateFrame, target: StateFrame) -> Resumable[tuple[Line, Rect]]:
        """The line to the first target, and the label's place on it."""
        request, query = self.request, self.query
        if request.end_ids[0] == request.end_ids[1] and not request.waypoints:
            obstacles = query.in_areas(source.rect.grown(loop_margin(request.pill)))
            return best_loop(source, request.pill, obstacles, query.container and query.container.rect)
        start, goal = self._endpoint(source, target), self._endpoint(target, source)
        for line in () if request.waypoints else direct_lines(start, goal):
            obstacles = query.along_line(line)
            if (
                is_clear(line, obstacles, start, goal)
                and not (placement := self._place_label(line, obstacles)).cost
            ):
                return line, placement.rect
        for margin in self.options.margins:
            obstacles = query.between_ends(source.rect, target, margin)
            if path := (yield from plan_path(obstacles, start, goal, request.waypoints, self.options)):
                break
        else:
            line = elbow(source.rect, target.rect)
            return line, self._place_label(line).rect
        line, placement = path.line, self._place_label(path.line)
        total, size = path.cost + placement.cost, (request.pill.width, request.pill.height)
        # A label that does not fit is worth a short detour, and one that hides something a long one.
        detours = [
            (max(size[1], size[0] / 2), costs.LABEL_ON_CORNER),
            (margin + 400, costs.LABEL_ON_BORDER - 1),
        ]
        for extra_margin, acceptable_cost in detours[len(obstacles.segments) > self.options.max_segments :]:
            if placement.cost > acceptable_cost:
                obstacles = query.between_ends(source.rect, target, margin + extra_margin)
                detour = yield from plan_path_with_label(
                    obstacles, start, goal, request.waypoints, self.options, size, total
                )
                if detour and (other := self._place_label(detour.line)).cost < placement.cost:
                    line, placement, total = detour.line, other, detour.cost
        return line, placement.rect

    def _route_branch(self, lines: list[Line], label: Rect | None, target: StateFrame) -> Resumable[Line]:
        starts = branch_ports(lines[0], label, target.rect)
        goal = Endpoint(target, target.rect.centre, target == self.query.container)
        for margin in self.options.margins:
            obstacles = self.query.between_ends(Rect.around(lines[0]), target, margin)
            obstacles.segments.extend(segment for line in lines for segment in segments_of(line))
            obstacles.labels.extend([label] if label else [])
            if path := (yield from plan_path(obstacles, starts, goal, (), self.options)):
                return path.line
        middle = point_at(lines[0], 0.5)
        return elbow(Rect(*middle, *middle), target.rect)

    def _endpoint(self, frame: StateFrame, other: StateFrame) -> Endpoint:
        preferred = (
            preferred_port(self.request, self._parallel_requests, frame, other, 0),
            preferred_port(self.request, self._parallel_requests, frame, other, 1),
        )
        return Endpoint(frame, preferred, frame == self.query.container)

    def _place_label(self, line: Line, obstacles: Obstacles | None = None) -> LabelPlacement:
        if not self.request.pill.rows:
            return LabelPlacement(0, Rect(*line[0], *line[0]))
        penalties = costs.label_penalties(obstacles or self.query.along_line(line))
        return place_label(line, self.request.pill, penalties, near_start=len(self.request.targets) > 1)
