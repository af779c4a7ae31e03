"""Runs a full search and turns its results into findings, each with a counterexample playthrough."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import networkx as nx

from model.chart import Chart
from model.chart.titles import one_line, rule_text
from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.internal_events import awaited_internal_events, from_game_fixes
from model.checks.loops import endless_loops
from model.checks.suppressions import is_intended
from model.checks.wording import subject
from model.engine.inspection import UNHANDLED_FAILURE
from model.explorer.completeness import Completeness, completeness_of, summary_of
from model.explorer.invariants import Violation
from model.explorer.scene_findings import locate, mention_step
from model.explorer.search import Budget, SearchEdge, StateSpaceSearch
from model.explorer.soft_locks import SoftLockFinder
from model.explorer.unreached import unreached_findings
from model.explorer.witness import Witness
from model.project.context import NO_CONTEXT, ChartContext
from model.simulation.playthrough import NextLine
from model.wording import listed

_MAX_LOCKS_TRACED = 300
_MAX_VIOLATIONS = 100


@dataclass(frozen=True)
class Exploration:
    findings: list[Finding]
    """The raw findings. `check_chart` merges them with its own and applies suppressions."""
    completeness: Completeness
    summary: str
    situations: int


def explore(
    chart: Chart,
    budget: Budget | None = None,
    carry_on: Callable[[int], bool] | None = None,
    chart_context: ChartContext = NO_CONTEXT,
) -> Exploration:
    """Explores a resolved chart. Its file's `chart_context` is used by the fixes. Raises `CannotRun`."""
    search = StateSpaceSearch(chart)
    context = CheckContext(chart, chart, chart_context)
    search.run(budget or Budget(), carry_on)
    found = [
        *(_naming_variant(chart, each) for each in _violation_findings(search, context)),
        *(_naming_variant(chart, each) for each in _soft_locks(search, context)),
        *(_allowing_for_overrides(search, context, each) for each in unreached_findings(search, context)),
    ]
    unique = {(each.code, each.element, each.message): each for each in reversed(found)}
    return Exploration(
        [*reversed(unique.values())], completeness_of(search), summary_of(search), search.situations
    )


def _naming_variant(chart: Chart, finding: Finding) -> Finding:
    variant = chart.variants.get(finding.playthrough.start.variant) if finding.playthrough else None
    return (
        replace(finding, message=f"In the variant {variant.name}: {finding.message}") if variant else finding
    )


def _allowing_for_overrides(search: StateSpaceSearch, context: CheckContext, finding: Finding) -> Finding:
    """What no variant reaches may still be reached with settings that the game gives."""
    if not search.depends_on_settings or finding.severity == "info":
        return finding
    if is_intended(context.chart, finding.element, finding.code):
        return finding
    message = f"Unless the game overrides a setting: {finding.message}"
    return Finding("needs-override", finding.element, message, "info", fixes=finding.fixes, line=finding.line)


def _violation_findings(search: StateSpaceSearch, context: CheckContext) -> Iterator[Finding]:
    chart, looping = search.chart, set[str]()
    for violation, edge in islice(search.violations.items(), _MAX_VIOLATIONS):
        witness = Witness(search, edge)
        if violation.is_endless:
            # The same loop may be entered at any of its transitions, and may be known already.
            transitions = set(witness.steps[-1].reached[-1000:]) & chart.transitions.keys()
            if not looping.isdisjoint(transitions):
                continue
            looping |= transitions
            known = (each.element for each in endless_loops(context) if each.element in transitions)
            code = "endless-loop"
            key = next(known, violation.element)
            cause = (
                "goes round without a line or a choice"
                if key in context.flow.scenes
                else "is taken again and again"
            )
            message = f"{subject(chart, key)} {cause}, so the step never settles. Break the loop."
        else:
            code = "fault" if violation.reason else "broken-rule"
            key = violation.element
            message = _violation_message(search, violation, witness)
        element, line = locate(search.program, key)
        yield Finding(code, element, message, playthrough=witness.playthrough(message), line=line)


def _violation_message(search: StateSpaceSearch, violation: Violation, witness: Witness) -> str:
    chart = search.chart
    if violation.reason:
        remedy = (
            "Give the event that field" if "no field" in violation.reason else "Add a guard that rules it out"
        )
        remedy = "Add one with no guard" if violation.reason == UNHANDLED_FAILURE else remedy
        name = subject(chart, locate(search.program, violation.element)[0])
        return f"{name} can fail at {violation.expression}: {violation.reason}. {remedy}."
    rule = chart.rules[violation.element]
    words = one_line(rule_text(rule))
    transition = _last_step_transition(search, witness)
    cause = (
        f"by {mention_step(search, transition)}" if transition else f"in {_end_states_text(chart, witness)}"
    )
    return f'The rule "{words}" can be broken {cause}. Guard against that, or change the rule.'


def _last_step_transition(search: StateSpaceSearch, witness: Witness) -> str | None:
    """The first transition of the last step, which may be a scene's choice or jump."""
    return next((key for key in witness.steps[-1].reached if key in search.program.transitions), None)


def _end_states_text(chart: Chart, witness: Witness) -> str:
    return listed([subject(chart, key) for key in witness.states])


def _soft_lock_edges(
    search: StateSpaceSearch, context: CheckContext
) -> Iterator[tuple[SearchEdge, Witness, list[str]]]:
    """Yields each edge into a soft lock, with its witness and the goals that are lost.

    Losing one goal of several is not reported where no transitions lead to it, as that branch was drawn on
    purpose.
    """
    locks = SoftLockFinder(search)
    for edge in map(search.edge_to, islice(locks.losing_all_goals(), _MAX_LOCKS_TRACED)):
        yield edge, Witness(search, edge), search.goals
    for goal in search.goal_edges:
        leading_there = nx.ancestors(context.flow.graph, goal) if goal in context.flow.reached else set()
        for edge in map(search.edge_to, islice(locks.losing_goal(goal), _MAX_LOCKS_TRACED)):
            if not leading_there.isdisjoint((witness := Witness(search, edge)).states):
                yield edge, witness, [goal]


def _soft_locks(search: StateSpaceSearch, context: CheckContext) -> Iterator[Finding]:
    chart, reported = search.chart, set()
    for edge, witness, lost in _soft_lock_edges(search, context):
        goals = listed([subject(chart, key) for key in lost], "or")
        transition = _last_step_transition(search, witness) if edge.situation else None
        if (key := transition or witness.states[0]) in reported:
            continue
        reported.add(key)
        if edge.situation:
            when = f"After {mention_step(search, transition)}" if transition else "After some time"
            if not transition and isinstance(edge.search_input.input, NextLine):
                when = "After reading on"
            message = (
                f"{when}, the player can be stuck in {_end_states_text(chart, witness)} with no way left "
                f"to reach {goals}. Add a way to recover, or guard against it."
            )
        else:
            message = f"The chart can start with no way to reach {goals}. Check the guards on the way."
        playthrough = witness.playthrough(message)
        active = dict.fromkeys(
            each for state in witness.states for each in context.flow.self_and_ancestors(state)
        )
        transitions = (chart.transitions[each] for state in active for each in chart.tree.outgoing(state))
        if events := awaited_internal_events(context, transitions):
            message += f" If the game sends {listed(events, 'or')}, which the chart raises itself, say so."
        element, line = locate(search.program, key)
        fixes = from_game_fixes(context, events)
        yield Finding("soft-lock", element, message, fixes=fixes, playthrough=playthrough, line=line)
