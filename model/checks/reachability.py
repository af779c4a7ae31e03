"""Reachability checks: unreachable states, dead ends, traps and states that are never done."""

from collections.abc import Iterator

import networkx as nx

from model.chart import HISTORY_KINDS, Chart
from model.checks.context import CheckContext
from model.checks.control_flow import ControlFlowGraph, Node
from model.checks.finding import Finding, Fix
from model.checks.internal_events import awaited_internal_events, from_game_fixes
from model.checks.wording import subject
from model.edits.states import delete, set_kind
from model.script.nodes import Jump
from model.script.syntax.triggers import parse_trigger
from model.wording import listed


def unreachable(context: CheckContext) -> Iterator[Finding]:
    """Reports only the outermost of nested unreachable states."""
    flow = context.flow
    for key, state in flow.states.items():
        if key in flow.reached or not (state.parent is None or state.parent in flow.reached):
            continue
        sources = {flow.chart.transitions[each].source for each in flow.tree.incoming(key)} - {key}
        sources |= {scene for scene, x in context.statements if isinstance(x, Jump) and x.target == key}
        why = "the arrows that lead to it can never be taken" if sources else "no arrow leads to it"
        verb = "is never used" if state.kind in HISTORY_KINDS else "can never be reached"
        message = f"{subject(flow.chart, key)} {verb}: {why}. Draw an arrow to it, or delete it."
        stalled = (flow.chart.transitions[each] for each in flow.tree.incoming(key) if each in flow.stalled)
        fixes = (
            *from_game_fixes(context, awaited_internal_events(context, stalled)),
            delete_fix(key, "Delete It"),
        )
        yield Finding("unreachable", key, message, fixes=fixes)


def delete_fix(key: str, title: str) -> Fix:
    return Fix(title, lambda chart: delete(chart, [key]), deletes=True)


def dead_ends(context: CheckContext) -> Iterator[Finding]:
    flow = context.flow
    for key in flow.leaves:
        if not _is_dead_end(flow, key):
            continue
        if key in flow.scenes:
            message = (
                f"{subject(flow.chart, key)} can run to its end, and then has no way out. "
                "Draw an arrow labelled done from it to what comes next."
            )
            yield Finding("dead-end", key, message)
        else:
            message = (
                f"{subject(flow.chart, key)} has no way out, and nothing more can happen in it. "
                "Draw an arrow from it, or make it an ending."
            )
            transitions = (
                flow.chart.transitions[a]
                for each in flow.self_and_ancestors(key)
                for a in flow.tree.outgoing(each)
            )
            fixes = (
                *from_game_fixes(context, awaited_internal_events(context, transitions)),
                _make_final_fix(key),
            )
            yield Finding("dead-end", key, message, fixes=fixes)


def _make_final_fix(key: str) -> Fix:
    def apply(chart: Chart) -> Chart:
        return set_kind(chart, key, "final")

    return Fix("Make It an Ending", apply)


def _is_dead_end(flow: ControlFlowGraph, key: str) -> bool:
    """Whether nothing more can happen in the state. Handling an event or a tick counts as activity."""
    state = flow.states[key]
    can_rest = flow.can_finish(key) if key in flow.scenes else state.kind == "state"
    if not can_rest or state.leftovers or key in flow.regions:
        return False
    if key in flow.scenes and flow.transitions(key):
        return False
    for holder in flow.self_and_ancestors(key):
        if flow.states[holder].goal or flow.states[holder].during:
            return False
        if any(parse_trigger(transition.trigger).kind != "done" for transition in flow.transitions(holder)):
            return False
    return not any(
        other != region and flow.regions[other] == flow.regions[region]
        for region in flow.regions_around(key)
        for other in flow.exits
    )


def traps(context: CheckContext) -> Iterator[Finding]:
    flow = context.flow
    final_states = [
        key for key in flow.leaves if flow.states[key].kind == "final" and not flow.states[key].parent
    ]
    if not final_states:
        return
    graph = _with_sibling_region_edges(flow)
    goals = [key for key, state in flow.states.items() if state.goal and key in flow.reached]
    safe = {
        node for layer in nx.bfs_layers(graph.reverse(copy=False), [*final_states, *goals]) for node in layer
    }
    stuck = {key: index for index, key in enumerate(flow.leaves) if key not in safe}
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
            yield _trap(flow, members, final_states)


def _with_sibling_region_edges(flow: ControlFlowGraph) -> "nx.DiGraph[Node]":
    """The control-flow graph, with edges from each region to its siblings' exits and goals."""
    escapes = {
        region: [n for a in transitions for n in flow.entered_by(a)]
        for region, transitions in flow.exits.items()
    }
    for key, state in flow.states.items():
        for region in flow.regions_around(key) if state.goal and key in flow.reached else ():
            escapes.setdefault(region, []).append(key)
    graph = flow.graph.copy() if escapes else flow.graph
    for region, nodes in escapes.items():
        graph.add_edges_from((("help", region), node) for node in nodes)
        others = flow.contents(flow.regions[region])
        graph.add_edges_from((other, ("help", region)) for other in others if other != region)
    return graph


def _is_explained(flow: ControlFlowGraph, members: list[str]) -> bool:
    """Whether a more specific finding already covers this trap."""
    state = flow.states[members[0]]
    if len(members) > 1:
        return False
    return bool(state.leftovers) or state.kind == "decision" or _is_dead_end(flow, state.id)


def _trap(flow: ControlFlowGraph, members: list[str], final_states: list[str]) -> Finding:
    names = listed([subject(flow.chart, key) for key in members])
    final_names = listed([subject(flow.chart, key) for key in final_states], "or")
    them = "them" if len(members) > 1 else "it"
    message = (
        f"{names} can never be left, which puts {final_names} out of reach. Draw an arrow out of {them}."
    )
    return Finding("trap", members[0], message)


def never_done(context: CheckContext) -> Iterator[Finding]:
    flow = context.flow
    for key, transition in flow.chart.transitions.items():
        waits = transition.source in flow.reached and parse_trigger(transition.trigger).kind == "done"
        if waits and (endless := _without_final_state(flow, transition.source)):
            culprit = "it" if endless == transition.source else subject(flow.chart, endless)
            cause = (
                "never runs to the end of its text. Write -> end where it should finish"
                if endless in flow.scenes
                else "has no ending inside it that can be reached. Add one"
            )
            message = (
                f"{subject(flow.chart, transition.source)} is never done, because {culprit} {cause}, "
                "or give the arrow another trigger."
            )
            yield Finding("never-done", key, message)


def _without_final_state(flow: ControlFlowGraph, key: str) -> str | None:
    inside = flow.contents(key)
    if flow.states[key].kind == "parallel" and inside:
        return next(filter(None, (_without_final_state(flow, region) for region in inside)), None)
    ends = any(flow.states[child].kind == "final" and child in flow.reached for child in inside)
    return None if ends or flow.can_finish(key) or flow.states[key].leftovers else key
