"""Which values take each branch of a decision."""

from typing import NamedTuple

from model.chart import Chart, Transition
from model.checks.conditions import ALWAYS, Cases, Conditions, TooTangled, both, unknowns_in
from model.checks.ranges import in_words
from model.compiler.structure import by_priority
from model.script.scope import Names
from model.script.typecheck.elements import check_element


class Branches(NamedTuple):
    number: str
    """The one number that all the guards ask about, or nothing if they ask about other things too."""
    values: list[tuple[Transition, str]]
    """Each branch in the order it is tried, with what takes it in words; nothing if it is never taken."""


def branches_of(chart: Chart, decision: str) -> Branches | None:
    """None if a guard has a mistake, or they are too tangled to put in words."""
    names, conditions = Names(chart), Conditions(chart, trusting=True)
    taken: list[tuple[Transition, Cases]] = []
    left = ALWAYS
    try:
        for arrow in by_priority(chart, decision):
            scripts = check_element(arrow.but(actions=()), names)
            if scripts.result_for("guard").diagnostics:
                return None
            taken.append((arrow, both(left, conditions.cases(scripts.guard, True, decision))))
            left = both(left, conditions.cases(scripts.guard, False, decision))
    except TooTangled:
        return None
    unknowns = unknowns_in(*(cases for _, cases in taken))
    if len(unknowns) == 1 and (number := unknowns[0]).is_number:
        ranges = [(arrow, cases[0].get(number, number.possible) if cases else ()) for arrow, cases in taken]
        return Branches(number.expression.text, [(arrow, in_words(each)) for arrow, each in ranges])
    return Branches("", [(arrow, _spelled(conditions, cases)) for arrow, cases in taken])


def _spelled(conditions: Conditions, cases: Cases) -> str:
    parts = [conditions.in_words(case) for case in cases]
    return "; or ".join(parts) if all(parts) else "every time"
