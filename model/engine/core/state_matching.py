"""Finds where saved states are in a chart that has been edited."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.configurations import configuration_of
from model.engine.core.entry import EntrySet, add_to_entry, initial_states
from model.engine.core.tables import in_document_order, is_history

if TYPE_CHECKING:
    from model.engine.core.configurations import Configuration
    from model.engine.core.machine import Memory
    from model.engine.core.tables import StateRow, Tables


def survivor_of(tables: Tables, path: list[str]) -> StateRow:
    """The state itself, or where it was redirected, or else the same for its nearest ancestor."""
    for id in path[::-1]:
        state = tables.by_id.get(id)
        if state is None and id in tables.redirects:
            menu = tables.beats.get(tables.redirects[id])
            state = tables.by_id.get(tables.redirects[id]) if menu is None else tables.states[menu.scene]
        if state is not None and not is_history(state):
            return state
    return tables.states[0]


def compatible_survivors(tables: Tables, paths: list[list[str]]) -> list[StateRow]:
    """The innermost of the survivors that can be active together. Those that are still themselves win."""
    unchanged: list[StateRow] = []
    moved: list[StateRow] = []
    for path in paths:
        state = survivor_of(tables, path)
        if state.index > 0 and state.id == path[-1]:
            unchanged.append(state)
        elif state.index > 0:
            moved.append(state)
    taken_child: dict[int, int] = {}
    kept: dict[int, bool] = {}
    for state in unchanged + moved:
        if _fits(state, taken_child):
            kept[state.index] = True
            inner = state
            for outer in state.ancestors:
                taken_child[outer.index] = inner.index
                inner = outer
    for index in sorted(taken_child):
        kept.pop(index, None)
    return in_document_order(tables, kept)


def _fits(state: StateRow, taken_child: dict[int, int]) -> bool:
    inner = state
    for outer in state.ancestors:
        if outer.kind != "parallel" and taken_child.get(outer.index, inner.index) != inner.index:
            return False
        inner = outer
    return True


def surviving_configuration(
    tables: Tables, paths: list[list[str]], history: dict[int, Memory]
) -> Configuration:
    """The survivors, with whatever else must be active with them."""
    entry = EntrySet(tables=tables, history=history)
    survivors = compatible_survivors(tables, paths)
    add_to_entry(
        entry, survivors if survivors else initial_states(tables, tables.states[0]), tables.states[0]
    )
    return configuration_of(tables, entry.states)
