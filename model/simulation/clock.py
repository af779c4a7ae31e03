"""Timers as countdowns, and stretches of time cut where something happens."""

from collections.abc import Iterator
from typing import NamedTuple

from model import limits
from model.simulation.player import Player
from model.simulation.playthrough import Tick
from model.simulation.steps import Moment
from model.simulation.timeline import Timeline

_RESTLESS_STRETCH = 200
"""Where every tick has to be run, one step holds no more idle ticks than this, so it replays quickly."""


class Countdown(NamedTuple):
    left: int
    arrow: str
    """Empty for an event that was raised with a delay."""
    event: str


def countdowns(moment: Moment) -> list[Countdown]:
    """The soonest first."""
    return [
        Countdown(
            each.due - moment.clock,
            each.transition.id if each.transition else "",
            each.event.name if each.event else "",
        )
        for each in moment.checkpoint.timers
    ]


def idle_ticks(player: Player, most: int) -> int:
    """How many ticks, up to `most`, would pass with nothing to see."""
    idle = 0
    with player.at(player.moment):
        while idle < min(most, _RESTLESS_STRETCH):
            step = player.give(Tick())
            if not step.quiet:
                break
            idle += 1
            if not step.after.configuration.restless:
                waits = [each.left - 1 for each in countdowns(step.after)[:1]]
                return idle + max(0, min([most - idle, *waits]))
    return idle


def stretches(player: Player, count: int) -> Iterator[Tick]:
    """Idle ticks together, and each eventful one alone. Give each to the player before asking for more."""
    while count:
        ticks = idle_ticks(player, count) or 1
        yield Tick(ticks)
        count -= ticks


def pass_time(timeline: Timeline, ticks: Tick) -> None:
    """Idle ticks join the idle ticks before them, so that waiting does not flood the timeline."""
    previous = timeline.current
    if isinstance(previous.input, Tick) and previous.quiet and timeline.position == timeline.last:
        total = previous.input.count + ticks.count
        cheap = total <= _RESTLESS_STRETCH or not previous.after.configuration.restless
        if cheap and total <= limits.TICKS and timeline.player.attempt(ticks).quiet:
            timeline.go_to(timeline.position - 1)
            ticks = Tick(total)
    timeline.give(ticks)
