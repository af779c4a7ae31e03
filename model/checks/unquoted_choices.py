"""Finds choices whose quotes were forgotten, so that they parse as event names."""

from collections.abc import Iterator

from model.chart import Chart
from model.chart.titles import one_line
from model.checks.context import CheckContext, trigger_of
from model.checks.finding import Finding, Fix
from model.checks.wording import subject
from model.project.sharing import is_bare
from model.script.references import uses_of
from model.script.syntax.triggers import format_choice

_SENTENCE_ENDS = tuple("!?.…！？。")


def unquoted_choices(context: CheckContext) -> Iterator[Finding]:
    """Skips names in backticks and events that the chart raises, which are events on purpose."""
    for key, transition in context.chart.transitions.items():
        events = trigger_of(transition).events
        spoken = any(name.endswith(_SENTENCE_ENDS) for name in events)
        if spoken and "`" not in transition.trigger and context.raised.isdisjoint(events):
            message = (
                f"{subject(context.chart, key)} waits for the game to send an event, but reads like "
                f"a reply. To make it a choice, write {format_choice(one_line(transition.trigger, 60))}."
            )
            yield Finding("unquoted-choice", key, message, fixes=(_quote_fix(key),))


def _quote_fix(key: str) -> Fix:
    """A fix that quotes the trigger, and deletes the events it declared unless something else uses them."""

    def apply(chart: Chart) -> Chart:
        transition = chart.transitions[key]
        chart = chart.put(transition.but(trigger=format_choice(transition.trigger.strip())))
        named = [each for each in chart.events.values() if each.name in trigger_of(transition).events]
        return chart.without(*(each.id for each in named if is_bare(each) and not uses_of(chart, each.id)))

    return Fix("Make It a Choice", apply)
