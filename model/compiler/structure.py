"""What can be wrong with the way states nest and transitions join them."""

from collections.abc import Iterator, Sequence

from model import limits
from model.chart import HISTORY_KINDS, Chart, State, Transition
from model.compiler.diagnostics import ChartDiagnostic
from model.script.branches import branch_sort, is_conditional, is_draw_certain, weighted_branches
from model.script.syntax.triggers import parse_trigger

_KIND_WORDS = {
    "final": "an ending",
    "decision": "a decision",
    "scene": "a scene",
    "history": "a history",
    "deep_history": "a history",
}


def check_structure(chart: Chart) -> Iterator[ChartDiagnostic]:
    if not chart.states:
        yield ChartDiagnostic("empty", "", "The chart has no states. Double-click the canvas to make one.")
        return
    yield from _initial_errors(chart, None)
    seen = set()
    for state in chart.states.values():
        if not state.name.strip():
            yield ChartDiagnostic("no-name", state.id, "A state has no name. Give it one.")
        elif (state.parent, state.name) in seen:
            yield ChartDiagnostic(
                "same-name", state.id, f"Two states side by side are called {state.name}. Rename one."
            )
        seen.add((state.parent, state.name))
        if state.scene and state.kind != "scene":
            message = (
                f"{state.name} has a scene's script, but is not a scene. Make it one, or delete the script."
            )
            yield ChartDiagnostic("misplaced", state.id, message)
        if state.kind != "state":
            yield from (
                ChartDiagnostic("misplaced", state.id, message) for message in _kind_errors(chart, state)
            )
        if chart.tree.children(state.id):
            if len(chart.tree.ancestors(state.id)) + 1 == limits.NESTING:
                yield ChartDiagnostic(
                    "misplaced", state.id, f"{state.name} nests past {limits.NESTING} levels."
                )
            if state.kind == "state":
                yield from _initial_errors(chart, state)
        if state.kind == "decision" and (message := _missing_else(chart, state)):
            yield ChartDiagnostic("no-else", state.id, message)
    for transition in chart.transitions.values():
        if problem := _transition_error(chart, transition):
            yield problem


def by_priority(chart: Chart, state: str) -> list[Transition]:
    transitions = [chart.transitions[key] for key in chart.tree.outgoing(state)]
    return sorted(transitions, key=branch_sort) if chart.states[state].kind == "decision" else transitions


def _missing_else(chart: Chart, decision: State) -> str:
    branches = (chart.transitions[key] for key in chart.tree.outgoing(decision.id))
    if not all(map(is_conditional, branches)) or is_draw_certain(chart, decision.id):
        return ""
    if weighted_branches(chart, decision.id):
        return (
            f"The decision {decision.name} has no else, for when no branch is left in the draw. "
            "Add an arrow from it with no weight and no guard."
        )
    return f"The decision {decision.name} has no else. Add an arrow from it with no guard."


def can_be_together(chart: Chart, states: Sequence[str]) -> bool:
    """Whether each of these lies in a different region of some parallel state."""
    tree = chart.tree
    # A history stands for all that is in its parent.
    spans = [chart.states[s].parent or s if chart.states[s].kind in HISTORY_KINDS else s for s in states]
    ways: dict[str | None, set[str]] = {}
    for span in spans:
        for each in (span, *tree.ancestors(span)):
            ways.setdefault(chart.states[each].parent, set()).add(each)
    partings = (outer for outer, inner in ways.items() if len(inner) > 1)
    apart = len(set(spans)) == len(spans) and ways.keys().isdisjoint(spans)
    return apart and all(outer is not None and chart.states[outer].kind == "parallel" for outer in partings)


def _initial_errors(chart: Chart, state: State | None) -> Iterator[ChartDiagnostic]:
    key, name = (state.id, state.name) if state else (None, "The chart")
    initial, tree = chart.initial_of(key), chart.tree
    if not (
        initial and all(s in chart.states and tree.is_inside(s, key) for s in initial)
    ) or not can_be_together(chart, initial):
        options = [
            chart.states[s].name for s in tree.children(key) if chart.states[s].kind not in HISTORY_KINDS
        ]
        remedy = f"Mark {' or '.join(options[:2])} as initial." if options else "Put a state in it."
        yield ChartDiagnostic("no-initial", key or "", f"{name} has no starting state. {remedy}")
        return
    for start in map(chart.states.__getitem__, initial):
        if start.kind in HISTORY_KINDS and start.parent == key and not tree.outgoing(start.id):
            message = (
                f"{name} starts at {start.name}, which has nothing to recall at first. Draw an arrow from it."
            )
            yield ChartDiagnostic("no-initial", key or "", message)


def _kind_errors(chart: Chart, state: State) -> Iterator[str]:
    children = [chart.states[each] for each in chart.tree.children(state.id)]
    parent = chart.states[state.parent] if state.parent else None
    if state.kind == "parallel":
        if children and all(child.kind in HISTORY_KINDS for child in children):
            yield f"{state.name} is parallel but has no regions. Put states in it."
        return
    subject = f"{state.name} is {_KIND_WORDS[state.kind]}"
    if children:
        yield f"{subject}, so it cannot hold other states. Move them out."
    if state.kind in HISTORY_KINDS:
        if parent is None:
            yield f"{subject}, so it needs a state to remember. Move it inside one."
        if len(chart.tree.outgoing(state.id)) > 1:
            yield f"{subject}, so it can have only one arrow: where to go the first time."
        if state.enter or state.exit or state.during:
            yield f"{subject}, so it is never active and cannot have actions. Move them to its parent."
    elif parent and parent.kind == "parallel" and state.kind != "scene":
        yield f"{subject}, so it cannot be a region of {parent.name}. Move it inside a region."


def _transition_error(chart: Chart, transition: Transition) -> ChartDiagnostic | None:
    source = chart.states.get(transition.source)
    if source is None:
        return ChartDiagnostic(
            "dangling",
            transition.id,
            f'An arrow starts at "{transition.source}", which is not a state. Delete it.',
        )
    for target in transition.targets:
        if target not in chart.states:
            message = f'An arrow from {source.name} leads to "{target}", which is not a state. Reconnect it.'
            return ChartDiagnostic("dangling", transition.id, message)
    if len(transition.targets) > 1 and not can_be_together(chart, transition.targets):
        message = f"A fork from {source.name} must end in different regions of one parallel state."
        return ChartDiagnostic("fork", transition.id, message)
    if source.kind == "decision" or source.kind in HISTORY_KINDS:
        subject = f"An arrow from {source.name}, {_KIND_WORDS[source.kind]},"
        if parse_trigger(transition.trigger).kind != "always":
            return ChartDiagnostic(
                "misplaced", transition.id, f"{subject} is taken at once. Remove its trigger."
            )
        if not transition.targets:
            return ChartDiagnostic(
                "misplaced", transition.id, f"{subject} must lead somewhere. Give it a target."
            )
        if source.kind != "decision" and (
            is_conditional(transition) or not _stays_inside(chart, source, transition)
        ):
            return ChartDiagnostic(
                "misplaced", transition.id, f"{subject} must lead to a state beside it, with no guard."
            )
    return None


def _stays_inside(chart: Chart, history: State, transition: Transition) -> bool:
    targets = [chart.states[each] for each in transition.targets]
    return all(
        chart.tree.is_inside(each.id, history.parent)
        and not (each.kind in HISTORY_KINDS and each.parent == history.parent)
        for each in targets
    )
