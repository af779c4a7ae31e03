"""Simulated time: lists the running timers, and splits a wait into idle runs and eventful ticks."""

from collections.abc import Iterator
from typing import NamedTuple

from model import limits
from model.simulation.playthrough import Tick
from model.simulation.runner import ChartRunner
from model.simulation.steps import RunState
from model.simulation.timeline import Timeline

_MAX_IDLE_TICKS = 200
"""The most idle ticks in one step where ticks cannot be skipped, so that the step replays quickly."""


class Countdown(NamedTuple):
    left: int
    transition: str
    """The transition's id, or "" for an event that was raised with a delay."""
    event: str


def countdowns(run_state: RunState) -> list[Countdown]:
    """The running timers, soonest first."""
    return [
        Countdown(
            each.due - run_state.clock,
            each.transition.id if each.transition else "",
            each.event.name if each.event else "",
        )
        for each in run_state.checkpoint.timers
    ]


def idle_ticks(runner: ChartRunner, limit: int) -> int:
    """Counts the ticks, up to `limit`, that would pass with no visible change."""
    idle = 0
    with runner.at(runner.run_state):
        while idle < min(limit, _MAX_IDLE_TICKS):
            step = runner.apply(Tick())
            if not step.quiet:
                break
            idle += 1
            if not step.after.configuration.restless:
                waits = [each.left - 1 for each in countdowns(step.after)[:1]]
                return idle + max(0, min([limit - idle, *waits]))
    return idle


def split_ticks(runner: ChartRunner, count: int) -> Iterator[Tick]:
    """Yields each run of idle ticks, and each eventful tick alone. Apply each before taking the next."""
    while count:
        ticks = idle_ticks(runner, count) or 1
        yield Tick(ticks)
        count -= ticks


def pass_time(timeline: Timeline, ticks: Tick) -> None:
    """Applies ticks. Idle ticks merge into a preceding idle step, to keep the timeline short."""
    previous = timeline.current
    if isinstance(previous.input, Tick) and previous.quiet and timeline.position == timeline.last:
        total = previous.input.count + ticks.count
        cheap = total <= _MAX_IDLE_TICKS or not previous.after.configuration.restless
        if cheap and total <= limits.TICKS and timeline.runner.dry_run(ticks).quiet:
            timeline.go_to(timeline.position - 1)
            ticks = Tick(total)
    timeline.apply(ticks)
