"""What the game can ask a character without changing it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.dispatch import dispatch_event, select
from model.engine.core.failures import host_failed, refuse, succeeded, take_failure, update_clocks
from model.engine.core.inputs import current_offers, event_name
from model.engine.core.machine import NO_FIELDS, observe
from model.engine.core.menus import MenuItem, list_menu
from model.engine.core.tables import escaped_name
from model.engine.primitives import describe

if TYPE_CHECKING:
    from model.engine.core.dispatch import Dispatch
    from model.engine.core.machine import Fields, ForcedRolls, Machine, Observers, Variables
    from model.engine.core.plans import Plan
    from model.engine.core.tables import StateRow, Tables
    from model.engine.primitives import Json


@dataclass(eq=False, slots=True)
class BeforePreview:
    dice: int
    forced: ForcedRolls | None
    fields: Fields
    observers: Observers | None
    busy: bool


def _begin_preview(m: Machine, fields: Fields) -> BeforePreview:
    """A preview leaves no trace, not even in the dice. It may be made from inside a query."""
    update_clocks(m)
    before = BeforePreview(m.dice, m.forced, m.fields, m.observers, m.busy)
    m.fields = fields
    m.busy = True
    if m.observers is not None:
        observe(m, None)
    return before


def _end_preview(m: Machine, before: BeforePreview) -> None:
    m.dice = before.dice
    m.forced = before.forced
    m.fields = before.fields
    m.busy = before.busy
    if before.observers is not None or m.forced is not None:
        observe(m, before.observers)


def preview_value(m: Machine, expression: Callable[[Machine, Variables], Json], fields: Fields) -> Json:
    """The caller reports any failure."""
    before = _begin_preview(m, fields)
    value: Json = None
    try:
        value = expression(m, m.variables)
    except BaseException as thrown:
        host_failed(m, thrown)
    _end_preview(m, before)
    return value


def preview_plan(m: Machine, dispatch: Dispatch, fields: Fields) -> Plan | None:
    """The caller reports any failure."""
    before = _begin_preview(m, fields)
    plan: Plan | None = None
    try:
        plan = select(m, dispatch)
    except BaseException as thrown:
        host_failed(m, thrown)
    _end_preview(m, before)
    return plan


def shown_menu(m: Machine) -> list[MenuItem]:
    """The choices on offer, with the locked ones among them."""
    current_offers(m)
    items: list[MenuItem] = []
    before = _begin_preview(m, NO_FIELDS)
    try:
        list_menu(m, items)
    except BaseException as thrown:
        host_failed(m, thrown)
    _end_preview(m, before)
    return items if succeeded(m) else []


def read_output(m: Machine, name: str) -> Json:
    if name not in m.tables.outputs:
        refuse("name", f"there is no output {describe(name)}")
        return None
    value = preview_value(m, m.tables.outputs[name], NO_FIELDS)
    return value if succeeded(m) else None


def would_take(m: Machine, given: Json, fields: Fields) -> bool:
    name = event_name(m, given)
    if name is None:
        return False
    plan = preview_plan(m, dispatch_event(m.tables, m.configuration, name), fields)
    return succeeded(m) and plan is not None


def possible_events(m: Machine) -> list[str]:
    """The events that would be taken now, and those for which it depends on their fields."""
    names: list[str] = []
    for event in m.tables.events:
        plan = preview_plan(m, dispatch_event(m.tables, m.configuration, event.name), NO_FIELDS)
        if m.failure is not None and m.failure.kind == "missing field":
            take_failure(m)
            names.append(event.name)
        elif succeeded(m) and plan is not None:
            names.append(event.name)
    return names


def leaf_names(m: Machine) -> list[str]:
    names: list[str] = []
    for state in m.configuration.leaves:
        names.append(state.name)
    return names


def is_in_state(m: Machine, name: str) -> bool:
    """Takes a name at any level, or `Parent/Child`. A whole path means that state alone."""
    if not m.tables.by_path:
        _index_paths(m.tables)
    if name not in m.tables.by_path:
        refuse("value", f"{m.tables.key} has no state {describe(name)}")
        return False
    found = False
    for state in m.tables.by_path[name]:
        if state.path == name:
            return state.index in m.configuration.active
        found = found or state.index in m.configuration.active
    return found


def _index_paths(tables: Tables) -> None:
    for state in tables.states[1:]:
        ending = escaped_name(state)
        if ending != state.name:
            _add_path(tables, state.name, state)
        for outer in state.ancestors:
            _add_path(tables, ending, state)
            ending = f"{escaped_name(outer)}/{ending}"


def _add_path(tables: Tables, path: str, state: StateRow) -> None:
    if path not in tables.by_path:
        tables.by_path[path] = []
    tables.by_path[path].append(state)
