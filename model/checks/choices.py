"""Finds states in which a conversation can run out of choices."""

from collections.abc import Iterator
from contextlib import suppress

import networkx as nx

from model.chart import Transition
from model.checks.conditions import ALWAYS, SOURCES, Case, GuardSolver, TooComplexError, conjunction
from model.checks.context import CheckContext, trigger_of
from model.checks.finding import Finding
from model.checks.wording import subject
from model.script.nodes import Assign, Expr, expressions_in, statements_in


def no_choice(context: CheckContext) -> Iterator[Finding]:
    flow = context.flow
    solver = GuardSolver(context.chart, trust_game_ranges=True)
    loops: dict[object, int] = {}
    for key in flow.leaves:
        transitions = _only_choices(context, key)
        if not transitions:
            continue
        if not loops and any(trigger_of(each).once for each in transitions):
            groups = nx.strongly_connected_components(flow.graph)
            loops = {node: number for number, group in enumerate(groups) for node in group}
        # A choice that is offered once is lost only if the player can take it and come back.
        used_up = {
            each.id
            for each in transitions
            if trigger_of(each).once
            and (not each.targets or any(loops.get(node) == loops[key] for node in flow.entered_by(each)))
        }
        with suppress(TooComplexError):
            cases = ALWAYS
            for transition in (each for each in transitions if each.id not in used_up):
                cases = conjunction(cases, solver.cases(context.guard(transition), False, key))
            for case in [each for each in cases if _is_plausible(context, key, each)][:1]:
                yield _finding(context, key, solver.case_text(case), bool(used_up))


def _only_choices(context: CheckContext, key: str) -> list[Transition]:
    """The state's choices, if they are its only exits and all are conditional."""
    flow, choices = context.flow, []
    for transition in (
        transition for holder in flow.self_and_ancestors(key) for transition in flow.transitions(holder)
    ):
        trigger = trigger_of(transition)
        if (
            trigger.kind == "choice"
            and (trigger.once or transition.guard.strip())
            and context.is_valid(transition)
        ):
            choices.append(transition)
        elif trigger.kind == "choice" or (transition.targets and trigger.kind != "done"):
            return []
    if not choices or flow.states[key].kind != "state" or flow.is_in_goal(key):
        return []
    for region in flow.regions_around(key):
        for other in (each for each in flow.contents(flow.regions[region]) if each != region):
            states = (other, *flow.tree.descendants(other))
            if any(scene in states for scene, _ in context.scene_choices):
                return []
            transitions = (a for state in states for a in flow.transitions(state))
            if other in flow.exits or any(trigger_of(each).kind == "choice" for each in transitions):
                return []
    return choices


def _sources(node: Expr | None) -> set[tuple[str, str]]:
    return {(each.op, each.value) for each in node.walk() if each.op in SOURCES} if node else set()


def _is_plausible(context: CheckContext, key: str, case: Case) -> bool:
    """Whether a case is likely to occur: its unknowns are independent, and entry does not constrain them."""
    asked: set[tuple[str, str]] = set()
    for unknown in case:
        node = unknown.expression
        sides = node.args if node.op == "compare" else (node,)
        if not asked.isdisjoint(_sources(node)) or any(each.op not in (*SOURCES, "chance") for each in sides):
            return False
        asked |= _sources(node)
    variables = [context.chart.variables[value] for op, value in asked if op == "var"]
    if any(not (each.game or each.id in context.assigned) for each in variables):
        return False
    return asked.isdisjoint(_constrained_on_entry(context, key))


def _constrained_on_entry(context: CheckContext, key: str) -> Iterator[tuple[str, str]]:
    """The sources assigned on entry, and those that every incoming transition tests or assigns."""
    flow = context.flow
    lineage = context.flow.self_and_ancestors(key)
    yield from (each for holder in lineage for each in _set_by(context, holder, "enter"))
    per_transition = []
    for transition in (
        context.chart.transitions[each] for holder in lineage for each in flow.tree.incoming(holder)
    ):
        if transition.source in flow.states:
            competing = [
                each for each in flow.transitions(transition.source) if each.trigger == transition.trigger
            ]
            asked = {source for each in competing for source in _sources(context.guard(each))}
            per_transition.append(asked | _set_by(context, transition.id, "actions"))
    for jump in (each for each in flow.jumps if each.targets[0] in lineage):
        read = expressions_in(context.block(jump.source, "scene"))
        asked = {source for each in read for source in _sources(each)}
        per_transition.append(asked | _set_by(context, jump.source, "scene"))
    yield from (
        set.intersection(*per_transition)
        if per_transition and lineage[-1] not in context.chart.initial
        else ()
    )


def _set_by(context: CheckContext, key: str, slot: str) -> set[tuple[str, str]]:
    statements = statements_in(context.block(key, slot))
    return {("var", each.variable) for each in statements if isinstance(each, Assign)}


def _finding(context: CheckContext, key: str, values: str, used_up: bool) -> Finding:
    when = " and ".join(filter(None, (values, "the once-only choices are used up" if used_up else "")))
    message = (
        f"{subject(context.chart, key)} offers no choice{f' when {when}' if when else ''}, and has no other "
        'way out. Add a choice that is always offered, such as "Goodbye".'
    )
    return Finding("no-choice", key, message)
