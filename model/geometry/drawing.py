"""Where everything in a chart is drawn, kept up to date as the chart changes."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from math import inf
from time import perf_counter

from model.chart import Box, Chart
from model.chart.changes import changed_keys
from model.geometry.board import REACH, Board, Ink
from model.geometry.cards import INSET, Card
from model.geometry.frames import Frame, Frames
from model.geometry.index import Index
from model.geometry.jobs import Job, Order, job_for, origin_for
from model.geometry.paths import Care
from model.geometry.rough import rough_route
from model.geometry.router import Router
from model.geometry.routes import Route
from model.geometry.search import Work
from model.geometry.shapes import Point, Rect

_FIRST_SECONDS = 0.05
_UPDATE_SECONDS = 0.004
_AT_ONCE = 20


class Drawing:
    """`rects`, `cards` and `routes` hold only what is visible, in absolute coordinates.

    An arrow's route depends on the states near it and on the nearby arrows before it in a fixed order.
    Whenever one of those changes, it waits to be routed again. So once nothing is pending, the drawing
    is the same however the chart came to be.
    """

    def __init__(self) -> None:
        self._frames = Frames()
        self._board = Board(self._frames)
        self.rects: dict[str, Rect] = self._frames.rects
        self.cards: dict[str, Card] = self._frames.cards
        self.routes: dict[str, Route] = {}
        self._jobs: dict[str, Job] = {}
        self._attached: defaultdict[str | None, set[str]] = defaultdict(set)
        self._watching: defaultdict[str | None, Index] = defaultdict(Index)
        self._waiting: set[str] = set()
        self._left_behind: set[str] = set()
        """Their ends have moved, unseen. Nothing is routed until they have followed."""
        self._queue: list[tuple[int, Order]] = []
        self._urgency = 0
        self._current: tuple[Router, Work[Route]] | None = None

    @property
    def chart(self) -> Chart:
        return self._frames.chart

    @property
    def pending(self) -> bool:
        """Whether some arrows still wait for their final route, which `refine` will give them."""
        return bool(self._waiting or self._left_behind)

    @property
    def waiting(self) -> int:
        """How many do."""
        return len(self._waiting | self._left_behind)

    def update(self, chart: Chart, seconds: float | None = None, in_view: Rect | None = None) -> set[str]:
        """Returns the ids whose rectangle, card or route changed, appeared or went.

        Spends about `seconds` on routing, by default a small part of a frame. The arrows of states that only
        moved, from outside `in_view` to outside it, are left for `refine`.
        """
        old = self.chart
        if chart is old:
            return set()
        if seconds is None:
            seconds = _UPDATE_SECONDS if self.rects else _FIRST_SECONDS
        self._set_aside()
        self._urgency -= 2
        before, tree = self._frames.update(chart), chart.tree
        arrows = changed_keys(old.transitions, chart.transitions) | changed_keys(old.bends, chart.bends)
        if old.tick != chart.tick:
            arrows.update(chart.transitions)
        changed: set[str] = set()
        handlers: dict[str, Route] = {}
        for key, (frame, card) in before.items():
            now = self._frames.frames.get(key)
            unseen = in_view and _moved_unseen(frame, now, in_view)
            followers = self._left_behind if unseen and card == self.cards.get(key) else arrows
            followers.update(tree.outgoing(key), tree.incoming(key), self._attached.get(key, ()))
            if frame != now and self._watching:
                self._wake_around(key, frame, now)
            if (frame and frame.rect) != self.rects.get(key) or card != self.cards.get(key):
                changed.add(key)
            arrows.update(arrow for arrow, _, _ in (card.handlers if card else ()))
            for arrow, pill, top in self.cards[key].handlers if key in self.cards else ():
                left, y = self.rects[key][:2]
                handlers[arrow] = Route((), pill, Rect.sized(left + INSET, y + top, pill.width, pill.height))
        former = {arrow: self.routes.get(arrow) for arrow in arrows}
        self._plan_all(arrows, handlers)
        changed |= self.refine(seconds) - arrows
        return changed | {arrow for arrow, route in former.items() if route != self.routes.get(arrow)}

    def refine(self, seconds: float = 0.008) -> set[str]:
        """Routes waiting arrows for about this long, and returns the ids that changed."""
        changed: set[str] = set()
        deadline = perf_counter() + seconds
        while self._left_behind and perf_counter() < deadline:
            arrows = {self._left_behind.pop() for _ in range(min(_AT_ONCE, len(self._left_behind)))}
            self._plan_all(arrows, {})
            changed |= arrows
        while self._waiting and not self._left_behind and perf_counter() < deadline:
            if self._current is None:
                arrow = heappop(self._queue)[1][2]
                if arrow not in self._waiting:
                    continue
                router = Router(self._jobs[arrow], self._board, Care())
                self._current = router, router.route()
            router, work = self._current
            try:
                next(work)
            except StopIteration as done:
                self._current = None
                if self._settle(router.job, done.value, router.survey.seen):
                    changed.add(router.job.id)
        if not self._waiting:
            self._queue.clear()
        return changed

    def hurry(self, arrows: Iterable[str]) -> None:
        """Routes these next, if they are waiting: those in view, say."""
        self._urgency -= 2
        for arrow in self._waiting.intersection(arrows):
            heappush(self._queue, (self._urgency, self._jobs[arrow].order))

    def finish(self) -> set[str]:
        return self.refine(inf)

    def box_of(self, element: str) -> Box:
        """The box of a visible state or sticky as it is drawn, even if the chart gives it none."""
        box, rect = self._frames.boxes[element], self.rects[element]
        return box if box.collapsed else box.but(width=rect.width, height=rect.height)

    def origin_of(self, transition: str) -> Point:
        """What an arrow's `Bend.points` are relative to."""
        return origin_for(self.chart.transitions[transition], self._frames)

    def _plan_all(self, arrows: set[str], handlers: dict[str, Route]) -> None:
        self._left_behind -= arrows
        pairs = {job.pair for arrow in arrows for job in self._plan(arrow, handlers) if job}
        for pair in pairs:
            for arrow in self._board.pairs[pair]:
                self._wake(arrow)

    def _plan(self, arrow: str, handlers: dict[str, Route]) -> tuple[Job | None, ...]:
        """Gives an arrow whose ends or words changed a rough route, and puts it first in the queue.

        Returns its old job and its new one, if they differ.
        """
        transition = self.chart.transitions.get(arrow)
        old, job = self._jobs.get(arrow), job_for(transition, self._frames) if transition else None
        if old and old == job:
            return ()
        if old:
            self._unwatch(old)
            self._waiting.discard(arrow)
            del self._jobs[arrow]
            del self._board.pairs[old.pair][arrow]
            for end in _holders(old):
                self._attached[end].discard(arrow)
            self._wake_after(self._board.drop(arrow))
        if job:
            self._jobs[arrow] = job
            self._board.pairs[job.pair][arrow] = job
            for end in _holders(job):
                self._attached[end].add(arrow)
            self.routes[arrow] = rough_route(job)
            self._waiting.add(arrow)
            heappush(self._queue, (self._urgency, job.order))
        elif arrow in handlers:
            self.routes[arrow] = handlers[arrow]
        elif not (transition and self._lists(transition.source, arrow)):
            self.routes.pop(arrow, None)
        return old, job

    def _lists(self, state: str, arrow: str) -> bool:
        return state in self.cards and any(each[0] == arrow for each in self.cards[state].handlers)

    def _set_aside(self) -> None:
        """Drops the search in progress, because what it has seen may be about to change."""
        if self._current:
            heappush(self._queue, (self._urgency + 1, self._current[0].job.order))
            self._current = None

    def _settle(self, job: Job, route: Route, seen: Rect) -> bool:
        """Takes an arrow's finished route, and returns whether it differs from the one on show."""
        self._waiting.remove(job.id)
        changed = route != self.routes[job.id]
        if changed or job.id not in self._board.ink:
            self._wake_after(self._board.drop(job.id))
            self._board.put(job, route)
            self._wake_after(self._board.ink[job.id])
            self.routes[job.id] = route
        for level in job.levels:
            self._watching[level].put(job.id, seen.grown(REACH))
        return changed

    def _wake(self, arrow: str) -> None:
        if arrow not in self._waiting:
            self._unwatch(self._jobs[arrow])
            self._waiting.add(arrow)
            heappush(self._queue, (self._urgency + 1, self._jobs[arrow].order))

    def _unwatch(self, job: Job) -> None:
        for level in job.levels:
            self._watching[level].drop(job.id)

    def _wake_after(self, ink: Ink | None) -> None:
        """Wakes the later arrows that can see this one."""
        if ink:
            bounds = Rect.holding(ink.segments + ink.labels)
            for level in ink.job.levels:
                for arrow in self._watching[level].touching(bounds):
                    if self._jobs[arrow].order > ink.job.order:
                        self._wake(arrow)

    def _wake_around(self, key: str, was: Frame | None, now: Frame | None) -> None:
        """Wakes the arrows that can see a state that changed, from outside it or from inside."""
        areas = [(frame.parent, frame.extent) for frame in (was, now) if frame]
        if was and now and was.rect[:2] == now.rect[:2] and was[1:] == now[1:]:
            # A parent that grows, as during a drag, matters only to the arrows near the sides that moved.
            whole = Rect.holding((was.rect, now.rect))
            areas.append((key, whole._replace(left=min(was.rect.right, now.rect.right))))
            areas.append((key, whole._replace(top=min(was.rect.bottom, now.rect.bottom))))
        else:
            areas += [(key, frame.rect.grown(1e9)) for frame in (was, now) if frame]
        for level, area in areas:
            for arrow in self._watching[level].touching(area) if level in self._watching else ():
                self._wake(arrow)


def _moved_unseen(was: Frame | None, now: Frame | None, view: Rect) -> bool:
    return bool(was and now and was[1:] == now[1:] and not (was[0].overlaps(view) or now[0].overlaps(view)))


def _holders(job: Job) -> tuple[str | None, ...]:
    """The states whose frames decide an arrow's job. A bend may be in or out of one that changes size."""
    return job.ends + job.levels if job.waypoints else job.ends
