"""Reading and setting a character's variables from the game."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.enums import as_declared, for_game, wrong_value
from model.engine.core.failures import fail, is_free, present_site, refuse, succeeded
from model.engine.core.host import as_answer
from model.engine.core.recording import record_input
from model.engine.core.values import show
from model.engine.primitives import describe, get_value, number_in, set_value

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import VariableRow
    from model.engine.primitives import Json, Value


def visible_variable(m: Machine, name: str) -> VariableRow | None:
    """A state's own variable can be seen while the state is active, and hides outer ones."""
    found: VariableRow | None = None
    for variable in m.tables.namesakes.get(name, []):
        exists = variable.owner == 0 or variable.owner in m.configuration.active
        if exists and (found is None or variable.owner > found.owner):
            found = variable
    return found


def _required_variable(m: Machine, name: str) -> VariableRow | None:
    variable = visible_variable(m, name)
    if variable is None:
        refuse("name", f"{m.tables.key} has no variable {describe(name)} at present")
    return variable


def clamped(variable: VariableRow, value: Value) -> Value:
    number = number_in(value)
    limit: float | None = None
    if number is not None and variable.minimum is not None and number < variable.minimum:
        limit = variable.minimum
    elif number is not None and variable.maximum is not None and number > variable.maximum:
        limit = variable.maximum
    if limit is None:
        return value
    if variable.type == "int":
        return floor(limit)
    return limit


def read_variable(m: Machine, name: str) -> Json:
    variable = _required_variable(m, name)
    if variable is None:
        return None
    if not variable.game or m.host is None:
        return for_game(m.tables, m.variables[variable.slot], variable.type)
    given = get_value(m.host, name)
    value = as_answer(m.tables, given, variable.type)
    if value is None:
        fail(m, "fault", wrong_value(m.tables, given, variable.type), present_site(m, name))
        succeeded(m)
        return None
    return for_game(m.tables, value, variable.type)


def write_variable(m: Machine, name: str, given: Json) -> None:
    variable = _required_variable(m, name)
    if variable is not None:
        assign_variable(m, variable, given)


def assign_variable(m: Machine, variable: VariableRow, given: Json) -> bool:
    """False if it is refused. A variable's value is moved into its range, but a setting's must be in it."""
    value = as_declared(m.tables, given, variable.type)
    if value is None:
        refuse("value", f"{variable.name}: {wrong_value(m.tables, given, variable.type)}")
        return False
    if variable.setting and clamped(variable, value) != value:
        refuse("value", f"{variable.name}: {out_of_range(variable, value)}")
        return False
    if not is_free(m):
        return False
    store_variable(m, variable, clamped(variable, value))
    return succeeded(m)


def out_of_range(variable: VariableRow, value: Value) -> str:
    limit = clamped(variable, value)
    number = number_in(value)
    is_low = number is not None and variable.minimum is not None and number < variable.minimum
    side = "below its lowest" if is_low else "above its highest"
    return f"{show(value)} is {side} value, {show(limit)}"


def store_variable(m: Machine, variable: VariableRow, value: Value) -> None:
    record_input(m, {"set": variable.id, "value": value})
    if variable.game and m.host is not None:
        set_value(m.host, variable.name, for_game(m.tables, value, variable.type))
    else:
        m.variables = m.variables.copy()
        m.variables[variable.slot] = value
        if not variable.game and variable.id not in m.assigned:
            m.assigned = m.assigned.copy()
            m.assigned[variable.id] = True
