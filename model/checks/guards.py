"""Finds guards that are never true, shadowed transitions, and gaps between guarded ranges."""

from collections.abc import Iterator
from contextlib import suppress

from model.chart import Chart, Transition
from model.checks.conditions import (
    ALWAYS,
    Case,
    Cases,
    TooComplexError,
    conjunction,
    disjunction,
    unknowns_in,
)
from model.checks.context import CheckContext, listens_for, trigger_of
from model.checks.finding import Finding, Fix
from model.checks.ranges import example, ranges_text
from model.checks.reachability import delete_fix
from model.checks.wording import scene_finding, subject
from model.compiler.delays import constant_delay, unit_of
from model.edits.transitions import reorder
from model.engine.core.values import show
from model.script.branches import is_conditional
from model.script.nodes import Expr, If

_MAX_COMPETITORS = 50
"""The most transitions that are compared with each other, which keeps very large states fast."""
_MAX_PAIRS = 10_000
"""The most comparisons in one state. With hundreds of transitions, each meets fewer predecessors."""


def never_true(context: CheckContext) -> Iterator[Finding]:
    tests = [
        (a.id, context.guard(a), a.source)
        for transitions in context.transitions.values()
        for a in transitions
        if a.guard
    ]
    for key, test, state in tests:
        if test and _is_never_true(context, test, state):
            message = (
                f"{subject(context.chart, key)} is never taken, because {test.text} is never true"
                f"{_range_hint(context.chart, test)}. Correct the guard, or delete the arrow."
            )
            yield Finding("never-true", key, message, fixes=(delete_fix(key, "Delete the Arrow"),))
    for key, choice in context.scene_choices:
        test = choice.guard
        # A choice that is locked for good is still shown, which may be all that it is for.
        if (
            test
            and choice.reason is None
            and key not in context.broken
            and _is_never_true(context, test, key)
        ):
            message = (
                f"this choice is never offered, because {test.text} is never true"
                f"{_range_hint(context.chart, test)}. Correct the guard, or delete the choice."
            )
            yield scene_finding(context.chart, "never-true", key, choice.id, message)
    for key, statement in context.statements:
        if isinstance(statement, If) and key not in context.broken:
            for test in (test for test, _ in statement.branches if _is_never_true(context, test, None)):
                message = (
                    f"{subject(context.chart, key)} has actions that never run, because {test.text} is "
                    f"never true{_range_hint(context.chart, test)}. Correct the condition, or delete them."
                )
                yield Finding("never-true", key, message)


def _is_never_true(context: CheckContext, test: Expr, state: str | None) -> bool:
    try:
        return not context.solver.cases(test, True, state)
    except TooComplexError:
        return False


def _range_hint(chart: Chart, test: Expr) -> str:
    if test.uses("active"):
        return " there"
    for variable in (chart.variables[node.value] for node in test.walk() if node.op == "var"):
        bounds = (("at least", variable.minimum), ("at most", variable.maximum))
        if not variable.game and (words := [f"{side} {show(n)}" for side, n in bounds if n is not None]):
            return f" ({variable.name} is {' and '.join(words)})"
    return ""


def shadowed(context: CheckContext) -> Iterator[Finding]:
    for transitions in context.transitions.values():
        unconditional = next(
            (a for a in transitions if trigger_of(a).kind == "always" and _always_exits(a)), None
        )
        window = min(_MAX_COMPETITORS, _MAX_PAIRS // len(transitions) + 1)
        for index, transition in enumerate(transitions):
            with suppress(TooComplexError):
                earlier = transitions[max(0, index - window) : index]
                # A guard that is never true is reported as that.
                if (
                    found := _shadow_finding(context, transition, earlier, transitions, unconditional)
                ) and context.cases(transition):
                    yield found


def _shadow_finding(
    context: CheckContext,
    transition: Transition,
    earlier: list[Transition],
    siblings: list[Transition],
    unconditional: Transition | None,
) -> Finding | None:
    trigger = trigger_of(transition)
    chart = context.chart
    fixes = [delete_fix(transition.id, "Delete the Arrow")]
    if unconditional and trigger.kind != "always":
        why = "an arrow with no trigger always leaves the state first. Give that one a trigger or a guard"
    elif trigger.kind == "after" and (
        sooner := _sooner_timer(context, transition, siblings[:_MAX_COMPETITORS])
    ):
        why = f"{sooner.trigger.strip()} always leaves the state first. Shorten this wait, or guard the other"
    elif trigger.kind in ("after", "choice"):
        return None
    elif earlier and (shadowing := _shadowing_transition(context, transition, earlier)):
        why = f"the earlier arrow {_label(shadowing)} always wins. Try this one first, or change a guard"
        if chart.states[transition.source].kind != "decision" or (transition.guard and not trigger.weight):
            fixes.insert(0, _reorder_fix(transition.id, shadowing.id))
    elif trigger.events and all(
        _is_taken_inside(context, transition.source, each) for each in trigger.events
    ):
        why = "every state inside takes that event first. Delete this arrow, or one of theirs"
    else:
        return None
    return Finding(
        "shadowed",
        transition.id,
        f"{subject(chart, transition.id)} is never taken: {why}.",
        fixes=tuple(fixes),
    )


def _label(transition: Transition) -> str:
    guard = f"[{transition.guard.strip()}]" if transition.guard.strip() else ""
    return f"{transition.trigger.strip()} {guard}".strip() or "with no guard"


def _reorder_fix(key: str, shadowing: str) -> Fix:
    def apply(chart: Chart) -> Chart:
        return reorder(chart, key, chart.tree.outgoing(chart.transitions[key].source).index(shadowing))

    return Fix("Try It First", apply)


def _always_exits(transition: Transition) -> bool:
    return bool(transition.targets) and not transition.local and not is_conditional(transition)


def _sooner_timer(
    context: CheckContext, transition: Transition, transitions: list[Transition]
) -> Transition | None:
    """Finds a timer that always leaves the state first.

    Timers that are due together fire in priority order.
    """
    scripts = context.analysis.scripts
    unit = unit_of(scripts[transition.id].delay)
    waits = {
        each.id: (max(length, 1), index)
        for index, each in enumerate(transitions)
        if unit_of(delay := scripts[each.id].delay) == unit and (length := constant_delay(delay)) is not None
    }
    sure = (each for each in transitions if each.id in waits and _always_exits(each))
    return (
        next((each for each in sure if waits[each.id] < waits[transition.id]), None)
        if transition.id in waits
        else None
    )


def _shadowing_transition(
    context: CheckContext, transition: Transition, earlier: list[Transition]
) -> Transition | None:
    """If earlier transitions together shadow this one, returns the first of them."""
    trigger, shadowing = trigger_of(transition), None
    is_else = context.chart.states[transition.source].kind == "decision" and not is_conditional(transition)
    if is_else:
        # A decision must have an else, even where its guards cover everything.
        return next((each for each in earlier if not is_conditional(each)), None)
    for event in trigger.events or [""]:
        competitors = [
            each
            for each in earlier
            if (listens_for(each, event) if event else trigger_of(each).kind == trigger.kind)
        ]
        remaining = context.cases(transition) if competitors else ALWAYS
        for competitor in competitors:
            if shadowing is None and conjunction(remaining, context.cases(competitor)):
                shadowing = competitor
            remaining = conjunction(remaining, context.cases(competitor, False))
        if remaining:
            return None
    return shadowing


def _is_taken_inside(context: CheckContext, state: str, event: str) -> bool:
    inside = context.flow.contents(state)
    return bool(inside) and all(
        any(
            listens_for(transition, event) and not is_conditional(transition)
            for transition in context.transitions.get(child, ())
        )
        or _is_taken_inside(context, child, event)
        for child in inside
    )


def guard_gaps(context: CheckContext) -> Iterator[Finding]:
    """Reports gaps between two guarded ranges. Values beyond the last range are usually ignored on purpose.

    Always-transitions often wait between two thresholds, so for them only gaps between exact matches count.
    """
    for state, transitions in context.transitions.items():
        guarded = [each for each in transitions if each.guard]
        triggers = (
            dict.fromkeys(key for each in guarded for key in _trigger_keys(each)) if guarded[1:] else {}
        )
        for key in list(triggers)[:_MAX_COMPETITORS]:
            competitors = [each for each in context.candidates(state) if _competes(each, key)]
            sound = all(map(context.is_valid, context.flow.transitions(state)))
            sound = sound and not any(trigger_of(each).clauses for each in competitors)
            if sound and 1 < len(competitors) <= _MAX_COMPETITORS and competitors[1].source == state:
                with suppress(TooComplexError):
                    yield from _gap(context, key, competitors)


def _trigger_keys(transition: Transition) -> tuple[str, ...]:
    trigger = trigger_of(transition)
    eventless = trigger.kind in ("after", "done", "always")
    return (" ".join(transition.trigger.split()),) if eventless else trigger.events


def _competes(transition: Transition, trigger: str) -> bool:
    return trigger in _trigger_keys(transition) or bool(trigger and listens_for(transition, trigger))


def _without_unknowns(cases: Cases, given: Case) -> Cases:
    return disjunction({key: ranges for key, ranges in case.items() if key not in given} for case in cases)


def _gap(context: CheckContext, trigger: str, competitors: list[Transition]) -> Iterator[Finding]:
    taken: Cases = disjunction(case for each in competitors for case in context.cases(each))
    # What every guard also asks, such as `armed`, is taken as given.
    given = {key: ranges for case in taken[1:2] for key, ranges in case.items()}
    given = {key: ranges for key, ranges in given.items() if all(case.get(key) == ranges for case in taken)}
    taken = _without_unknowns(taken, given)
    if len(unknowns := unknowns_in(taken)) != 1 or not (unknowns[0].is_plain and unknowns[0].is_number):
        return
    [number] = unknowns
    missed = [given]
    for each in competitors:
        missed = conjunction(missed, context.cases(each, False))
    missed = _without_unknowns(missed, given)
    covered = taken[0].get(number, ())
    # Whole numbers that are only ever matched exactly are names for things, not ranges.
    if not missed or (number.is_integer and all(low == high for low, high in covered)):
        return
    gaps = tuple(
        gap for gap in missed[0].get(number, ()) if covered[0][0] < gap[0] and gap[1] < covered[-1][1]
    )
    if not trigger:
        exact = {low[0] for low, high in covered if low == high and not number.is_integer}
        gaps = tuple((low, high) for low, high in gaps if exact.issuperset((low[0], high[0])))
    if gaps:
        ignoring = f"takes {trigger}" if trigger else "is taken"
        name = number.expression.text
        message = (
            f"In {subject(context.chart, competitors[0].source)}, no arrow {ignoring} when {name} is "
            f"{show(example(gaps[0]))}: the guards miss what is {ranges_text(gaps[:3])}. "
            "Widen a guard, or add an arrow with none."
        )
        yield Finding("guard-gap", competitors[0].source, message)
