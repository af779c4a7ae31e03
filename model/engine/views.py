"""`npc.vars` and `npc.outputs`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.effects import game, set_game
from model.engine.values import as_type, wrong_type

if TYPE_CHECKING:
    from model.engine.stepping import Core
    from model.engine.tables import VariableRow


def find_variable(machine: Core, name: str) -> VariableRow:
    """A state's own variable can be seen while the state is active, and hides outer ones."""
    states, active = machine._tables.states, machine._configuration.active
    found = [
        each for each in machine._tables.named.get(name, ()) if not each.state or states[each.state] in active
    ]
    if not found:
        raise AttributeError("%s has no variable %r at present" % (machine._tables.key, name))
    return max(found, key=lambda each: states[each.state].order)


def set_variable(machine: Core, variable: VariableRow, given: Any) -> None:
    value = as_type(given, variable.type)
    if value is None:
        raise ValueError("%s: %s" % (variable.name, wrong_type(given, variable.type)))
    value = variable.clamp(value)
    machine._announce({"set": variable.id, "value": value})
    data = machine._data = machine._data.copy()
    if variable.game:
        set_game(machine, data, variable.id, value)
        machine._news = []
    else:
        data[variable.key] = value
        data["assigned:" + variable.id] = True


class View(object):
    _machine: Core

    def __init__(self, machine: Core) -> None:
        self.__dict__["_machine"] = machine


class Variables(View):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        machine = self._machine
        variable = find_variable(machine, name)
        if variable.game:
            return machine._preview(lambda m, v: game(m, v, variable.id, m._site(name)), {})
        return machine._data[variable.key]

    def __setattr__(self, name: str, value: Any) -> None:
        set_variable(self._machine, find_variable(self._machine, name), value)

    def __dir__(self) -> list[str]:
        return [name for name in self._machine._tables.named if hasattr(self, name)]


class Outputs(View):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._machine._tables.outputs:
            raise AttributeError("there is no output %r" % name)
        return self._machine._preview(self._machine._tables.outputs[name], {})

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("outputs are worked out by the chart and cannot be set")

    def __dir__(self) -> list[str]:
        return list(self._machine._tables.outputs)
