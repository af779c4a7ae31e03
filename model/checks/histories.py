"""Finds transitions to a history from inside the history's own parent."""

from collections.abc import Iterator
from functools import partial

from model.chart import HISTORY_KINDS, Chart, Transition
from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.checks.wording import subject
from model.compiler.structure import check_structure
from model.errors import InputError


def history_from_inside(context: CheckContext) -> Iterator[Finding]:
    """A history is recorded only when its parent is left, so it cannot undo a move within the parent."""
    chart = context.chart
    for key, history in chart.states.items():
        parent = history.parent
        if history.kind not in HISTORY_KINDS or parent is None or chart.states[parent].kind != "state":
            continue
        for transition in map(chart.transitions.__getitem__, chart.tree.incoming(key)):
            if not context.is_valid(transition) or not (detour := _detour(chart, transition, parent)):
                continue
            outer = subject(chart, parent)
            inner = subject(chart, detour)
            message = (
                f"{subject(chart, transition.id)} does not go back to where the chart was: "
                f"{subject(chart, key)} remembers only when {outer} is left, and {inner} is inside {outer}. "
                f"Group the states to resume with {subject(chart, key)}, and keep {inner} outside the group."
            )
            fix = Fix("Group the States to Resume", partial(_group_resumed, history=key, parent=parent))
            fixes = (fix,) if _resumed(chart, key, parent) else ()
            yield Finding("history-from-inside", transition.id, message, fixes=fixes)


def _detour(chart: Chart, transition: Transition, parent: str) -> str | None:
    """The outermost state around the transition's source that is entered from within `parent`.

    None if the source is only passed on the way in before resuming, which works as drawn.
    """
    tree = chart.tree
    if transition.source not in chart.states or chart.states[transition.source].kind in HISTORY_KINDS:
        return None
    around = [
        key for key in (transition.source, *tree.ancestors(transition.source)) if tree.is_inside(key, parent)
    ]
    for state in reversed(around):
        members = {state, *tree.descendants(state)}
        for way_in in (chart.transitions[key] for member in members for key in tree.incoming(member)):
            source = chart.states.get(way_in.source)
            if source is None or source.id in members or source.kind in HISTORY_KINDS:
                continue
            if tree.is_inside(source.id, parent) or (source.id == parent and way_in.local):
                return state
    return None


def _resumed(chart: Chart, history: str, parent: str) -> list[str]:
    """The children that the history should resume. Final states are left out, so that `done` still fires."""
    transitions = (chart.transitions[key] for key in chart.tree.incoming(history))
    detours = {detour for transition in transitions if (detour := _detour(chart, transition, parent))}
    children = chart.tree.children(parent)
    if not detours <= set(children):
        return []
    return [
        key
        for key in children
        if key not in detours and chart.states[key].kind in ("state", "parallel", "scene")
    ]


def _group_resumed(chart: Chart, history: str, parent: str) -> Chart:
    """Groups the resumed states. Unlike moving the detour out, this keeps the parent's behaviour."""
    from model.edits.grouping import wrap

    grouped, _ = wrap(chart, [*_resumed(chart, history, parent), history])
    if len(list(check_structure(grouped))) > len(list(check_structure(chart))):
        raise InputError(
            "The history's own arrow leads to a state outside the group. Point it elsewhere first."
        )
    return grouped
