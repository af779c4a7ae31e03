"""Wrapping states in a new parent. Grouping keeps the chart's behaviour, or is refused."""

from collections.abc import Iterable, Sequence

from model.chart import HISTORY_KINDS, Chart, StateKind
from model.edits.arrange import GAP, box_at, clear_from_under, grow_parents, move, parent_of, rect_of
from model.edits.equivalence import (
    has_final_states,
    is_completion_used,
    listens_for_done,
    require_same_tick_order,
    transition_title,
)
from model.edits.states import (
    KIND_NAMES,
    NO_NAME,
    add_state,
    child_names,
    free_name,
    outermost,
    reparent_states,
    set_kind,
    with_initial,
)
from model.errors import InputError
from model.geometry.cards import PADDING, card_of
from model.geometry.scene_outline import with_jumps
from model.geometry.shapes import Rect
from model.script.rewriting import keep_references


def group(chart: Chart, ids: Iterable[str], name: str = "Group") -> tuple[Chart, str]:
    """Wraps siblings in a new state, which starts where their parent did if that was one of them.

    Regions go on running together, so their group is parallel.
    """
    members = outermost(chart, ids)
    parent, states = _siblings(chart, members)
    regions = parent is not None and chart.states[parent].kind == "parallel"
    result, group_id = wrap(chart, members, name, "parallel" if regions else "state")
    _require_same_completion_and_history(chart, parent, states)
    if regions:
        _require_same_regions(result, group_id, [*chart.tree.children(parent)])
    else:
        _require_same_return(result, group_id)
    require_same_tick_order(chart, result)
    return result, group_id


def make_parallel(chart: Chart, ids: Iterable[str]) -> tuple[Chart, str]:
    """One state's children become its regions. Several states become the regions of a new one."""
    members = outermost(chart, ids)
    if len(members) == 1 and members[0] in chart.states:
        return set_kind(chart, members[0], "parallel"), members[0]
    return wrap(chart, members, KIND_NAMES["parallel"], "parallel")


def _siblings(chart: Chart, members: Sequence[str]) -> tuple[str | None, list[str]]:
    """The parent of these states and stickies, and the states among them in document order."""
    parents = {parent_of(chart, key) for key in members}
    if len(parents) != 1:
        raise InputError("Only states that have the same parent can be grouped.")
    [parent], chosen = parents, set(members)
    return parent, [key for key in chart.tree.children(parent) if key in chosen]


def wrap(
    chart: Chart, members: Sequence[str], name: str = "Group", kind: StateKind = "state"
) -> tuple[Chart, str]:
    """Like `group`, for edits that are meant to change what the chart does."""
    parent, states = _siblings(chart, members)
    result, group_id = add_state(chart, NO_NAME, parent, kind=kind)
    if placed := [key for key in members if key in chart.boxes]:
        held = Rect.holding(rect_of(chart, key) for key in placed)
        top = held.top - card_of(result, group_id).height - PADDING
        around = Rect(held.left - GAP, top, held.right + PADDING, held.bottom + PADDING)
        result = move(result.place({group_id: box_at(around)}), placed, -around.left, -around.top)
    result = reparent_states(result, states, group_id).but(bends=result.bends)
    result = result.put(
        *(chart.stickies[key].but(parent=group_id) for key in members if key in chart.stickies)
    )
    result = result.put(result.states[group_id].but(name=free_name(name, child_names(result, parent))))
    start = chart.initial_of(parent)
    if start and all(key in result.states and result.tree.is_inside(key, group_id) for key in start):
        result = with_initial(result, parent, (group_id,))
        result = with_initial(result, group_id, start) if kind == "state" else result
    elif start:
        result = with_initial(result, parent, start)
    order = [key for key in result.states if key != group_id]
    order.insert(order.index(states[0]) if states else len(order), group_id)
    result = keep_references(chart, result.but(states={key: result.states[key] for key in order}))
    result, pushed = clear_from_under(result, group_id) if placed else (result, [])
    return grow_parents(result, [group_id, *pushed]), group_id


def _require_same_completion_and_history(chart: Chart, parent: str | None, states: list[str]) -> None:
    outer = chart.states[parent].name if parent else "the chart"
    for state in map(chart.states.__getitem__, states):
        if state.kind in HISTORY_KINDS:
            raise InputError(
                f"{state.name} would remember only the group, not {outer}. Leave it out of the group."
            )
        if state.kind == "final" and is_completion_used(chart, parent):
            raise InputError(
                f"{state.name} would end only the group, not {outer}. Leave it out of the group."
            )


def _require_same_regions(grouped: Chart, group_id: str, siblings: list[str]) -> None:
    members = grouped.tree.children(group_id)
    between = siblings[siblings.index(members[0]) : siblings.index(members[-1])] if members else []
    for key in between:
        if key not in members and grouped.states[key].kind not in HISTORY_KINDS:
            raise InputError(
                f"The region {grouped.states[key].name} takes its turn between these. "
                "Group it too, or change the order of the regions first."
            )
    for transition in grouped.transitions.values() if has_final_states(grouped, group_id) else ():
        if listens_for_done(transition, group_id):
            raise InputError(
                f"The {transition_title(transition)} would also be taken when the group finishes. "
                "Name the events that it is for first."
            )


def _require_same_return(grouped: Chart, group_id: str) -> None:
    """A shallow history beside the group would remember the group, and come back to its start."""
    tree, new = with_jumps(grouped).tree, grouped.states[group_id]
    if tuple(tree.children(group_id)) == new.initial:
        return
    starts = {*grouped.initial, *(key for state in grouped.states.values() for key in state.initial)}
    for state in map(grouped.states.__getitem__, tree.children(new.parent)):
        if state.kind == "history" and (tree.incoming(state.id) or state.id in starts):
            raise InputError(
                f"{state.name} would remember only the group, and not which of its states was active. "
                "Turn it into a deep history first."
            )
