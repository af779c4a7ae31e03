"""Findings that rest on the game not sending an event that the chart raises."""

from collections.abc import Iterable, Iterator
from functools import partial

from model.chart import Transition
from model.chart.titles import one_line
from model.checks.finding import Finding, Fix
from model.checks.survey import Survey, trigger_of
from model.checks.wording import subject
from model.edits.event_origin import set_from_game
from model.wording import listed

_MOST_FIXES = 2


def awaited(survey: Survey, arrows: Iterable[Transition]) -> list[str]:
    """The internal events that these arrows listen for."""
    names = (name.removesuffix(".*") for arrow in arrows for name in trigger_of(arrow).events)
    return [name for name in dict.fromkeys(names) if name in survey.internal]


def from_game_fixes(survey: Survey, events: list[str]) -> tuple[Fix, ...]:
    """They can be pickled, as the explorer's findings must."""
    return tuple(
        Fix(
            f"The Game Sends {one_line(name, 24)} Too",
            partial(set_from_game, name=name, from_game=True, path=survey.path),
        )
        for name in events[:_MOST_FIXES]
    )


def never_raised(survey: Survey) -> Iterator[Finding]:
    chart = survey.chart
    for key, arrow in chart.transitions.items():
        if key in survey.flow.stalled and arrow.source in survey.flow.reached:
            events = awaited(survey, [arrow])
            message = (
                f"{subject(chart, key)} is never taken: the chart raises {listed(events)} itself, but never "
                f"while {subject(chart, arrow.source)} is active. "
                "Raise it there, or say that the game sends it too."
            )
            yield Finding("never-raised", key, message, fixes=from_game_fixes(survey, events))
