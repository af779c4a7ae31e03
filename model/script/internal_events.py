"""Which events only the chart itself sends."""

from collections.abc import Iterable

from model.chart import Chart
from model.engine.core.dispatch import names_that_hear
from model.script.nodes import Block, Raise, statements_in
from model.script.syntax.triggers import parse_trigger

_DONE = "done.state."


def raised_events(blocks: Iterable[Block]) -> set[str]:
    """The names that these actions raise, at once or after a delay."""
    statements = (each for block in blocks for each in statements_in(block))
    return {each.event for each in statements if isinstance(each, Raise) and not each.broadcast}


def internal_events(chart: Chart, blocks: Iterable[Block]) -> frozenset[str]:
    """The names of the events that a resolved chart, whose actions are `blocks`, never gets from outside.

    An event that the chart raises is internal unless it is marked `from_game`, or the chart also broadcasts
    it, in which case other copies of the character send it. An undeclared family, such as `quest` in a
    trigger that hears `quest.done`, is internal if all its members are.
    """
    blocks = list(blocks)
    statements = (each for block in blocks for each in statements_in(block))
    broadcast = {each.event for each in statements if isinstance(each, Raise) and each.broadcast}
    declared = {each.name for each in chart.events.values()}
    triggers = {each.trigger for each in chart.transitions.values()}
    listened = {name.removesuffix(".*") for each in triggers for name in parse_trigger(each).events}
    done = {name for name in listened if name.startswith(_DONE)}
    from_game = {each.name for each in chart.events.values() if each.from_game}
    internal = (raised_events(blocks) | done) - broadcast - from_game
    external = (declared | broadcast) - internal
    families = _names_hearing(internal) - _names_hearing(external) - {"*"}
    return frozenset(internal | (families & listened))


def _names_hearing(events: Iterable[str]) -> set[str]:
    return {name for event in events for name in names_that_hear(event)}
