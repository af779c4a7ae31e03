"""Adds a table's states and transitions to a chart that already exists."""

from model.chart import Chart, State, Transition, scripts_of
from model.chart.ids import new_id
from model.chart.tree import join_path
from model.edits.grouping import wrap
from model.edits.scripts import with_new_line_ids
from model.edits.states import repair_starts, require_room
from model.importers.any_state import ANY_STATE, enclosable_states, enclose_states
from model.importers.declarations import declare_from_use
from model.importers.imported import Imported
from model.importers.tables import TableDrawing, with_plain_done
from model.project.sharing import with_shared
from model.storage.spreadsheets.table import Table


def add_table(chart: Chart, shared: Chart, table: Table) -> Imported:
    """A state that the chart has is used, not made again. A transition that it has is not repeated."""
    drawing = TableDrawing(table, chart.key)
    drawn, ids = drawing.chart, dict[str, str]()
    top = {chart.states[key].name for key in chart.tree.children(None)}
    if drawing.has_any_state and ANY_STATE not in top and (members := enclosable_states(chart)):
        chart, _ = wrap(chart, members, ANY_STATE)
    siblings = {(state.parent, state.name): state.id for state in chart.states.values()}
    states: list[State] = []
    for state in drawn.states.values():
        parent = ids[state.parent] if state.parent else None
        anywhere = chart.tree.lookup(join_path([state.name])) if parent is None else []
        if found := anywhere[0] if len(anywhere) == 1 else siblings.get((parent, state.name)):
            ids[state.id] = found
            states += _extended(chart.states[found], state)
        else:
            if parent in chart.states:
                require_room(chart, parent)
            ids[state.id] = new_id()
            scripts = {slot: with_new_line_ids(script) for slot, script in scripts_of(state).items()}
            states.append(state.but(id=ids[state.id], parent=parent, initial=(), **scripts))
    existing = {_duplicate_key(transition): transition.id for transition in chart.transitions.values()}
    transitions: list[Transition] = []
    grown = chart.put(*states)
    for old in drawn.transitions.values():
        targets = tuple(ids[each] for each in old.targets)
        transition = old.but(
            id=new_id(), source=ids[old.source], targets=targets, actions=with_new_line_ids(old.actions)
        )
        transition = with_plain_done(grown, transition)
        ids[old.id] = existing.get(_duplicate_key(transition), transition.id)
        transitions += [transition] if ids[old.id] == transition.id else []
    result = repair_starts(grown.put(*transitions), dict.fromkeys(state.parent for state in states))
    result = enclose_states(result) if drawing.has_any_state else result
    result = declare_from_use(result, [*states, *transitions], with_shared(result, shared))
    return drawing.outcome(result, with_shared(result, shared), ids)


def _extended(state: State, drawn: State) -> list[State]:
    """The state with the table's kind and actions, if the table gives it any that it lacks."""
    own = scripts_of(state)
    changes: dict[str, object] = {
        slot: own[slot] + with_new_line_ids(script)
        for slot, script in scripts_of(drawn).items()
        if not {line.text for line in script} <= {line.text for line in own[slot]}
    }
    if drawn.kind not in ("state", state.kind):
        changes |= {"kind": drawn.kind, "initial": ()}
    return [state.but(**changes)] if changes else []


def _duplicate_key(transition: Transition) -> tuple[object, ...]:
    return (
        transition.source,
        transition.targets,
        transition.trigger,
        transition.guard,
        *(line.text for line in transition.actions),
    )
