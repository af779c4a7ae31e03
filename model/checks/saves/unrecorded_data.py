"""Reports visits, times and once-only choices that a new chart needs but a format 1 save did not record."""

from collections.abc import Iterator

import networkx as nx

from model.checks.saves.effect import SaveEffect
from model.compiler.dominators import FlowGraph
from model.compiler.program import Program

_MAX_NAMED = 3


def unrecorded_data_effects(old: Program, new: Program) -> Iterator[SaveEffect]:
    states = [(old.states[key], each) for key, each in new.states.items() if key in old.states]
    choices = [
        (old.transitions[key], each)
        for key, each in new.transitions.items()
        if key in old.transitions and not old.transitions[key].in_scene
    ]
    for state in (now for was, now in states if now.timed and not was.timed):
        message = (
            f"Format 1 saves do not say how long {state.name} has been active, so it counts from loading."
        )
        yield SaveEffect("save-elapsed", "warning", state.id, message)
    counted = [now for was, now in states if now.counted and not was.counted]
    once = [now for was, now in choices if now.once and not was.once and was.kind == "choice"]
    if not (counted or once):
        return
    flow = FlowGraph(new.initial, new.states, new.transitions).graph
    implications = _implication_graph(new)

    def unproven(key: str) -> str:
        """Names the states whose saves may have passed through this element without showing it."""
        later = nx.descendants(flow, key) if key in flow else set()
        doubtful = later - nx.ancestors(implications, key) - {key}
        names = [now.name for was, now in states if now.id in doubtful and was.kind in ("simple", "final")]
        return ", ".join(names[:_MAX_NAMED]) + (" and others" if len(names) > _MAX_NAMED else "")

    for state in counted:
        start = f"Format 1 saves did not count visits to {state.name}"
        if state_names := unproven(state.id):
            yield SaveEffect(
                "save-visits", "warning", state.id, f"{start}. Those made in {state_names} may count none."
            )
        else:
            yield SaveEffect(
                "save-visits", "info", state.id, f"{start}. Those that have been there count one."
            )
    for choice in once:
        # A choice with no target leaves the character where it was, which proves nothing.
        if state_names := unproven(choice.id) if choice.targets else new.states[choice.source].name:
            message = (
                f"Format 1 saves do not say whether “{new.phrases[choice.id].words}” was chosen. "
                f"Those made in {state_names} may offer it once more."
            )
            yield SaveEffect("save-once", "warning", choice.id, message)


def _implication_graph(program: Program) -> "nx.DiGraph[str]":
    """A graph from each state or choice to those that restoring infers from it."""
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(program.states)
    graph.add_edges_from((key, each) for key, implied in program.implied.items() for each in implied)
    graph.add_edges_from((key, each.parent) for key, each in program.states.items() if each.parent)
    graph.add_edges_from((key, each.source) for key, each in program.transitions.items())
    return graph
