"""A conversation that can run out of things to choose."""

from collections.abc import Iterator
from contextlib import suppress

import networkx as nx

from model.chart import Transition
from model.checks.conditions import ALWAYS, SOURCES, Case, Conditions, TooTangled, both
from model.checks.finding import Finding
from model.checks.survey import Survey, trigger_of
from model.checks.wording import subject
from model.script.nodes import Assign, Expr, statements_in


def no_choice(survey: Survey) -> Iterator[Finding]:
    flow, conditions = survey.flow, Conditions(survey.chart, trusting=True)
    loops: dict[object, int] = {}
    for key in flow.leaves:
        arrows = _only_choices(survey, key)
        if not arrows:
            continue
        if not loops and any(trigger_of(each).once for each in arrows):
            groups = nx.strongly_connected_components(flow.graph)
            loops = {node: number for number, group in enumerate(groups) for node in group}
        # A choice that is offered once is lost only if the player can take it and come back.
        spent = {
            each.id
            for each in arrows
            if trigger_of(each).once
            and (not each.targets or any(loops.get(node) == loops[key] for node in flow.entered_by(each)))
        }
        with suppress(TooTangled):
            cases = ALWAYS
            for arrow in (each for each in arrows if each.id not in spent):
                cases = both(cases, conditions.cases(survey.guard(arrow), False, key))
            for case in [each for each in cases if _may_well_happen(survey, key, each)][:1]:
                yield _finding(survey, key, conditions.in_words(case), bool(spent))


def _only_choices(survey: Survey, key: str) -> list[Transition]:
    """The state's choices, if nothing else leads out of it and none is always on offer."""
    flow, choices = survey.flow, []
    for arrow in (arrow for holder in flow.lineage(key) for arrow in flow.arrows(holder)):
        trigger = trigger_of(arrow)
        if trigger.kind == "choice" and (trigger.once or arrow.guard.strip()) and survey.is_sound(arrow):
            choices.append(arrow)
        elif trigger.kind == "choice" or (arrow.targets and trigger.kind != "done"):
            return []
    if not choices or flow.states[key].kind != "state" or flow.is_in_goal(key):
        return []
    for region in flow.regions_around(key):
        for other in (each for each in flow.contents(flow.regions[region]) if each != region):
            arrows = (a for state in (other, *flow.tree.descendants(other)) for a in flow.arrows(state))
            if other in flow.exits or any(trigger_of(each).kind == "choice" for each in arrows):
                return []
    return choices


def _sources(node: Expr | None) -> set[tuple[str, str]]:
    return {(each.op, each.value) for each in node.walk() if each.op in SOURCES} if node else set()


def _may_well_happen(survey: Survey, key: str, case: Case) -> bool:
    """Not if the unknowns may depend on each other, or the way in may have seen to them."""
    asked: set[tuple[str, str]] = set()
    for unknown in case:
        node = unknown.expression
        sides = node.args if node.op == "compare" else (node,)
        if not asked.isdisjoint(_sources(node)) or any(each.op not in (*SOURCES, "chance") for each in sides):
            return False
        asked |= _sources(node)
    variables = [survey.chart.variables[value] for op, value in asked if op == "var"]
    if any(not (each.game or each.id in survey.assigned) for each in variables):
        return False
    return asked.isdisjoint(_seen_to(survey, key))


def _seen_to(survey: Survey, key: str) -> Iterator[tuple[str, str]]:
    """What is set on entering the state, and what every arrow into it asks about or sets."""
    flow, lineage = survey.flow, survey.flow.lineage(key)
    yield from (each for holder in lineage for each in _set_by(survey, holder, "enter"))
    ways = []
    for arrow in (
        survey.chart.transitions[each] for holder in lineage for each in flow.tree.incoming(holder)
    ):
        if arrow.source in flow.states:
            rivals = [each for each in flow.arrows(arrow.source) if each.trigger == arrow.trigger]
            asked = {source for each in rivals for source in _sources(survey.guard(each))}
            ways.append(asked | _set_by(survey, arrow.id, "actions"))
    yield from set.intersection(*ways) if ways and lineage[-1] not in survey.chart.initial else ()


def _set_by(survey: Survey, key: str, slot: str) -> set[tuple[str, str]]:
    statements = statements_in(survey.block(key, slot))
    return {("var", each.variable) for each in statements if isinstance(each, Assign)}


def _finding(survey: Survey, key: str, values: str, spent: bool) -> Finding:
    when = " and ".join(filter(None, (values, "the once-only choices are used up" if spent else "")))
    message = (
        f"{subject(survey.chart, key)} offers no choice{f' when {when}' if when else ''}, and has no other "
        'way out. Add a choice that is always offered, such as "Goodbye".'
    )
    return Finding("no-choice", key, message)
