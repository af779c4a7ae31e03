"""Routes all of a chart's arrows at once, then tries to undo the crossings."""

from collections.abc import Collection, Sequence

from model.chart import Chart
from model.geometry.board import Board, Ink
from model.geometry.costs import bars_of, label_hazards, label_price, price_of
from model.geometry.frames import Frames
from model.geometry.jobs import Job, job_for
from model.geometry.paths import Care
from model.geometry.router import Router
from model.geometry.routes import Route
from model.geometry.shapes import Rect

_THOROUGH = Care(crowd=400)
_ROUNDABOUT = _THOROUGH._replace(margins=_THOROUGH.margins[1:])
_HASTY = Care(crowd=30)
_PAUSES_PER_ARROW = 4
"""Once the searches have taken this long on average, as in a hopeless tangle, the rest are hasty."""
_ROUTINGS = 320
"""How many routes one layout may work out. A chart with fewer arrows spends the rest on untangling."""
_MOST_AT_ONCE = 4
_OVERTIME = 1500


class Routing:
    def __init__(self, chart: Chart, movable: Collection[str]) -> None:
        """Routes the `movable` arrows, among the others that run at their levels."""
        self.movable = movable
        frames = Frames()
        frames.update(chart)
        self.board = Board(frames)
        jobs = [job for arrow in chart.transitions.values() if (job := job_for(arrow, frames))]
        levels = {level for job in jobs if job.id in movable for level in job.levels}
        jobs = [job for job in jobs if not levels.isdisjoint(job.levels)]
        self.jobs = {job.id: job for job in sorted(jobs, key=lambda job: job.order)}
        self.routes: dict[str, Route] = {}
        for job in self.jobs.values():
            self.board.pairs[job.pair][job.id] = job
        self._patience = _PAUSES_PER_ARROW * max(len(self.jobs), 200)
        for job in self.jobs.values():
            self.routes[job.id] = self._route(job, _THOROUGH if self._patience > 0 else _HASTY)
            self.board.put(job, self.routes[job.id])

    def untangle(self) -> None:
        """Lifts an arrow with those in its way, and puts it back first. Keeps that if it is better."""
        for job in self.jobs.values():
            if job.id in self.movable and self._is_hidden(job):
                self._retry(job, self.board.ink_in(job, [self.board.ink[job.id].labels[0].grown(48)]))
        budget, improved = _ROUTINGS - len(self.movable), True
        while improved:
            improved = False
            for job in reversed(self.jobs.values()):
                if budget <= 0 or self._patience < -_OVERTIME:
                    return
                if job.id in self.movable and (crossed := self._crossed_by(job)):
                    budget -= 1 + min(len(crossed), _MOST_AT_ONCE)
                    improved |= self._retry(job, crossed)

    def tangle(self) -> int:
        jobs = [job for job in self.jobs.values() if job.id in self.movable]
        return sum(len(self._crossed_by(job)) + 100 * self._is_hidden(job) for job in jobs)

    def _route(self, job: Job, care: Care) -> Route:
        work = Router(job, self.board, care).route()
        while True:
            try:
                next(work)
            except StopIteration as done:
                route: Route = done.value
                return route
            self._patience -= 1

    def _is_hidden(self, job: Job) -> bool:
        """Whether an arrow's label lies over a state, a border or an earlier label."""
        label = self.routes[job.id].label
        near = label and self.board.around(job, label)
        return bool(label and near and any(map(label.overlaps, near.walls + near.labels + near.borders)))

    def _crossed_by(self, job: Job) -> list[Ink]:
        own = self.board.ink[job.id].segments
        others = [ink for ink in self.board.ink_in(job, own) if ink.job is not job]
        return [ink for ink in others if any(a.overlaps(b) for a in own for b in ink.segments)]

    def _retry(self, job: Job, others: Sequence[Ink]) -> bool:
        lifted = [ink.job for ink in others if ink.job is not job and ink.job.id in self.movable]
        group = [job, *sorted(lifted, key=lambda each: each.order)[-_MOST_AT_ONCE:]]
        old = {each.id: self.routes[each.id] for each in group}
        before = self._lay_down(group, old)
        if self._lay_down(group, {}) < before - 1:
            return True
        self._lay_down(group, old)
        return False

    def _lay_down(self, group: Sequence[Job], known: dict[str, Route]) -> float:
        """Puts arrows back one by one, on their `known` routes or on new ones, and returns what they cost."""
        for job in group:
            self.board.drop(job.id)
        total = 0.0
        for job in group:
            last = job._replace(order=(3, 0, job.id))
            route = self.routes[job.id] = known.get(job.id) or self._route(last, _ROUNDABOUT)
            bounds = [*map(Rect.around, route.lines), *filter(None, [route.label])]
            near = self.board.around(last, Rect.holding(bounds))
            # A line that ends on a diamond's outline is inside its rectangle, which is no fault.
            clear = near._replace(walls=[wall for wall in near.walls if wall not in _odd_ends(job)])
            bars = bars_of(clear, 0), bars_of(clear, 1)
            total += sum(price_of(line, bars) for line in route.lines)
            total += label_price(route.label, label_hazards(near)) if route.label else 0
            self.board.put(job, route)
        return total


def _odd_ends(job: Job) -> list[Rect]:
    return [end.rect for end in (job.source, *job.targets) if end and end.outline != "box"]
