"""Guards that are never true, arrows that never win, and numbers that slip between guards."""

from collections.abc import Iterator
from contextlib import suppress

from model.chart import Chart, Transition
from model.checks.conditions import ALWAYS, Case, Cases, TooTangled, both, either, unknowns_in
from model.checks.finding import Finding, Fix
from model.checks.ranges import example, in_words
from model.checks.reach import deleting
from model.checks.survey import Survey, takes, trigger_of
from model.checks.wording import subject
from model.edits.transitions import reorder
from model.engine.core.values import show
from model.script.nodes import Expr, If

_MOST_RIVALS = 50
"""No more arrows than this are compared with each other, which keeps a state with thousands quick."""
_MOST_PAIRS = 10_000
"""In one state. Where it has hundreds of arrows, each is compared with fewer of those just before it."""


def never_true(survey: Survey) -> Iterator[Finding]:
    tests = [
        (a.id, survey.guard(a), a.source) for arrows in survey.arrows.values() for a in arrows if a.guard
    ]
    for key, test, state in tests:
        if test and _is_never_true(survey, test, state):
            message = (
                f"{subject(survey.chart, key)} is never taken, because {test.text} is never true"
                f"{_limits(survey.chart, test)}. Correct the guard, or delete the arrow."
            )
            yield Finding("never-true", key, message, fixes=(deleting(key, "Delete the Arrow"),))
    for key, statement in survey.statements:
        if isinstance(statement, If) and key not in survey.broken:
            for test in (test for test, _ in statement.branches if _is_never_true(survey, test, None)):
                message = (
                    f"{subject(survey.chart, key)} has actions that never run, because {test.text} is "
                    f"never true{_limits(survey.chart, test)}. Correct the condition, or delete them."
                )
                yield Finding("never-true", key, message)


def _is_never_true(survey: Survey, test: Expr, state: str | None) -> bool:
    try:
        return not survey.conditions.cases(test, True, state)
    except TooTangled:
        return False


def _limits(chart: Chart, test: Expr) -> str:
    if test.uses("active"):
        return " there"
    for variable in (chart.variables[node.value] for node in test.walk() if node.op == "var"):
        bounds = (("at least", variable.minimum), ("at most", variable.maximum))
        if not variable.game and (words := [f"{side} {show(n)}" for side, n in bounds if n is not None]):
            return f" ({variable.name} is {' and '.join(words)})"
    return ""


def shadowed(survey: Survey) -> Iterator[Finding]:
    for arrows in survey.arrows.values():
        hasty = next(
            (a for a in arrows if trigger_of(a).kind == "always" and _surely_leaves(survey, a)), None
        )
        reach = min(_MOST_RIVALS, _MOST_PAIRS // len(arrows) + 1)
        for place, arrow in enumerate(arrows):
            with suppress(TooTangled):
                earlier = arrows[max(0, place - reach) : place]
                # A guard that is never true is reported as that.
                if (found := _shadow(survey, arrow, earlier, arrows, hasty)) and survey.cases(arrow):
                    yield found


def _shadow(
    survey: Survey,
    arrow: Transition,
    earlier: list[Transition],
    siblings: list[Transition],
    hasty: Transition | None,
) -> Finding | None:
    trigger, chart = trigger_of(arrow), survey.chart
    fixes = [deleting(arrow.id, "Delete the Arrow")]
    if hasty and trigger.kind != "always":
        why = "an arrow with no trigger always leaves the state first. Give that one a trigger or a guard"
    elif trigger.kind == "after" and (sooner := _sooner_timer(survey, arrow, siblings[:_MOST_RIVALS])):
        why = f"{sooner.trigger.strip()} always leaves the state first. Shorten this wait, or guard the other"
    elif trigger.kind in ("after", "choice"):
        return None
    elif earlier and (winner := _earlier_winner(survey, arrow, earlier)):
        why = f"the earlier arrow {_label(winner)} always wins. Try this one first, or change a guard"
        if chart.states[arrow.source].kind != "decision" or arrow.guard:
            fixes.insert(0, _moving_before(arrow.id, winner.id))
    elif trigger.events and all(_is_taken_inside(survey, arrow.source, each) for each in trigger.events):
        why = "every state inside takes that event first. Delete this arrow, or one of theirs"
    else:
        return None
    return Finding(
        "shadowed", arrow.id, f"{subject(chart, arrow.id)} is never taken: {why}.", fixes=tuple(fixes)
    )


def _label(arrow: Transition) -> str:
    guard = f"[{arrow.guard.strip()}]" if arrow.guard.strip() else ""
    return f"{arrow.trigger.strip()} {guard}".strip() or "with no guard"


def _moving_before(key: str, winner: str) -> Fix:
    def apply(chart: Chart) -> Chart:
        return reorder(chart, key, chart.tree.outgoing(chart.transitions[key].source).index(winner))

    return Fix("Try It First", apply)


def _surely_leaves(survey: Survey, arrow: Transition) -> bool:
    return bool(arrow.targets) and not arrow.local and survey.guard(arrow) is None


def _sooner_timer(survey: Survey, arrow: Transition, arrows: list[Transition]) -> Transition | None:
    """Timers that are due together fire in the order of their arrows."""
    waits = {
        each.id: (max(delay.value, 1), place)
        for place, each in enumerate(arrows)
        if (delay := survey.analysis.scripts[each.id].delay) and delay.op == "const"
    }
    sure = (each for each in arrows if each.id in waits and _surely_leaves(survey, each))
    return (
        next((each for each in sure if waits[each.id] < waits[arrow.id]), None) if arrow.id in waits else None
    )


def _earlier_winner(survey: Survey, arrow: Transition, earlier: list[Transition]) -> Transition | None:
    """The first of the arrows that between them leave this one nothing."""
    trigger, winner = trigger_of(arrow), None
    is_else = survey.chart.states[arrow.source].kind == "decision" and survey.guard(arrow) is None
    if is_else:
        # A decision must have an else, even where its guards cover everything.
        return next((each for each in earlier if survey.guard(each) is None), None)
    for event in trigger.events or [""]:
        rivals = [
            each
            for each in earlier
            if (takes(each, event) if event else trigger_of(each).kind == trigger.kind)
        ]
        left = survey.cases(arrow) if rivals else ALWAYS
        for rival in rivals:
            if winner is None and both(left, survey.cases(rival)):
                winner = rival
            left = both(left, survey.cases(rival, False))
        if left:
            return None
    return winner


def _is_taken_inside(survey: Survey, state: str, event: str) -> bool:
    inside = survey.flow.contents(state)
    return bool(inside) and all(
        any(takes(arrow, event) and survey.guard(arrow) is None for arrow in survey.arrows.get(child, ()))
        or _is_taken_inside(survey, child, event)
        for child in inside
    )


def guard_gaps(survey: Survey) -> Iterator[Finding]:
    """Only a gap between two guarded ranges: what lies beyond the last one is usually meant to be ignored.

    Always-arrows are there to wait between two thresholds, so only their exact matches count.
    """
    for state, arrows in survey.arrows.items():
        guarded = [each for each in arrows if each.guard]
        triggers = (
            dict.fromkeys(key for each in guarded for key in _trigger_keys(each)) if guarded[1:] else {}
        )
        for key in list(triggers)[:_MOST_RIVALS]:
            rivals = [each for each in survey.chain(state) if _competes(each, key)]
            sound = all(map(survey.is_sound, survey.flow.arrows(state)))
            if sound and 1 < len(rivals) <= _MOST_RIVALS and rivals[1].source == state:
                with suppress(TooTangled):
                    yield from _gap(survey, key, rivals)


def _trigger_keys(arrow: Transition) -> tuple[str, ...]:
    trigger = trigger_of(arrow)
    eventless = trigger.kind in ("after", "done", "always")
    return (" ".join(arrow.trigger.split()),) if eventless else trigger.events


def _competes(arrow: Transition, trigger: str) -> bool:
    return trigger in _trigger_keys(arrow) or bool(trigger and takes(arrow, trigger))


def _apart_from(cases: Cases, given: Case) -> Cases:
    return either({key: ranges for key, ranges in case.items() if key not in given} for case in cases)


def _gap(survey: Survey, trigger: str, rivals: list[Transition]) -> Iterator[Finding]:
    taken: Cases = either(case for each in rivals for case in survey.cases(each))
    # What every guard also asks, such as `armed`, is taken as given.
    given = {key: ranges for case in taken[1:2] for key, ranges in case.items()}
    given = {key: ranges for key, ranges in given.items() if all(case.get(key) == ranges for case in taken)}
    taken = _apart_from(taken, given)
    if len(unknowns := unknowns_in(taken)) != 1 or not (unknowns[0].is_plain and unknowns[0].is_number):
        return
    [number], missed = unknowns, [given]
    for each in rivals:
        missed = both(missed, survey.cases(each, False))
    missed, covered = _apart_from(missed, given), taken[0].get(number, ())
    # Whole numbers that are only ever matched exactly are names for things, not ranges.
    if not missed or (number.whole and all(low == high for low, high in covered)):
        return
    gaps = tuple(
        gap for gap in missed[0].get(number, ()) if covered[0][0] < gap[0] and gap[1] < covered[-1][1]
    )
    if not trigger:
        exact = {low[0] for low, high in covered if low == high and not number.whole}
        gaps = tuple((low, high) for low, high in gaps if exact.issuperset((low[0], high[0])))
    if gaps:
        ignoring = f"takes {trigger}" if trigger else "is taken"
        name = number.expression.text
        message = (
            f"In {subject(survey.chart, rivals[0].source)}, no arrow {ignoring} when {name} is "
            f"{show(example(gaps[0]))}: the guards miss what is {in_words(gaps[:3])}. "
            "Widen a guard, or add an arrow with none."
        )
        yield Finding("guard-gap", rivals[0].source, message)
