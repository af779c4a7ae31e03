"""Making, nesting and deleting states. Each edit leaves every nested state with somewhere to start."""

import re
from collections.abc import Collection, Iterable

from model import limits
from model.chart import HISTORY_KINDS, Box, Chart, State, StateKind
from model.chart.ids import new_id
from model.chart.titles import one_line
from model.edits.tuning import without_values
from model.errors import InputError
from model.script.rewriting import keep_references
from model.script.syntax.nodes import needs_scene
from model.script.syntax.statements import parse_line

KIND_NAMES: dict[StateKind, str] = {
    "state": "State",
    "scene": "Scene",
    "parallel": "Parallel",
    "final": "End",
    "decision": "Decision",
    "history": "History",
    "deep_history": "Deep history",
}
ACTIVE_KINDS = ("state", "parallel", "scene")
"""The kinds of state that stay active, and that arrows can leave when something happens."""
NO_NAME = "\0"
"""Held for a moment by a parent that stands beside its own children, so that no name clashes."""


def can_hold(state: State) -> bool:
    """Whether other states may be put inside this one."""
    return state.kind in ("state", "parallel") and not state.link


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or the first of `Name 2`, `Name 3`... that is not taken."""
    if name not in taken:
        return name
    stem = re.sub(r" \d+\Z", "", name)[: limits.TEXT_BYTES - 8]
    return next(each for n in range(2, len(taken) + 3) if (each := f"{stem} {n}") not in taken)


def child_names(chart: Chart, parent: str | None) -> set[str]:
    return {chart.states[child].name for child in chart.tree.children(parent)}


def outermost(chart: Chart, ids: Iterable[str]) -> list[str]:
    """The states and stickies among these that are not inside another of them."""
    chosen = dict.fromkeys(ids)
    found = []
    for key in chosen:
        if element := chart.states.get(key) or chart.stickies.get(key):
            parent = element.parent
            while parent in chart.states and parent not in chosen:
                parent = chart.states[parent].parent
            if parent not in chart.states:
                found.append(key)
    return found


def require_room(chart: Chart, parent: str | None, levels: int = 1) -> None:
    """Refuses unless `parent` can take a state that is `levels` deep with its contents."""
    if parent is not None and not can_hold(chart.states[parent]):
        raise InputError(f"{chart.states[parent].name} cannot hold other states.")
    if levels + (0 if parent is None else len(chart.tree.ancestors(parent)) + 1) > limits.NESTING:
        raise InputError(f"States can be nested {limits.NESTING} levels deep, and no more.")


def levels_of(chart: Chart, state_id: str) -> int:
    """1 for a simple state, 2 for one with simple children, and so on."""
    return 1 + max((levels_of(chart, child) for child in chart.tree.children(state_id)), default=0)


def add_state(
    chart: Chart, name: str, parent: str | None, box: Box | None = None, kind: StateKind = "state"
) -> tuple[Chart, str]:
    """The first state put in a parent is where it starts. A name that a sibling has gets a number."""
    require_room(chart, parent)
    if len(chart.states) >= limits.STATES:
        raise InputError(f"A chart can have {limits.STATES:,} states, and no more.")
    state = State(id=new_id(), name=free_name(name, child_names(chart, parent)), parent=parent, kind=kind)
    old, chart = chart, chart.put(state)
    if not old.initial_of(parent):
        chart = repair_starts(chart, [parent])
    if any(each.name == state.name for each in old.states.values()):
        chart = keep_references(old, chart)
    return (chart.place({state.id: box}) if box else chart), state.id


def delete(chart: Chart, ids: Iterable[str]) -> Chart:
    """Deletes any elements. A state takes along its contents, its variables and its arrows."""
    tree, gone = chart.tree, set(ids)
    roots = [key for key in outermost(chart, gone) if key in chart.states]
    states = {*roots, *(inner for root in roots for inner in tree.descendants(root))}
    gone |= states | {transition for state in states for transition in tree.outgoing(state)}
    gone |= {key for key, variable in chart.variables.items() if variable.state in states}
    gone |= {key for key, sticky in chart.stickies.items() if sticky.parent in states}
    forks = []
    for key in {transition for state in states for transition in tree.incoming(state)} - gone:
        if targets := tuple(each for each in chart.transitions[key].targets if each not in states):
            forks.append(chart.transitions[key].but(targets=targets))
        else:
            gone.add(key)
    result = without_values(chart.without(*gone), gone).put(*forks)
    if not states.isdisjoint(chart.redirects.values()):
        result = result.but(redirects={old: new for old, new in chart.redirects.items() if new not in states})
    return repair_starts(result, [chart.states[root].parent for root in roots])


def reparent_state(chart: Chart, state_id: str, parent: str | None) -> Chart:
    """Nests a state in `parent`, or un-nests it for None. Its box is the caller's to mend."""
    return keep_references(chart, reparent_states(chart, [state_id], parent))


def reparent_states(chart: Chart, ids: Iterable[str], parent: str | None) -> Chart:
    """Nests several at once. Their boxes, and their paths in scripts, are the caller's to mend."""
    moving = [chart.states[key] for key in ids if chart.states[key].parent != parent]
    if not moving:
        return chart
    taken, moved = child_names(chart, parent), []
    for state in moving:
        if parent is not None and (parent == state.id or chart.tree.is_inside(parent, state.id)):
            raise InputError(f"{state.name} cannot be put inside itself.")
        require_room(chart, parent, levels_of(chart, state.id))
        moved.append(state.but(parent=parent, name=free_name(state.name, taken)))
        taken.add(moved[-1].name)
    result = repair_starts(chart.put(*moved), [parent, *(state.parent for state in moving)])
    return _straighten(chart, result, [state.id for state in moving])


def _straighten(old: Chart, new: Chart, moved: list[str]) -> Chart:
    """Bends are relative to the state that holds an arrow, so they mean nothing once that is another."""
    states = {*moved, *(inner for state in moved for inner in new.tree.descendants(state))}
    stale = {}
    for key, bend in new.bends.items():
        if bend.points and (transition := new.transitions.get(key)):
            ends = [end for end in (transition.source, *transition.targets) if end in new.states]
            if not states.isdisjoint(ends) and old.tree.common_parent(ends) != new.tree.common_parent(ends):
                stale[key] = bend.but(points=())
    return new.but(bends={**new.bends, **stale}) if stale else new


def set_initial(chart: Chart, state_id: str) -> Chart:
    """Makes a state the one where its parent starts."""
    parent = chart.states[state_id].parent
    if parent is not None and chart.states[parent].kind == "parallel":
        raise InputError(f"{chart.states[parent].name} is parallel, so all of its regions start together.")
    return with_initial(chart, parent, (state_id,))


def with_initial(chart: Chart, parent: str | None, initial: tuple[str, ...]) -> Chart:
    if chart.initial_of(parent) == initial:
        return chart
    if parent is None:
        return chart.but(initial=initial)
    return chart.put(chart.states[parent].but(initial=initial))


def set_kind(chart: Chart, state_id: str, kind: StateKind) -> Chart:
    state = chart.states[state_id]
    if state.kind == kind:
        return chart
    if chart.tree.children(state_id) and kind not in ("state", "parallel"):
        raise InputError(f"{state.name} has states inside it. Move them out first.")
    if kind == "scene" and state.link:
        raise InputError(f"{state.name} stands for another chart. Remove its link first.")
    if state.kind == "scene":
        state = _with_scene_as_actions(state)
    keeps_timers = state.keeps_timers and kind in HISTORY_KINDS
    chart = chart.put(state.but(kind=kind, initial=(), no_repeat=False, keeps_timers=keeps_timers))
    if kind in HISTORY_KINDS and chart.initial_of(state.parent) == (state_id,):
        chart = with_initial(chart, state.parent, ())
    return repair_starts(chart, [state_id, state.parent])


def _with_scene_as_actions(state: State) -> State:
    """Its lines and actions are kept, among those on entering. What only a scene can hold is refused."""
    for line in state.scene:
        if needs_scene(parse_line(line.text)):
            raise InputError(
                f"{state.name} has “{one_line(line.text.strip(), 40)}”, which only a scene can hold. "
                "Move or delete its choices, sections and jumps first."
            )
    return state.but(enter=state.enter + state.scene, scene=())


def set_colour(chart: Chart, ids: Iterable[str], colour: str) -> Chart:
    """Tints states and stickies. An empty colour is the theme's own."""
    found = (chart.states.get(key) or chart.stickies.get(key) for key in ids)
    return chart.put(*(each.but(colour=colour) for each in found if each))


def repair_starts(chart: Chart, parents: Iterable[str | None]) -> Chart:
    """Forgets starts that left these states or those around them, and gives each that lacks one its first."""
    tree = chart.tree
    touched = dict.fromkeys(key for key in parents if key is None or key in chart.states)
    around = dict.fromkeys(outer for key in touched if key for outer in (*tree.ancestors(key), None))
    result = chart
    for parent in touched | around:
        had = chart.initial_of(parent)
        initial = tuple(key for key in had if key in chart.states and tree.is_inside(key, parent))
        parallel = parent is not None and chart.states[parent].kind == "parallel"
        if not initial and not parallel and (had or parent in touched):
            starts = (key for key in tree.children(parent) if chart.states[key].kind not in HISTORY_KINDS)
            initial = (first,) if (first := next(starts, None)) else ()
        result = with_initial(result, parent, initial)
    return result
