"""Routes all of a chart's arrows at once, then tries to undo the crossings."""

from collections.abc import Collection, Sequence

from model.chart import Chart
from model.geometry.board import Board
from model.geometry.costs import bars_of, label_hazards, label_price, price_of
from model.geometry.frames import Frames
from model.geometry.jobs import Job, job_for
from model.geometry.router import Router
from model.geometry.routes import Route
from model.geometry.shapes import Rect

_STEPS = 30_000
_ROUTINGS = 320
"""How many routes one layout may work out. A chart with fewer arrows spends the rest on untangling."""
_MOST_AT_ONCE = 4


class Routing:
    def __init__(self, chart: Chart) -> None:
        frames = Frames()
        frames.update(chart)
        self.board = Board(frames)
        jobs = filter(None, (job_for(arrow, frames) for arrow in chart.transitions.values()))
        self.jobs = {job.id: job for job in sorted(jobs, key=lambda job: job.order)}
        self.routes: dict[str, Route] = {}
        for job in self.jobs.values():
            self.board.pairs[job.pair][job.id] = job
        for job in self.jobs.values():
            self.routes[job.id] = Router(job, self.board, _STEPS).route()
            self.board.put(job, self.routes[job.id])

    def untangle(self, movable: Collection[str]) -> None:
        """Lifts an arrow with those that it crosses, and puts it back first. Keeps that if it is better."""
        budget, improved = _ROUTINGS - len(movable), True
        while improved:
            improved = False
            for job in reversed(self.jobs.values()):
                if budget <= 0:
                    return
                crossed = [each for each in self._crossed_by(job) if each.id in movable]
                if job.id in movable and crossed:
                    group = [job, *sorted(crossed, key=lambda each: each.order)[-_MOST_AT_ONCE:]]
                    budget -= len(group)
                    improved |= self._retry(group)

    def _crossed_by(self, job: Job) -> list[Job]:
        own = self.board.ink[job.id].segments
        return [
            ink.job
            for ink in self.board.ink_in(job, own)
            if ink.job is not job and any(a.overlaps(b) for a in own for b in ink.segments)
        ]

    def _retry(self, group: Sequence[Job]) -> bool:
        old = {job.id: self.routes[job.id] for job in group}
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
            route = self.routes[job.id] = (
                known.get(job.id) or Router(last, self.board, _STEPS, wide=True).route()
            )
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
