"""How the core reaches a Python host."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.delivery import host_method
from model.engine.core.host import ask_host, game_variable, read_game
from model.engine.core.machine import Facade
from model.engine.facade.cues import public_cue
from model.engine.facade.tasks import Task

if TYPE_CHECKING:
    from model.engine.core.machine import Machine, PendingEffect


class StandIn(object):
    """Looks like the host, but has the core answer."""

    __slots__ = ["_machine"]

    def __init__(self, m: Machine) -> None:
        self._machine = m

    def __getattr__(self, name: str) -> Any:
        m = self._machine
        if name in m.tables.queries:
            return lambda *arguments: ask_host(m, m.tables.queries[name], list(arguments))
        variable = game_variable(m.tables, name)
        if variable is None:
            raise AttributeError(name)
        return read_game(m, variable)


def deliver_to_host(m: Machine, effect: PendingEffect) -> bool:
    if effect.kind == "command":
        getattr(m.host, effect.name)(*effect.arguments or ())
        return True
    if effect.task is not None:
        getattr(m.host, host_method(effect))(Task(m, effect.task), *effect.arguments or ())
        return True
    method = getattr(m.host, host_method(effect), None)
    if method is None:
        return False
    method(*(effect.name, effect.fields) if effect.kind == "broadcast" else (public_cue(m, effect),))
    return True


def warn_programmer(message: str) -> None:
    """The warning names the nearest line that is the game's own."""
    frame, level = __import__("sys")._getframe(), 1
    while frame.f_back and frame.f_globals.get("_IS_CUECHART"):
        frame, level = frame.f_back, level + 1
    text = message if isinstance(message, str) else message.encode("utf-8")
    __import__("warnings").warn(text, RuntimeWarning, level)


FACADE = Facade(deliver_to_host, StandIn, warn_programmer)
