"""A choice whose quotes were forgotten, which reads as one or more events."""

from collections.abc import Iterator

from model.chart import Chart
from model.chart.titles import one_line
from model.checks.finding import Finding, Fix
from model.checks.survey import Survey, trigger_of
from model.checks.wording import subject
from model.project.sharing import is_bare
from model.script.references import uses_of
from model.script.syntax.triggers import format_choice

_SENTENCE_ENDS = tuple("!?.…！？。")


def unquoted_choices(survey: Survey) -> Iterator[Finding]:
    """A name in backticks, or one that the chart raises, is an event on purpose."""
    for key, arrow in survey.chart.transitions.items():
        events = trigger_of(arrow).events
        spoken = any(name.endswith(_SENTENCE_ENDS) for name in events)
        if spoken and "`" not in arrow.trigger and survey.raised.isdisjoint(events):
            message = (
                f"{subject(survey.chart, key)} waits for the game to send an event, but reads like "
                f"a reply. To make it a choice, write {format_choice(one_line(arrow.trigger, 60))}."
            )
            yield Finding("unquoted-choice", key, message, fixes=(_quoting(key),))


def _quoting(key: str) -> Fix:
    """The events that typing it declared go too, unless something else uses them."""

    def apply(chart: Chart) -> Chart:
        arrow = chart.transitions[key]
        chart = chart.put(arrow.but(trigger=format_choice(arrow.trigger.strip())))
        named = [each for each in chart.events.values() if each.name in trigger_of(arrow).events]
        return chart.without(*(each.id for each in named if is_bare(each) and not uses_of(chart, each.id)))

    return Fix("Make It a Choice", apply)
