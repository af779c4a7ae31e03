"""Computes which values take each branch of a decision."""

from typing import NamedTuple

from model.chart import Chart, Transition
from model.checks.conditions import ALWAYS, Cases, GuardSolver, TooComplexError, conjunction, unknowns_in
from model.checks.ranges import ranges_text
from model.compiler.structure import by_priority
from model.script.scope import Names
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.elements import check_element


class Branches(NamedTuple):
    number: str
    """The one numeric expression that all the guards test, or "" if they test anything else."""
    values: list[tuple[Transition, str]]
    """Each branch in priority order, with its condition as text, or "" if it is never taken."""


def branches_of(chart: Chart, decision: str) -> Branches | None:
    """Describes a decision's branches. None if a guard has an error or the guards are too complex."""
    names = Names(chart)
    solver = GuardSolver(chart, trust_game_ranges=True)
    taken: list[tuple[Transition, Cases]] = []
    remaining = ALWAYS
    try:
        for transition in by_priority(chart, decision):
            scripts = check_element(transition.but(actions=()), names)
            if scripts.result_for("guard").diagnostics:
                return None
            taken.append((transition, conjunction(remaining, solver.cases(scripts.guard, True, decision))))
            if not parse_trigger(transition.trigger).cooldown:
                remaining = conjunction(remaining, solver.cases(scripts.guard, False, decision))
    except TooComplexError:
        return None
    unknowns = unknowns_in(*(cases for _, cases in taken))
    if len(unknowns) == 1 and (number := unknowns[0]).is_number:
        ranges = [
            (transition, cases[0].get(number, number.possible) if cases else ())
            for transition, cases in taken
        ]
        return Branches(
            number.expression.text, [(transition, ranges_text(each)) for transition, each in ranges]
        )
    return Branches("", [(transition, _cases_text(solver, cases)) for transition, cases in taken])


def _cases_text(solver: GuardSolver, cases: Cases) -> str:
    parts = [solver.case_text(case) for case in cases]
    return "; or ".join(parts) if all(parts) else "every time"
