"""Regions of one parallel state that get in each other's way."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from model.chart import Transition
from model.checks.conditions import TooTangled, both, shape_of
from model.checks.finding import Finding
from model.checks.survey import Survey, takes, trigger_of
from model.checks.wording import mention, subject
from model.compiler.structure import can_be_together
from model.script.nodes import Assign, Block

_MOST_COMPARED = 200


def event_fights(survey: Survey) -> Iterator[Finding]:
    """An arrow that leaves the parallel state is dropped when an earlier region moves on the same event.

    The other way round is harmless: the region whose arrow is dropped is being left anyway.
    """
    flow, reported = survey.flow, set()
    for region, exits in flow.exits.items():
        regions = flow.contents(flow.regions[region])
        earlier = (
            key for each in regions[: regions.index(region)] for key in (each, *flow.tree.descendants(each))
        )
        moves = [a for key in earlier if key in flow.reached for a in survey.arrows.get(key, ()) if a.targets]
        for loser in filter(survey.is_sound, exits[:_MOST_COMPARED]):
            rivals = (each for each in moves if each.targets != loser.targets)
            winner = next((each for each in rivals if _fire_together(survey, each, loser)), None)
            if winner and loser.id not in reported:
                reported.add(loser.id)
                blocker = subject(survey.chart, winner.source)
                message = (
                    f"{subject(survey.chart, loser.id)} is dropped while {blocker} "
                    "is active, because that region takes the event first and this arrow would leave both. "
                    "Use different events, or put this region first."
                )
                yield Finding("region-conflict", loser.id, message)


def _fire_together(survey: Survey, one: Transition, other: Transition) -> bool:
    pairs = ((one, other), (other, one))
    if any(takes(first, event) for first, second in pairs for event in trigger_of(second).events):
        with suppress(TooTangled):
            cases = both(survey.cases(one), survey.conditions.cases(survey.guard(other), True, one.source))
            return bool(cases) and bool(survey.conditions.cases(survey.guard(one), True, other.source))
    return False


class _Write(NamedTuple):
    holder: str
    state: str
    arrow: Transition | None
    """None for a `during` action."""
    assign: Assign


def variable_fights(survey: Survey) -> Iterator[Finding]:
    """Two regions that set one variable at the same moment, where the second wipes out the first."""
    writes: dict[str, list[_Write]] = {}
    for write in _writes(survey) if survey.flow.regions else ():
        writes.setdefault(write.assign.variable, []).append(write)
    for variable, group in writes.items():
        for place, later in enumerate(group):
            if any(node.op == "var" and node.value == variable for node in later.assign.value.walk()):
                continue
            rivals = group[max(0, place - _MOST_COMPARED) : place]
            if earlier := next((each for each in rivals if _clash(survey, each, later)), None):
                chart = survey.chart
                message = (
                    f"{subject(chart, later.holder)} sets {chart.variables[variable].name} at the same "
                    f"moment as {mention(chart, earlier.holder)} in another region, so one value is lost. "
                    "Set it in one region only."
                )
                yield Finding("region-conflict", later.holder, message)
                break


def _writes(survey: Survey) -> Iterator[_Write]:
    """In document order, and only what is assigned whatever the conditions."""
    flow = survey.flow
    for state in flow.tree.descendants(None):
        if state not in flow.reached or state in survey.broken:
            continue
        yield from (_Write(state, state, None, each) for each in _assignments(survey.block(state, "during")))
        for arrow in survey.arrows.get(state, ()):
            for each in _assignments(survey.block(arrow.id, "actions")):
                yield _Write(arrow.id, state, arrow, each)


def _assignments(block: Block) -> list[Assign]:
    return [each for each in block if isinstance(each, Assign)]


def _clash(survey: Survey, one: _Write, other: _Write) -> bool:
    if one.state == other.state or shape_of(one.assign.value) == shape_of(other.assign.value):
        return False
    if (one.arrow is None) != (other.arrow is None):
        return False
    if one.arrow and other.arrow and not _fire_together(survey, one.arrow, other.arrow):
        return False
    return can_be_together(survey.chart, [one.state, other.state])
