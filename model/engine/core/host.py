"""Queries and game variables. Scripts call `m.game` directly, and come here only through a stand-in."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.enums import as_declared, for_game, wrong_value, zero_of
from model.engine.core.failures import fault, refuse
from model.engine.core.machine import PendingEffect, add_effect
from model.engine.core.recording import record_answer
from model.engine.primitives import (
    call_method,
    get_value,
    has_method,
    has_value,
    is_true,
    plain_number,
    set_value,
)

if TYPE_CHECKING:
    from model.engine.core.machine import Machine, Variables
    from model.engine.core.tables import QueryRow, Tables, VariableRow
    from model.engine.core.values import ValueType
    from model.engine.primitives import Host, Json, Value


def is_complete_host(tables: Tables, host: Host) -> bool:
    """Refuses a host that lacks something, and says what."""
    lacking: list[str] = []
    for name in sorted(tables.queries):
        if not has_method(host, name):
            lacking.append(f"the query {name}()")
    for name in sorted(tables.commands):
        if not has_method(host, name):
            lacking.append(f"the command {name}()")
    for variable in tables.states[0].variables:
        if variable.game and not has_value(host, variable.name):
            lacking.append(f"the game variable {variable.name}")
    if lacking:
        refuse("type", f"{tables.key}: the host lacks {', '.join(lacking)}")
    return not lacking


def as_answer(tables: Tables, given: Json, kind: ValueType) -> Value | None:
    if kind == "bool":
        return is_true(given)
    return as_declared(tables, given, kind)


def checked(m: Machine, given: Json, kind: ValueType, site: int) -> Value:
    value = plain_number(given, kind)
    if value is None:
        value = as_declared(m.tables, given, kind)
    if value is None:
        fault(m, wrong_value(m.tables, given, kind), site)
        return zero_of(m.tables, kind)
    return value


def ask_host(m: Machine, query: QueryRow, arguments: list[Json]) -> Json:
    if m.host is None or m.failure is not None:
        return query.default
    given = call_method(m.host, query.name, arguments)
    answer = as_answer(m.tables, given, query.type)
    if answer is not None:
        record_answer(m, {"query": query.id, "args": arguments, "value": answer})
    return given


def game_variable(tables: Tables, name: str) -> VariableRow | None:
    for variable in tables.namesakes.get(name, []):
        if variable.game:
            return variable
    return None


def read_game(m: Machine, variable: VariableRow) -> Json:
    if m.failure is not None:
        return variable.default
    if m.host is None:
        return m.variables[variable.slot]
    given = get_value(m.host, variable.name)
    answer = as_answer(m.tables, given, variable.type)
    if answer is not None:
        record_answer(m, {"game": variable.id, "value": answer})
    return given


def write_game(m: Machine, v: Variables, name: str, value: Value) -> None:
    """With no host, a game variable is kept in the slot of its name."""
    if m.host is None:
        v[name] = value
    elif m.failure is None:
        before = get_value(m.host, name)
        variable = game_variable(m.tables, name) if m.tables.enums else None
        set_value(m.host, name, value if variable is None else for_game(m.tables, value, variable.type))
        add_effect(m, PendingEffect(kind="write", name=name, arguments=[before]))


def undo_effects(m: Machine) -> None:
    effects = m.effects
    m.effects = None
    if effects is None:
        return
    for effect in effects[::-1]:
        if effect.kind == "write" and effect.arguments is not None:
            set_value(m.host, effect.name, effect.arguments[0])
