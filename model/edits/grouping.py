"""Wrapping states in a parent, unwrapping them, and moving a shared arrow up to the parent."""

from collections.abc import Iterable

from model.chart import Chart, StateKind, Transition, script_text, scripts_of
from model.edits.arrange import (
    GAP,
    box_at,
    clear_from_under,
    contents_of,
    grow_parents,
    move,
    parent_of,
    rect_of,
)
from model.edits.clipboard import with_new_ids
from model.edits.respelling import keep_references
from model.edits.states import (
    KIND_NAMES,
    add_state,
    child_names,
    delete,
    free_name,
    outermost,
    reparent_states,
    set_kind,
    with_initial,
)
from model.edits.transitions import reorder
from model.geometry.cards import PADDING, card_of
from model.geometry.shapes import Rect
from model.refusal import Refusal
from model.script.triggers import parse_trigger

_NO_NAME = "\0"
"""Held for a moment by a parent that stands beside its own children, so that no name clashes."""


def group(
    chart: Chart, ids: Iterable[str], name: str = "Group", kind: StateKind = "state"
) -> tuple[Chart, str]:
    """Wraps siblings in a new state, which starts where their parent did if that was one of them."""
    members = outermost(chart, ids)
    parents = {parent_of(chart, key) for key in members}
    if len(parents) != 1:
        raise Refusal("Only states that have the same parent can be grouped.")
    [parent] = parents
    result, group_id = add_state(chart, _NO_NAME, parent, kind=kind)
    if placed := [key for key in members if key in chart.boxes]:
        held = Rect.holding(rect_of(chart, key) for key in placed)
        top = held.top - card_of(result, group_id).height - PADDING
        around = Rect(held.left - GAP, top, held.right + PADDING, held.bottom + PADDING)
        result = move(result.place({group_id: box_at(around)}), placed, -around.left, -around.top)
    chosen = set(members)
    states = [key for key in chart.tree.children(parent) if key in chosen]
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


def make_parallel(chart: Chart, ids: Iterable[str]) -> tuple[Chart, str]:
    """One state's children become its regions. Several states become the regions of a new one."""
    members = outermost(chart, ids)
    if len(members) == 1 and members[0] in chart.states:
        return set_kind(chart, members[0], "parallel"), members[0]
    return group(chart, members, KIND_NAMES["parallel"], "parallel")


def ungroup(chart: Chart, state_id: str) -> Chart:
    """Puts a state's children in its place. Each gets its arrows, and arrows into it go to its start."""
    state, tree = chart.states[state_id], chart.tree
    _require_plain(chart, state_id)
    start = state.initial or tuple(tree.children(state_id)[:1])

    def redirected(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(end for key in ids for end in (start if key == state_id else [key])))

    arriving = (chart.transitions[key] for key in tree.incoming(state_id))
    result = chart.put(*(arrow.but(targets=redirected(arrow.targets)) for arrow in arriving))
    heirs = [key for key in tree.children(state_id) if chart.states[key].kind in ("state", "parallel")]
    for arrow in [result.transitions[key] for key in tree.outgoing(state_id)]:
        handed = [
            (with_new_ids(arrow) if rank else arrow).but(source=heir, local=False)
            for rank, heir in enumerate(heirs)
        ]
        # Appended, so that a child's own arrows still come first.
        result = result.without(arrow.id).put(*handed)
    owned = [each for each in chart.variables.values() if each.state == state_id]
    result = result.put(*(each.but(state=state.parent) for each in owned))
    if box := chart.boxes.get(state_id):
        result = move(result, contents_of(chart, state_id), box.x, box.y)
    notes = [each.but(parent=state.parent) for each in chart.stickies.values() if each.parent == state_id]
    result = result.put(state.but(name=_NO_NAME), *notes)
    result = reparent_states(result, tree.children(state_id), state.parent).but(bends=result.bends)
    result = delete(result, [state_id])
    for outer in (*tree.ancestors(state_id), None):
        if chart.initial_of(outer):
            result = with_initial(result, outer, redirected(chart.initial_of(outer)))
    return keep_references(chart, result)


def _require_plain(chart: Chart, state_id: str) -> None:
    """Refuses a parent that does something its children could not do in its place."""
    state, tree = chart.states[state_id], chart.tree
    triggers = {parse_trigger(chart.transitions[key].trigger).kind for key in tree.outgoing(state_id)}
    outer = {each.name for each in chart.variables.values() if each.state == state.parent}
    obstacles = {
        "has no states inside it": not tree.children(state_id),
        "is parallel. Make it an ordinary state first": state.kind == "parallel",
        "has actions of its own, which would be lost. Move them first": any(scripts_of(state).values()),
        "has an “after” or “done” arrow that only a parent can have. Move it first": triggers
        & {"after", "done"},
        "has a variable with the same name as one outside it. Rename one first": any(
            each.state == state_id and each.name in outer for each in chart.variables.values()
        ),
    }
    for obstacle, found in obstacles.items():
        if found:
            raise Refusal(f"{state.name} {obstacle}.")


def _meaning(arrow: Transition) -> tuple[object, ...]:
    return arrow.trigger.strip(), arrow.guard.strip(), arrow.targets, script_text(arrow.actions)


def twins_of(chart: Chart, transition_id: str) -> list[str]:
    """The arrows that do the same as this one from its source's siblings."""
    arrow = chart.transitions[transition_id]
    siblings = chart.tree.children(chart.states[arrow.source].parent)
    return [
        key
        for sibling in siblings
        if sibling != arrow.source
        for key in chart.tree.outgoing(sibling)
        if _meaning(chart.transitions[key]) == _meaning(arrow)
    ]


def lift_transition(chart: Chart, transition_id: str) -> Chart:
    """Moves an arrow to its source's parent, where it serves every child, and drops its twins."""
    arrow = chart.transitions[transition_id]
    source = chart.states[arrow.source]
    if source.parent is None:
        raise Refusal(f"{source.name} has no parent to lift the arrow to. Group it with its siblings first.")
    if source.kind not in ("state", "parallel"):
        raise Refusal(f"This arrow belongs to {source.name}, and would mean something else on its parent.")
    # Among children the parent was never left, so its own actions and timers must not run again now.
    inward = [chart.tree.is_inside(end, source.parent) for end in arrow.targets if end in chart.states]
    lifted = arrow.but(source=source.parent, local=bool(inward) and all(inward))
    result = chart.without(transition_id, *twins_of(chart, transition_id)).put(lifted)
    # From a child it won over all of the parent's own arrows.
    return reorder(result, transition_id, 0)
