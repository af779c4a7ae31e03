"""The running timers of a run, and what it takes to let each fire."""

from math import ceil
from typing import NamedTuple

from model.engine.inspection import SECOND, TICK_SLACK, Timer
from model.simulation.playthrough import AdvanceTime, Tick, TimeInput
from model.simulation.runner import ChartRunner
from model.simulation.steps import RunState


class Countdown(NamedTuple):
    left: int
    """The ticks that it takes to fire."""
    transition: str
    """The transition's id, or "" for a cooldown or an event that was raised with a delay."""
    event: str
    seconds: float | None
    """None if passing seconds never brings it nearer."""
    wait: TimeInput
    """What lets it fire."""
    cools: str
    """For a cooldown, the id of the transition that it holds back."""


def countdowns(run_state: RunState) -> list[Countdown]:
    """The running timers, soonest first. Where ticks take no time, those in seconds come last."""
    return [countdown_of(run_state, each) for each in run_state.checkpoint.timers]


def countdown_of(run_state: RunState, timer: Timer) -> Countdown:
    left, rate = timer.due - run_state.clock, run_state.ticks_per_second
    seconds = max(0, left / rate - run_state.checkpoint.lead / SECOND) if rate else None
    wait: TimeInput = Tick(max(1, left))
    if timer.in_seconds:
        seconds = max(0, timer.moment - run_state.time) / SECOND
        wait = AdvanceTime(max(seconds, 1 / SECOND))
        left = ceil(seconds * rate - TICK_SLACK / SECOND * rate) if rate else left
    transition, cools = (each.id if each else "" for each in (timer.transition, timer.cools))
    return Countdown(left, transition, timer.event.name if timer.event else "", seconds, wait, cools)


def cooldown_of(run_state: RunState, transition: str) -> Countdown | None:
    return next((each for each in countdowns(run_state) if each.cools == transition), None)


def current_wait(runner: ChartRunner) -> Countdown | None:
    """The soonest `wait` that a scene is in."""
    beats = runner.playable.tables.beats
    waits = (x for x in countdowns(runner.run_state) if x.transition in beats)
    return next(waits, None)


def menu_countdown(runner: ChartRunner) -> Countdown | None:
    timer = runner.character.menu_timer()
    return countdown_of(runner.run_state, timer) if timer else None


def story_countdown(runner: ChartRunner) -> Countdown | None:
    """What a player is kept waiting by, or hurried by."""
    return menu_countdown(runner) or current_wait(runner)
