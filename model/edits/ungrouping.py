"""Putting a state's children in its place. Ungrouping keeps the chart's behaviour, or is refused."""

from collections.abc import Iterator
from itertools import chain, filterfalse

from model.chart import HISTORY_KINDS, Chart, State, Transition, scripts_of
from model.chart.titles import one_line
from model.edits.arrange import contents_of, move
from model.edits.clipboard import with_new_ids
from model.edits.equivalence import (
    describe_kept_state,
    has_final_states,
    is_completion_used,
    is_jump,
    listens_for_done,
    require_movable,
    require_same_tick_order,
    transition_title,
)
from model.edits.notes import with_notes_of
from model.edits.scripts import spoken_lines
from model.edits.states import ACTIVE_KINDS, NO_NAME, child_names, delete, reparent_states, with_initial
from model.errors import InputError
from model.geometry.scene_outline import with_jumps
from model.script.references import uses_of
from model.script.rewriting import format_name, keep_references, rewrite_mentions
from model.script.syntax.triggers import parse_trigger


def ungroup(chart: Chart, state_id: str, translated: bool = False) -> Chart:
    """Each child gets the state's arrows, and arrows into it go to its start.

    `translated` says that the chart has translations, which copies of a line or choice would lack.
    """
    state, tree = chart.states[state_id], chart.tree
    children = list(tree.children(state_id))
    heirs = [key for key in children if chart.states[key].kind in ACTIVE_KINDS]
    start = (state.kind == "state" and state.initial) or tuple(children[:1])
    if not all(key in chart.states and tree.is_inside(key, state_id) for key in start):
        raise InputError(f"{state.name} has no starting state. Mark one as initial first.")
    for obstacle in chain(_own_obstacles(chart, state), _nesting_obstacles(chart, state, start)):
        raise InputError(obstacle)
    for key in tree.outgoing(state_id):
        _require_inheritable(chart, chart.transitions[key], heirs, translated)

    if jumps := [mention for mention in uses_of(chart, state_id) if is_jump(mention)]:
        if len(start) > 1:
            raise InputError(f"A scene jumps to {state.name}, which starts in several states. Change it.")
        target = format_name("state", tree.short_path(start[0]), "scene")
        chart = rewrite_mentions(chart, [(mention, target) for mention in jumps])

    def redirected(ids: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(end for key in ids for end in (start if key == state_id else [key])))

    result = chart.put(
        *(
            # An arrow from inside to the state itself left its source, whatever its setting said.
            transition.but(
                targets=redirected(transition.targets),
                local=transition.local and not tree.is_inside(transition.source, state_id),
            )
            for transition in map(chart.transitions.__getitem__, tree.incoming(state_id))
        )
    )
    for transition in [result.transitions[key] for key in tree.outgoing(state_id)]:
        handed = [
            (with_new_ids(transition) if rank else transition).but(source=heir, local=False)
            for rank, heir in enumerate(heirs)
        ]
        # Appended, so that a child's own arrows still come first.
        result = result.without(transition.id).put(*handed)
    if box := chart.boxes.get(state_id):
        result = move(result, contents_of(chart, state_id), box.x, box.y)
    notes = [each.but(parent=state.parent) for each in chart.stickies.values() if each.parent == state_id]
    result = result.put(state.but(name=NO_NAME), with_notes_of(chart.states[start[0]], state), *notes)
    result = reparent_states(result, children, state.parent).but(bends=result.bends)
    result = delete(result, [state_id])
    for outer in (*tree.ancestors(state_id), None):
        if chart.initial_of(outer):
            result = with_initial(result, outer, redirected(chart.initial_of(outer)))
    order = [key for key in chart.states if key == state_id or chart.states[key].parent != state_id]
    place = order.index(state_id)
    order[place : place + 1] = children
    result = result.but(
        states={key: result.states[key] for key in order},
        redirects={old: redirected((new,))[0] for old, new in chart.redirects.items()},
    )
    require_same_tick_order(chart, result)
    return keep_references(chart, result)


def _own_obstacles(chart: Chart, state: State) -> Iterator[str]:
    """What the state does that its children could not do in its place."""
    name = state.name
    if not chart.tree.children(state.id):
        yield f"{name} has no states inside it."
    if any(scripts_of(state).values()):
        yield f"{name} has actions of its own, which would be lost. Move them first."
    if state.leftovers:
        yield f"{name} holds parts of an imported file, which would be lost. Deal with them first."
    if state.goal:
        yield f"{name} is a goal, which would be lost. Mark a state inside it as the goal instead."
    for variable in chart.variables.values():
        if variable.state == state.id:
            yield f"{name} resets {variable.name} each time it is entered. Change its owner first."
    for mention in filterfalse(is_jump, uses_of(chart, state.id)):
        line = one_line(mention.line.strip(), 60)
        yield f"“{line}” asks about {name}, which would be gone. Change that first."


def _nesting_obstacles(chart: Chart, state: State, start: tuple[str, ...]) -> Iterator[str]:
    """What would mean something else one level further out."""
    tree, name = chart.tree, state.name
    parent = chart.states[state.parent] if state.parent else None
    outer = parent.name if parent else "the chart"
    is_region = parent is not None and parent.kind == "parallel"
    if state.kind == "parallel" and not is_region:
        yield f"{name} is parallel, so its regions would stop running together. Turn it into a state first."
    if state.kind != "parallel" and is_region:
        yield f"{name} is a region, so its states would all run at once in {outer}. Move it out first."
    if state.kind == "parallel" and tree.outgoing(state.id):
        yield f"{name} has arrows, which each of its regions would take. Move them first."
    taken = child_names(chart, state.parent) - {name}
    for child in map(chart.states.__getitem__, tree.children(state.id)):
        if child.name in taken:
            yield f"There is a {child.name} in {outer} already. Rename one of them first."
        if child.kind in HISTORY_KINDS:
            yield f"{child.name} would remember {outer}, not {name}. Move or delete it first."
        if child.kind == "final" and is_completion_used(chart, state.parent):
            yield f"{child.name} would end {outer}, not just {name}. Turn it into an ordinary state first."
        if child.kind == "final" and tree.outgoing(state.id):
            yield f"{child.name} is an ending, so it cannot take over the arrows of {name}. Move them first."
    for transition in chart.transitions.values() if has_final_states(chart, state.id) else ():
        if listens_for_done(transition, state.id):
            yield (
                f"The {transition_title(transition)} is taken when {name} finishes. Change its trigger first."
            )
    if state.kind == "state":
        yield from _start_obstacles(chart, state, start)


def _start_obstacles(chart: Chart, state: State, start: tuple[str, ...]) -> Iterator[str]:
    """Ways into the state that an arrow to its start could not stand in for."""
    tree, name = chart.tree, state.name
    if tuple(tree.children(state.id)) != start:
        for sibling in map(chart.states.__getitem__, tree.children(state.parent)):
            if sibling.kind == "history":
                yield (
                    f"{sibling.name} would come back to the state inside {name} that was active, "
                    "not to its start. Turn it into a deep history first."
                )
    around_start = {key for each in start for key in tree.ancestors(each) if tree.is_inside(key, state.id)}
    drawn = with_jumps(chart)
    for transition in map(drawn.transitions.__getitem__, drawn.tree.incoming(state.id)):
        for key in around_start.intersection(tree.ancestors(transition.source)):
            yield (
                f"The {transition_title(transition)} to {name} would no longer leave "
                f"{chart.states[key].name}. "
                f"Make {name} start at one of its own children first."
            )


def _require_inheritable(chart: Chart, transition: Transition, heirs: list[str], translated: bool) -> None:
    for heir in heirs:
        require_movable(chart, transition, heir)
    if len(heirs) < 2:
        return
    subject = f"Each state would get its own copy of the {transition_title(transition)}"
    if memory := describe_kept_state(chart, transition):
        raise InputError(f"{subject}, and only one copy would know {memory}. Use a variable for that first.")
    if translated and (spoken_lines(transition) or parse_trigger(transition.trigger).kind == "choice"):
        raise InputError(f"{subject}, and the copies would have no translations. Move the arrow first.")
