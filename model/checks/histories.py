"""Arrows to a history that come from inside the state which it remembers."""

from collections.abc import Iterator
from functools import partial

from model.chart import HISTORY_KINDS, Chart, Transition
from model.checks.finding import Finding, Fix
from model.checks.survey import Survey
from model.checks.wording import subject
from model.compiler.structure import check_structure
from model.errors import InputError


def history_from_inside(survey: Survey) -> Iterator[Finding]:
    """A history is recorded only when its parent is left, so it cannot undo a move within the parent."""
    chart = survey.chart
    for key, history in chart.states.items():
        parent = history.parent
        if history.kind not in HISTORY_KINDS or parent is None or chart.states[parent].kind != "state":
            continue
        for arrow in map(chart.transitions.__getitem__, chart.tree.incoming(key)):
            if not survey.is_sound(arrow) or not (detour := _detour(chart, arrow, parent)):
                continue
            outer, inner = subject(chart, parent), subject(chart, detour)
            message = (
                f"{subject(chart, arrow.id)} does not go back to where the chart was: {subject(chart, key)} "
                f"remembers only when {outer} is left, and {inner} is inside {outer}. "
                f"Group the states to resume with {subject(chart, key)}, and keep {inner} outside the group."
            )
            fix = Fix("Group the States to Resume", partial(_group_resumed, history=key, parent=parent))
            fixes = (fix,) if _resumed(chart, key, parent) else ()
            yield Finding("history-from-inside", arrow.id, message, fixes=fixes)


def _detour(chart: Chart, arrow: Transition, parent: str) -> str | None:
    """The outermost state around the arrow's source to which another arrow leads from within `parent`.

    There is none for a state that only greets on the way in and then resumes, which works as drawn.
    """
    tree = chart.tree
    if arrow.source not in chart.states or chart.states[arrow.source].kind in HISTORY_KINDS:
        return None
    around = [key for key in (arrow.source, *tree.ancestors(arrow.source)) if tree.is_inside(key, parent)]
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
    """The children that the history is there to go back to. Endings stay, so that `done` still fires."""
    arrows = (chart.transitions[key] for key in chart.tree.incoming(history))
    detours = {detour for arrow in arrows if (detour := _detour(chart, arrow, parent))}
    children = chart.tree.children(parent)
    if not detours <= set(children):
        return []
    return [key for key in children if key not in detours and chart.states[key].kind in ("state", "parallel")]


def _group_resumed(chart: Chart, history: str, parent: str) -> Chart:
    """The parent keeps its actions, arrows and variables, which moving the detour out of it would not."""
    from model.edits.grouping import wrap

    grouped, _ = wrap(chart, [*_resumed(chart, history, parent), history])
    if len(list(check_structure(grouped))) > len(list(check_structure(chart))):
        raise InputError(
            "The history's own arrow leads to a state outside the group. Point it elsewhere first."
        )
    return grouped
