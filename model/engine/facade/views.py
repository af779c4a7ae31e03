"""`npc.vars`, `npc.settings` and `npc.outputs`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.queries import read_output
from model.engine.core.tuning import read_setting, setting_names, write_setting
from model.engine.core.variables import read_variable, visible_variable, write_variable

if TYPE_CHECKING:
    from model.engine.core.machine import Machine


class View(object):
    _machine: Machine

    def __init__(self, m: Machine) -> None:
        self.__dict__["_machine"] = m


class VariablesView(View):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return read_variable(self._machine, name)

    def __setattr__(self, name: str, value: Any) -> None:
        write_variable(self._machine, name, value)

    def __dir__(self) -> list[str]:
        return [name for name in self._machine.tables.namesakes if visible_variable(self._machine, name)]


class SettingsView(View):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return read_setting(self._machine, name)

    def __setattr__(self, name: str, value: Any) -> None:
        write_setting(self._machine, name, value)

    def __dir__(self) -> list[str]:
        return setting_names(self._machine.tables)


class OutputsView(View):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return read_output(self._machine, name)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("outputs are worked out by the chart and cannot be set")

    def __dir__(self) -> list[str]:
        return list(self._machine.tables.outputs)
