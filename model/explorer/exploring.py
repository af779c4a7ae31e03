"""What a search of the whole chart finds, each with the playthrough that shows it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import networkx as nx

from model.chart import Chart
from model.chart.titles import one_line, rule_text
from model.checks.finding import Finding
from model.checks.internal import awaited, from_game_fixes
from model.checks.loops import endless_loops
from model.checks.survey import Survey
from model.checks.wording import mention, subject
from model.explorer.absences import absences
from model.explorer.completeness import Completeness, completeness_of, summary_of
from model.explorer.search import Budget, Search, Way
from model.explorer.soft_locks import Locks
from model.explorer.watches import Trouble
from model.explorer.witness import Witness
from model.wording import listed

_MOST_LOCKS_TRACED = 300
_MOST_TROUBLES = 100


@dataclass(frozen=True)
class Exploration:
    findings: list[Finding]
    """For `check_chart`, which joins them with the others and applies the marks of what is intended."""
    completeness: Completeness
    summary: str
    situations: int


def explore(
    chart: Chart,
    budget: Budget | None = None,
    carry_on: Callable[[int], bool] | None = None,
    path: Path | None = None,
) -> Exploration:
    """Takes a resolved chart, and for the fixes the path of its file. Raises `CannotRun`."""
    search, survey = Search(chart), Survey(chart, chart, path)
    search.run(budget or Budget(), carry_on)
    found = [*_troubles(search, survey), *_soft_locks(search, survey), *absences(search, survey)]
    unique = {(each.code, each.element, each.message): each for each in reversed(found)}
    return Exploration(
        [*reversed(unique.values())], completeness_of(search), summary_of(search), search.situations
    )


def _troubles(search: Search, survey: Survey) -> Iterator[Finding]:
    chart, looping = search.chart, set[str]()
    for trouble, way in islice(search.troubles.items(), _MOST_TROUBLES):
        witness = Witness(search, way)
        if trouble.is_endless:
            # The same loop may be entered at any of its arrows, and may be known already.
            arrows = set(witness.steps[-1].met[-1000:]) & chart.transitions.keys()
            if not looping.isdisjoint(arrows):
                continue
            looping |= arrows
            known = (each.element for each in endless_loops(survey) if each.element in arrows)
            code, key = "endless-loop", next(known, trouble.element)
            message = (
                f"{subject(chart, key)} is taken again and again, so the step never settles. Break the loop."
            )
        else:
            code, key, message = (
                "fault" if trouble.reason else "broken-rule",
                trouble.element,
                _told(chart, trouble, witness),
            )
        yield Finding(code, key, message, playthrough=witness.playthrough(message))


def _told(chart: Chart, trouble: Trouble, witness: Witness) -> str:
    if trouble.reason:
        remedy = (
            "Give the event that field" if "no field" in trouble.reason else "Add a guard that rules it out"
        )
        return (
            f"{subject(chart, trouble.element)} can fail at {trouble.expression}: {trouble.reason}. {remedy}."
        )
    rule = chart.rules[trouble.element]
    words = one_line(rule_text(rule))
    arrow = _culprit(chart, witness)
    cause = f"by {mention(chart, arrow)}" if arrow else f"in {_where(chart, witness)}"
    return f'The rule "{words}" can be broken {cause}. Guard against that, or change the rule.'


def _culprit(chart: Chart, witness: Witness) -> str | None:
    return next((key for key in witness.steps[-1].met if key in chart.transitions), None)


def _where(chart: Chart, witness: Witness) -> str:
    return listed([subject(chart, key) for key in witness.states])


def _points_of_no_return(search: Search, survey: Survey) -> Iterator[tuple[Way, Witness, list[str]]]:
    """With what is lost. Where no arrows lead on to a goal but another prize is left, a branch was drawn."""
    locks = Locks(search)
    for way in map(search.way_to, islice(locks.losing_everything(), _MOST_LOCKS_TRACED)):
        yield way, Witness(search, way), search.prizes
    for goal in search.entries:
        leading_there = nx.ancestors(survey.flow.graph, goal) if goal in survey.flow.reached else set()
        for way in map(search.way_to, islice(locks.losing(goal), _MOST_LOCKS_TRACED)):
            if not leading_there.isdisjoint((witness := Witness(search, way)).states):
                yield way, witness, [goal]


def _soft_locks(search: Search, survey: Survey) -> Iterator[Finding]:
    chart, blamed = search.chart, set()
    for way, witness, lost in _points_of_no_return(search, survey):
        prizes = listed([subject(chart, key) for key in lost], "or")
        arrow = _culprit(chart, witness) if way.situation else None
        if (key := arrow or witness.states[0]) in blamed:
            continue
        blamed.add(key)
        if way.situation:
            moment = f"After {mention(chart, arrow)}" if arrow else "After some time"
            message = (
                f"{moment}, the player can be stuck in {_where(chart, witness)} with no way left to reach "
                f"{prizes}. Add a way to recover, or guard against it."
            )
        else:
            message = f"The chart can start with no way to reach {prizes}. Check the guards on the way."
        playthrough = witness.playthrough(message)
        active = dict.fromkeys(each for state in witness.states for each in survey.flow.lineage(state))
        arrows = (chart.transitions[each] for state in active for each in chart.tree.outgoing(state))
        if events := awaited(survey, arrows):
            message += f" If the game sends {listed(events, 'or')}, which the chart raises itself, say so."
        yield Finding(
            "soft-lock", key, message, fixes=from_game_fixes(survey, events), playthrough=playthrough
        )
