"""Plays a batch, and finds a play of it again."""

import gc
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from model.chart import Chart
from model.project.context import ChartContext
from model.simulation.playable import compile_playable
from model.simulation.playthrough import Playthrough
from model.simulation.random_play.options import PlayOptions
from model.simulation.random_play.plan import ChartProfile, PlayPlan
from model.simulation.random_play.play import RandomPlay
from model.simulation.random_play.results import Bar, Plot, Results
from model.simulation.random_play.tally import Tally

_PROGRESS_SECONDS = 0.1
_RESULTS_SECONDS = 0.7
_PLAY_TO_SUMMING = 15
_PLAYS_PER_COLLECTION = 20


class BatchProgress(NamedTuple):
    plays: int
    results: Results | None
    """Those so far, every now and then."""


OnProgress = Callable[[BatchProgress], object]


def run_batch(plan: PlayPlan, on_progress: OnProgress | None = None) -> Results:
    tally = Tally(plan)
    next_progress = next_results = monotonic()
    for number in range(1, plan.options.plays + 1):
        tally.add(RandomPlay(plan, number))
        if number % _PLAYS_PER_COLLECTION == 0:
            # A worker process has the collector off, and each play's runner is a cycle.
            gc.collect(0)
        if on_progress and (now := monotonic()) >= next_progress:
            results = tally.results() if now >= next_results else None
            on_progress(BatchProgress(number, results))
            next_progress = monotonic() + _PROGRESS_SECONDS
            if results:
                next_results = now + max(_RESULTS_SECONDS, (monotonic() - now) * _PLAY_TO_SUMMING)
    return tally.results()


def compile_and_run_batch(
    chart: Chart, context: ChartContext, options: PlayOptions, carry_on: OnProgress
) -> Results:
    """For a worker process, which cannot be sent a compiled chart."""
    return run_batch(PlayPlan(ChartProfile(compile_playable(chart, context)), options), carry_on)


def play_behind(plan: PlayPlan, plot: Plot, bar: Bar, number: int) -> tuple[Playthrough, int]:
    """One of a bar's plays, and the step that put it in the bar."""
    play = RandomPlay(plan, number)
    step = len(play.runner.inputs)
    if bar.is_passed:
        step = play.runner.first_steps[bar.element]
    elif plot.kind == "faults":
        step = play.broken_rules.get(bar.element, step)
    elif plot.measure and bar.span:
        low, high = bar.span
        step = next(x.step for x in play.conversations if low <= getattr(x, plot.measure) <= high)
    return play.playthrough, step
