"""Routes all of a chart's transitions, then reduces crossings by rip-up and reroute."""

from collections.abc import Sequence

from model.chart import Chart
from model.geometry.cards import TITLE_HEIGHT
from model.geometry.frames import FrameTable
from model.geometry.routes import Route
from model.geometry.routing.costs import cost_bands, label_cost, label_penalties, line_cost
from model.geometry.routing.obstacle_map import ObstacleMap, RouteFootprint
from model.geometry.routing.path_planner import RoutingOptions
from model.geometry.routing.requests import RouteRequest, request_for
from model.geometry.routing.router import Router
from model.geometry.shapes import Rect

_THOROUGH = RoutingOptions(max_segments=400)
_WIDE = _THOROUGH._replace(margins=_THOROUGH.margins[1:])
_FAST = RoutingOptions(max_segments=30, least_weight=2)
_YIELDS_PER_TRANSITION = 4
"""The average search budget. Once it is spent, the remaining transitions use the `_FAST` options."""
_ROUTE_BUDGET = 320
"""How many routes one layout may compute. A small chart spends the remainder on reducing crossings."""
_MAX_RIPPED_UP = 4
_MAX_OVERDRAFT = 1500
_COLLISION_DEFECTS = 50


class BatchRouter:
    def __init__(self, chart: Chart, movable: set[str], unstored: set[str]) -> None:
        """Routes the `movable` transitions, among the others that run at their levels.

        The `unstored` count towards its defects, but are never rerouted, since the canvas would not do so.
        """
        self.movable, self._counted = movable, movable | unstored
        frames = FrameTable()
        frames.update(chart)
        self.obstacle_map = ObstacleMap(frames)
        requests = [
            request
            for transition in chart.transitions.values()
            if (request := request_for(transition, frames))
        ]
        levels = {level for request in requests if request.id in self._counted for level in request.levels}
        requests = [request for request in requests if not levels.isdisjoint(request.levels)]
        self.requests = {
            request.id: request for request in sorted(requests, key=lambda request: request.sort_key)
        }
        self.routes: dict[str, Route] = {}
        for request in self.requests.values():
            self.obstacle_map.pairs[request.pair][request.id] = request
        self._search_budget = _YIELDS_PER_TRANSITION * max(len(self.requests), 200)
        for request in self.requests.values():
            self.routes[request.id] = self._route(request, _THOROUGH if self._search_budget > 0 else _FAST)
            self.obstacle_map.put(request, self.routes[request.id])

    def reduce_crossings(self) -> None:
        """Reroutes transitions whose labels collide, then those that cross others, within a budget."""
        for request in self.requests.values():
            if request.id in self.movable and self._label_collides(request):
                self._rip_up_and_reroute(
                    request,
                    self.obstacle_map.footprints_in(
                        request, [self.obstacle_map.footprints[request.id].labels[0].grown(48)]
                    ),
                )
        budget, improved = _ROUTE_BUDGET - len(self.movable), True
        while improved:
            improved = False
            for request in reversed(self.requests.values()):
                if budget <= 0 or self._search_budget < -_MAX_OVERDRAFT:
                    return
                if request.id in self.movable and (crossed := self._crossed_by(request)):
                    budget -= 1 + min(len(crossed), _MAX_RIPPED_UP)
                    improved |= self._rip_up_and_reroute(request, crossed)

    def count_defects(self) -> float:
        """Crossings, and routes along a title bar. A label that collides with something counts as many."""
        return sum(
            len(self._crossed_by(request)) / 2
            + self._runs_in_title_bar(request)
            + _COLLISION_DEFECTS * self._label_collides(request)
            for request in self.requests.values()
            if request.id in self._counted
        )

    def count_bends(self) -> int:
        return sum(
            len(line) - 2 for key in self._counted & self.routes.keys() for line in self.routes[key].lines
        )

    def _runs_in_title_bar(self, request: RouteRequest) -> bool:
        rects = (self.obstacle_map.frames.rects[level] for level in request.levels if level)
        bars = [rect._replace(bottom=rect.top + TITLE_HEIGHT) for rect in rects]
        segments = self.obstacle_map.footprints[request.id].segments
        return any(bar.overlaps(each) for each in segments if each.width for bar in bars)

    def _route(self, request: RouteRequest, options: RoutingOptions) -> Route:
        search = Router(request, self.obstacle_map, options).route()
        while True:
            try:
                next(search)
            except StopIteration as done:
                route: Route = done.value
                return route
            self._search_budget -= 1

    def _label_collides(self, request: RouteRequest) -> bool:
        """Whether a transition's label lies over a state, a border or an earlier label."""
        label = self.routes[request.id].label
        obstacles = label and self.obstacle_map.obstacles_near(request, label)
        return bool(
            label
            and obstacles
            and any(map(label.overlaps, obstacles.boxes + obstacles.labels + obstacles.borders))
        )

    def _crossed_by(self, request: RouteRequest) -> list[RouteFootprint]:
        own = self.obstacle_map.footprints[request.id].segments
        others = [
            footprint
            for footprint in self.obstacle_map.footprints_in(request, own)
            if footprint.request is not request
        ]
        return [
            footprint for footprint in others if any(a.overlaps(b) for a in own for b in footprint.segments)
        ]

    def _rip_up_and_reroute(self, request: RouteRequest, others: Sequence[RouteFootprint]) -> bool:
        """Removes a route and those in its way, and routes it first. Keeps the result if it costs less."""
        ripped_up = [
            footprint.request
            for footprint in others
            if footprint.request is not request and footprint.request.id in self.movable
        ]
        group = [request, *sorted(ripped_up, key=lambda each: each.sort_key)[-_MAX_RIPPED_UP:]]
        old = {each.id: self.routes[each.id] for each in group}
        before = self._reinsert(group, old)
        if self._reinsert(group, {}) < before - 1:
            return True
        self._reinsert(group, old)
        return False

    def _reinsert(self, group: Sequence[RouteRequest], known: dict[str, Route]) -> float:
        """Reinserts transitions in order, on their `known` routes or new ones, and returns the total cost."""
        for request in group:
            self.obstacle_map.remove(request.id)
        total = 0.0
        for request in group:
            last = request._replace(sort_key=(3, 0, request.id), stored_route=())
            route = self.routes[request.id] = known.get(request.id) or self._route(last, _WIDE)
            bounds = [*map(Rect.around, route.lines), *filter(None, [route.label])]
            obstacles = self.obstacle_map.obstacles_near(last, Rect.holding(bounds))
            # A line that ends on a diamond's outline is inside its rectangle, which is no fault.
            clear = obstacles._replace(
                boxes=[box for box in obstacles.boxes if box not in _non_rectangular_ends(request)]
            )
            bands = cost_bands(clear, 0), cost_bands(clear, 1)
            total += sum(line_cost(line, bands) for line in route.lines)
            total += label_cost(route.label, label_penalties(obstacles)) if route.label else 0
            self.obstacle_map.put(request, route)
        return total


def _non_rectangular_ends(request: RouteRequest) -> list[Rect]:
    return [end.rect for end in (request.source, *request.targets) if end and end.outline != "box"]
