"""Finds transitions that watch the clock of seconds in a chart where nothing wakes them."""

from collections.abc import Iterator

from model.checks.context import CheckContext, trigger_of
from model.checks.finding import Finding
from model.checks.wording import subject


def unwatched_seconds(context: CheckContext) -> Iterator[Finding]:
    """Only a tick tries an always-transition again, and with no ticks per second, seconds bring none."""
    chart = context.chart
    for key, transition in chart.transitions.items() if chart.ticks_per_second is None else ():
        if trigger_of(transition).kind != "always" or not context.is_valid(transition):
            continue
        guard = context.analysis.scripts[key].guard
        if guard and guard.uses("elapsed_seconds") and chart.states[transition.source].kind != "decision":
            message = (
                f"{subject(chart, key)} is not tried again as seconds pass, only on a tick or an event. "
                "Use a trigger like after 2 seconds, or give the chart ticks per second."
            )
            yield Finding("unwatched-seconds", key, message)
