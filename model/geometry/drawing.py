"""Incremental chart geometry, with dependency tracking and a priority queue of transitions to reroute."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from time import perf_counter

from model.chart import Box, Chart
from model.chart.diff import changed_keys
from model.geometry.cards import Card
from model.geometry.frames import FrameTable, StateFrame
from model.geometry.routes import Route, route_in_card
from model.geometry.routing.astar import Resumable
from model.geometry.routing.draft_routes import draft_route
from model.geometry.routing.obstacle_map import QUERY_MARGIN, ObstacleMap, RouteFootprint
from model.geometry.routing.path_planner import RoutingOptions
from model.geometry.routing.requests import RouteRequest, SortKey, origin_for, request_for
from model.geometry.routing.router import Router
from model.geometry.shapes import Point, Rect
from model.geometry.spatial_index import SpatialIndex

_FIRST_UPDATE_SECONDS = 0.05
_UPDATE_SECONDS = 0.004
_DEFERRED_BATCH = 20


class Drawing:
    """The rectangles, cards and routes of a chart's visible elements, in absolute coordinates.

    A route depends on the states near it and on nearby transitions with a lower sort key. It is invalidated
    whenever one of those changes. So once nothing is pending, the drawing depends only on the chart, and not
    on the edits that led to it.
    """

    def __init__(self) -> None:
        self._frames = FrameTable()
        self._obstacle_map = ObstacleMap(self._frames)
        self.rects: dict[str, Rect] = self._frames.rects
        self.cards: dict[str, Card] = self._frames.cards
        self.routes: dict[str, Route] = {}
        self._requests: dict[str, RouteRequest] = {}
        self._attached: defaultdict[str | None, set[str]] = defaultdict(set)
        self._dependency_index: defaultdict[str | None, SpatialIndex] = defaultdict(SpatialIndex)
        """For each level, the area on which each finished route depends."""
        self._dirty: set[str] = set()
        """The transitions that are queued for routing."""
        self._deferred: set[str] = set()
        """Transitions whose states moved off screen. Their requests are updated before any routing."""
        self._queue: list[tuple[int, SortKey]] = []
        self._priority = 0
        self._active_search: tuple[Router, Resumable[Route]] | None = None

    @property
    def chart(self) -> Chart:
        return self._frames.chart

    @property
    def pending(self) -> bool:
        """Whether any transition still lacks its final route, which `refine` computes."""
        return bool(self._dirty or self._deferred)

    @property
    def pending_count(self) -> int:
        """The number of transitions that lack their final route."""
        return len(self._dirty | self._deferred)

    def update(self, chart: Chart, seconds: float | None = None, in_view: Rect | None = None) -> set[str]:
        """Returns the ids whose rectangle, card or route changed, appeared or went.

        Spends about `seconds` on routing, by default a small part of a frame. The transitions of states that
        only moved, from outside `in_view` to outside it, are left for `refine`.
        """
        old = self.chart
        if chart is old:
            return set()
        if seconds is None:
            seconds = _UPDATE_SECONDS if self.rects else _FIRST_UPDATE_SECONDS
        self._cancel_search()
        self._priority -= 2
        before, tree = self._frames.update(chart), chart.tree
        transition_ids = changed_keys(old.transitions, chart.transitions) | changed_keys(
            old.bends, chart.bends
        )
        if old.tick != chart.tick:
            transition_ids.update(chart.transitions)
        changed: set[str] = set()
        in_cards: dict[str, Route] = {}
        for key, (frame, card) in before.items():
            new_frame = self._frames.frames.get(key)
            off_screen = in_view and _moved_off_screen(frame, new_frame, in_view)
            affected = self._deferred if off_screen and card == self.cards.get(key) else transition_ids
            affected.update(tree.outgoing(key), tree.incoming(key), self._attached.get(key, ()))
            if frame != new_frame and self._dependency_index:
                self._invalidate_near_state(key, frame, new_frame)
            if (frame and frame.rect) != self.rects.get(key) or card != self.cards.get(key):
                changed.add(key)
            transition_ids.update(label.id for label in (card.labels if card else ()))
            for label in self.cards[key].labels if key in self.cards else ():
                transition_ids.add(label.id)
                in_cards[label.id] = route_in_card(label, self.rects[key])
        old_routes = {transition_id: self.routes.get(transition_id) for transition_id in transition_ids}
        self._update_requests(transition_ids, in_cards)
        changed |= self.refine(seconds) - transition_ids
        return changed | {
            transition_id
            for transition_id, route in old_routes.items()
            if route != self.routes.get(transition_id)
        }

    def refine(self, seconds: float = 0.008) -> set[str]:
        """Routes pending transitions for about `seconds`, and returns the ids whose route changed."""
        changed: set[str] = set()
        deadline = perf_counter() + seconds
        while self._deferred and perf_counter() < deadline:
            transition_ids = {self._deferred.pop() for _ in range(min(_DEFERRED_BATCH, len(self._deferred)))}
            self._update_requests(transition_ids, {})
            changed |= transition_ids
        while self._dirty and not self._deferred and perf_counter() < deadline:
            if self._active_search is None:
                transition_id = heappop(self._queue)[1][2]
                if transition_id not in self._dirty:
                    continue
                router = Router(self._requests[transition_id], self._obstacle_map, RoutingOptions())
                self._active_search = router, router.route()
            router, search = self._active_search
            try:
                next(search)
            except StopIteration as done:
                self._active_search = None
                if self._commit_route(router.request, done.value, router.query.dependency_area):
                    changed.add(router.request.id)
        if not self._dirty:
            self._queue.clear()
        return changed

    def prioritise(self, transition_ids: Iterable[str]) -> None:
        """Moves these transitions, such as those in view, to the front of the queue if they are pending."""
        self._priority -= 2
        for transition_id in self._dirty.intersection(transition_ids):
            heappush(self._queue, (self._priority, self._requests[transition_id].sort_key))

    def finish(self) -> set[str]:
        return self.refine(inf)

    def box_of(self, element: str) -> Box:
        """The box of a visible state or sticky as it is drawn, even if the chart gives it none."""
        box, rect = self._frames.boxes[element], self.rects[element]
        return box if box.collapsed else box.but(width=rect.width, height=rect.height)

    def origin_of(self, transition: str) -> Point:
        """The origin of a transition's `Bend.points`."""
        return origin_for(self.chart.transitions[transition], self._frames)

    def is_in_card(self, transition_id: str) -> bool:
        """Whether a transition is drawn as a row of a visible card."""
        transition = self.chart.transitions.get(transition_id)
        card = self.cards.get(transition.source) if transition else None
        return bool(card and any(each.id == transition_id for each in card.labels))

    def _update_requests(self, transition_ids: set[str], in_cards: dict[str, Route]) -> None:
        self._deferred -= transition_ids
        pairs = {
            request.pair
            for transition_id in transition_ids
            for request in self._update_request(transition_id, in_cards)
            if request
        }
        for pair in pairs:
            for transition_id in self._obstacle_map.pairs[pair]:
                self._invalidate(transition_id)

    def _update_request(
        self, transition_id: str, in_cards: dict[str, Route]
    ) -> tuple[RouteRequest | None, ...]:
        """Gives a transition whose request changed a draft route, and queues it first.

        Returns the old request and the new one if they differ.
        """
        transition = self.chart.transitions.get(transition_id)
        old, request = (
            self._requests.get(transition_id),
            request_for(transition, self._frames) if transition else None,
        )
        if old and old == request:
            return ()
        if old:
            self._remove_dependencies(old)
            self._dirty.discard(transition_id)
            del self._requests[transition_id]
            del self._obstacle_map.pairs[old.pair][transition_id]
            for end in _anchor_states(old):
                self._attached[end].discard(transition_id)
            self._invalidate_dependents(self._obstacle_map.remove(transition_id))
        if request:
            self._requests[transition_id] = request
            self._obstacle_map.pairs[request.pair][transition_id] = request
            for end in _anchor_states(request):
                self._attached[end].add(transition_id)
            self.routes[transition_id] = draft_route(request)
            self._dirty.add(transition_id)
            heappush(self._queue, (self._priority, request.sort_key))
        elif transition_id in in_cards:
            self.routes[transition_id] = in_cards[transition_id]
        elif not self.is_in_card(transition_id):
            self.routes.pop(transition_id, None)
        return old, request

    def _cancel_search(self) -> None:
        """Requeues the search in progress, because its obstacles may be about to change."""
        if self._active_search:
            heappush(self._queue, (self._priority + 1, self._active_search[0].request.sort_key))
            self._active_search = None

    def _commit_route(self, request: RouteRequest, route: Route, dependency_area: Rect) -> bool:
        """Stores a finished route, and returns whether it differs from the previous one."""
        self._dirty.remove(request.id)
        changed = route != self.routes[request.id]
        if changed or request.id not in self._obstacle_map.footprints:
            self._invalidate_dependents(self._obstacle_map.remove(request.id))
            self._obstacle_map.put(request, route)
            self._invalidate_dependents(self._obstacle_map.footprints[request.id])
            self.routes[request.id] = route
        for level in request.levels:
            self._dependency_index[level].put(request.id, dependency_area.grown(QUERY_MARGIN))
        return changed

    def _invalidate(self, transition_id: str) -> None:
        if transition_id not in self._dirty:
            self._remove_dependencies(self._requests[transition_id])
            self._dirty.add(transition_id)
            heappush(self._queue, (self._priority + 1, self._requests[transition_id].sort_key))

    def _remove_dependencies(self, request: RouteRequest) -> None:
        for level in request.levels:
            self._dependency_index[level].remove(request.id)

    def _invalidate_dependents(self, footprint: RouteFootprint | None) -> None:
        """Invalidates the later routes whose dependency area touches this footprint."""
        if footprint:
            bounds = Rect.holding(footprint.segments + footprint.labels)
            for level in footprint.request.levels:
                for transition_id in self._dependency_index[level].touching(bounds):
                    if self._requests[transition_id].sort_key > footprint.request.sort_key:
                        self._invalidate(transition_id)

    def _invalidate_near_state(
        self, key: str, old_frame: StateFrame | None, new_frame: StateFrame | None
    ) -> None:
        """Invalidates the routes, inside or outside a changed state, that depend on it."""
        areas = [(frame.parent, frame.extent) for frame in (old_frame, new_frame) if frame]
        if (
            old_frame
            and new_frame
            and old_frame.rect[:2] == new_frame.rect[:2]
            and old_frame[1:] == new_frame[1:]
        ):
            # A parent that grows, as during a drag, matters only to the transitions near the sides that
            # moved.
            whole = Rect.holding((old_frame.rect, new_frame.rect))
            areas.append((key, whole._replace(left=min(old_frame.rect.right, new_frame.rect.right))))
            areas.append((key, whole._replace(top=min(old_frame.rect.bottom, new_frame.rect.bottom))))
        else:
            areas += [(key, frame.rect.grown(1e9)) for frame in (old_frame, new_frame) if frame]
        for level, area in areas:
            for transition_id in (
                self._dependency_index[level].touching(area) if level in self._dependency_index else ()
            ):
                self._invalidate(transition_id)


def _moved_off_screen(old_frame: StateFrame | None, new_frame: StateFrame | None, view: Rect) -> bool:
    return bool(
        old_frame
        and new_frame
        and old_frame[1:] == new_frame[1:]
        and not (old_frame[0].overlaps(view) or new_frame[0].overlaps(view))
    )


def _anchor_states(request: RouteRequest) -> tuple[str | None, ...]:
    """The states whose frames determine a request. Resizing a level may take a waypoint into or out of it."""
    return request.end_ids + request.levels if request.waypoints else request.end_ids
