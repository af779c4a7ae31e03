"""States that cannot be entered, and states that cannot be left."""

from collections.abc import Iterator

import networkx as nx

from model.chart import HISTORY_KINDS, Chart
from model.checks.finding import Finding, Fix
from model.checks.graph import Flow, Node
from model.checks.internal import awaited, from_game_fixes
from model.checks.survey import Survey
from model.checks.wording import subject
from model.edits.states import delete, set_kind
from model.script.syntax.triggers import parse_trigger
from model.wording import listed


def unreachable(survey: Survey) -> Iterator[Finding]:
    """Names only the outermost of the states that are cut off together."""
    flow = survey.flow
    for key, state in flow.states.items():
        if key in flow.reached or not (state.parent is None or state.parent in flow.reached):
            continue
        sources = {flow.chart.transitions[each].source for each in flow.tree.incoming(key)} - {key}
        why = "the arrows that lead to it can never be taken" if sources else "no arrow leads to it"
        verb = "is never used" if state.kind in HISTORY_KINDS else "can never be reached"
        message = f"{subject(flow.chart, key)} {verb}: {why}. Draw an arrow to it, or delete it."
        stalled = (flow.chart.transitions[each] for each in flow.tree.incoming(key) if each in flow.stalled)
        fixes = (*from_game_fixes(survey, awaited(survey, stalled)), deleting(key, "Delete It"))
        yield Finding("unreachable", key, message, fixes=fixes)


def deleting(key: str, title: str) -> Fix:
    return Fix(title, lambda chart: delete(chart, [key]), deletes=True)


def dead_ends(survey: Survey) -> Iterator[Finding]:
    flow = survey.flow
    for key in flow.leaves:
        if _is_dead_end(flow, key):
            message = (
                f"{subject(flow.chart, key)} has no way out, and nothing more can happen in it. "
                "Draw an arrow from it, or make it an ending."
            )
            arrows = (
                flow.chart.transitions[a] for each in flow.lineage(key) for a in flow.tree.outgoing(each)
            )
            fixes = (*from_game_fixes(survey, awaited(survey, arrows)), _ending(key))
            yield Finding("dead-end", key, message, fixes=fixes)


def _ending(key: str) -> Fix:
    def apply(chart: Chart) -> Chart:
        return set_kind(chart, key, "final")

    return Fix("Make It an Ending", apply)


def _is_dead_end(flow: Flow, key: str) -> bool:
    """A state that still answers an event, or acts on each tick, is a way for a character to live on."""
    state = flow.states[key]
    if state.kind != "state" or state.leftovers or key in flow.regions:
        return False
    for holder in flow.lineage(key):
        if flow.states[holder].goal or flow.states[holder].during:
            return False
        if any(parse_trigger(arrow.trigger).kind != "done" for arrow in flow.arrows(holder)):
            return False
    return not any(
        other != region and flow.regions[other] == flow.regions[region]
        for region in flow.regions_around(key)
        for other in flow.exits
    )


def traps(survey: Survey) -> Iterator[Finding]:
    flow = survey.flow
    endings = [key for key in flow.leaves if flow.states[key].kind == "final" and not flow.states[key].parent]
    if not endings:
        return
    graph = _with_help_from_other_regions(flow)
    goals = [key for key, state in flow.states.items() if state.goal and key in flow.reached]
    safe = {node for layer in nx.bfs_layers(graph.reverse(copy=False), [*endings, *goals]) for node in layer}
    stuck = {key: place for place, key in enumerate(flow.leaves) if key not in safe}
    if not stuck:
        return
    groups = nx.condensation(graph.subgraph([node for node in graph if node not in safe]).copy())
    leads_on: set[int] = set()
    for group in reversed(list(nx.topological_sort(groups))):
        members = sorted(
            (key for key in groups.nodes[group]["members"] if key in stuck), key=stuck.__getitem__
        )
        further = not leads_on.isdisjoint(groups.successors(group))
        if members or further:
            leads_on.add(group)
        if members and not further and not _is_explained(flow, members):
            yield _trap(flow, members, endings)


def _with_help_from_other_regions(flow: Flow) -> "nx.DiGraph[Node]":
    """One region's way out, or its goal, serves all the others."""
    helps = {region: [n for a in arrows for n in flow.entered_by(a)] for region, arrows in flow.exits.items()}
    for key, state in flow.states.items():
        for region in flow.regions_around(key) if state.goal and key in flow.reached else ():
            helps.setdefault(region, []).append(key)
    graph = flow.graph.copy() if helps else flow.graph
    for region, nodes in helps.items():
        graph.add_edges_from((("help", region), node) for node in nodes)
        others = flow.contents(flow.regions[region])
        graph.add_edges_from((other, ("help", region)) for other in others if other != region)
    return graph


def _is_explained(flow: Flow, members: list[str]) -> bool:
    """Whether another finding says it better."""
    state = flow.states[members[0]]
    if len(members) > 1:
        return False
    return bool(state.leftovers) or state.kind == "decision" or _is_dead_end(flow, state.id)


def _trap(flow: Flow, members: list[str], endings: list[str]) -> Finding:
    names = listed([subject(flow.chart, key) for key in members])
    ending = listed([subject(flow.chart, key) for key in endings], "or")
    them = "them" if len(members) > 1 else "it"
    message = f"{names} can never be left, which puts {ending} out of reach. Draw an arrow out of {them}."
    return Finding("trap", members[0], message)


def never_done(survey: Survey) -> Iterator[Finding]:
    flow = survey.flow
    for key, arrow in flow.chart.transitions.items():
        waits = arrow.source in flow.reached and parse_trigger(arrow.trigger).kind == "done"
        if waits and (endless := _without_ending(flow, arrow.source)):
            culprit = "it" if endless == arrow.source else subject(flow.chart, endless)
            message = (
                f"{subject(flow.chart, arrow.source)} is never done, because {culprit} has no ending "
                "inside it that can be reached. Add one, or give the arrow another trigger."
            )
            yield Finding("never-done", key, message)


def _without_ending(flow: Flow, key: str) -> str | None:
    inside = flow.contents(key)
    if flow.states[key].kind == "parallel" and inside:
        return next(filter(None, (_without_ending(flow, region) for region in inside)), None)
    ends = any(flow.states[child].kind == "final" and child in flow.reached for child in inside)
    return None if ends or flow.states[key].leftovers else key
