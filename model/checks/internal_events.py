"""Finds transitions that wait for an internal event which is never raised at the right time."""

from collections.abc import Iterable, Iterator
from functools import partial

from model.chart import Transition
from model.chart.titles import one_line
from model.checks.context import CheckContext, trigger_of
from model.checks.finding import Finding, Fix
from model.checks.wording import subject
from model.edits.event_origin import set_from_game
from model.wording import listed

_MAX_FIXES = 2


def awaited_internal_events(context: CheckContext, transitions: Iterable[Transition]) -> list[str]:
    """The internal events that these transitions listen for."""
    names = (name.removesuffix(".*") for transition in transitions for name in trigger_of(transition).events)
    return [name for name in dict.fromkeys(names) if name in context.internal]


def from_game_fixes(context: CheckContext, events: list[str]) -> tuple[Fix, ...]:
    """Fixes that mark events as sent by the game. They are picklable, as the explorer's findings must be."""
    return tuple(
        Fix(
            f"The Game Sends {one_line(name, 24)} Too",
            partial(set_from_game, name=name, from_game=True, context=context.chart_context),
        )
        for name in events[:_MAX_FIXES]
    )


def never_raised(context: CheckContext) -> Iterator[Finding]:
    chart = context.chart
    for key, transition in chart.transitions.items():
        if key in context.flow.stalled and transition.source in context.flow.reached:
            events = awaited_internal_events(context, [transition])
            message = (
                f"{subject(chart, key)} is never taken: the chart raises {listed(events)} itself, but never "
                f"while {subject(chart, transition.source)} is active. "
                "Raise it there, or say that the game sends it too."
            )
            yield Finding("never-raised", key, message, fixes=from_game_fixes(context, events))
