"""Finds conflicts between the regions of a parallel state."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from model.chart import Transition
from model.checks.conditions import TooComplexError, conjunction, structural_key
from model.checks.context import CheckContext, listens_for, trigger_of
from model.checks.finding import Finding
from model.checks.wording import mention, subject
from model.compiler.structure import can_be_together
from model.script.nodes import Assign, Block

_MAX_COMPARED = 200


def transition_conflicts(context: CheckContext) -> Iterator[Finding]:
    """Finds transitions out of a parallel state that an earlier region preempts on the same event.

    The opposite order is harmless: the region whose transition is dropped is being left anyway.
    """
    flow, reported = context.flow, set()
    for region, exits in flow.exits.items():
        regions = flow.contents(flow.regions[region])
        earlier = (
            key for each in regions[: regions.index(region)] for key in (each, *flow.tree.descendants(each))
        )
        earlier_transitions = [
            a for key in earlier if key in flow.reached for a in context.transitions.get(key, ()) if a.targets
        ]
        drawn = [each for each in exits if each.id in context.chart.transitions]
        for preempted in filter(context.is_valid, drawn[:_MAX_COMPARED]):
            competitors = (each for each in earlier_transitions if each.targets != preempted.targets)
            preempting = next(
                (each for each in competitors if _fire_together(context, each, preempted)), None
            )
            if preempting and preempted.id not in reported:
                reported.add(preempted.id)
                blocker = subject(context.chart, preempting.source)
                message = (
                    f"{subject(context.chart, preempted.id)} is dropped while {blocker} "
                    "is active, because that region takes the event first and this arrow would leave both. "
                    "Use different events, or put this region first."
                )
                yield Finding("region-conflict", preempted.id, message)


def _fire_together(context: CheckContext, one: Transition, other: Transition) -> bool:
    pairs = ((one, other), (other, one))
    if any(listens_for(first, event) for first, second in pairs for event in trigger_of(second).events):
        with suppress(TooComplexError):
            cases = conjunction(
                context.cases(one), context.solver.cases(context.guard(other), True, one.source)
            )
            return bool(cases) and bool(context.solver.cases(context.guard(one), True, other.source))
    return False


class _Write(NamedTuple):
    holder: str
    state: str
    transition: Transition | None
    """The transition that assigns, or None for a `during` action."""
    assign: Assign


def assignment_conflicts(context: CheckContext) -> Iterator[Finding]:
    """Finds regions that assign one variable in the same microstep, so that the first value is lost."""
    writes: dict[str, list[_Write]] = {}
    for write in _writes(context) if context.flow.regions else ():
        writes.setdefault(write.assign.variable, []).append(write)
    for variable, group in writes.items():
        for index, later in enumerate(group):
            if any(node.op == "var" and node.value == variable for node in later.assign.value.walk()):
                continue
            competitors = group[max(0, index - _MAX_COMPARED) : index]
            if earlier := next((each for each in competitors if _conflicts(context, each, later)), None):
                chart = context.chart
                message = (
                    f"{subject(chart, later.holder)} sets {chart.variables[variable].name} at the same "
                    f"moment as {mention(chart, earlier.holder)} in another region, so one value is lost. "
                    "Set it in one region only."
                )
                yield Finding("region-conflict", later.holder, message)
                break


def _writes(context: CheckContext) -> Iterator[_Write]:
    """Yields the unconditional assignments, in document order."""
    flow = context.flow
    for state in flow.tree.descendants(None):
        if state not in flow.reached or state in context.broken:
            continue
        yield from (_Write(state, state, None, each) for each in _assignments(context.block(state, "during")))
        for transition in context.transitions.get(state, ()):
            for each in _assignments(context.block(transition.id, "actions")):
                yield _Write(transition.id, state, transition, each)


def _assignments(block: Block) -> list[Assign]:
    return [each for each in block if isinstance(each, Assign)]


def _conflicts(context: CheckContext, one: _Write, other: _Write) -> bool:
    if one.state == other.state or structural_key(one.assign.value) == structural_key(other.assign.value):
        return False
    if (one.transition is None) != (other.transition is None):
        return False
    if one.transition and other.transition and not _fire_together(context, one.transition, other.transition):
        return False
    return can_be_together(context.chart, [one.state, other.state])
