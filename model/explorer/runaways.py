"""Saves the search from running the same endless loop to the engine's limit in every situation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.faults import Fault
from model.engine.watchers import Watcher
from model.explorer.forks import GivenUp

if TYPE_CHECKING:
    from model.engine.planning import Plan
    from model.engine.stepping import Core

_PATIENCE = 200


def is_runaway(reason: str) -> bool:
    """Takes a fault's reason."""
    return reason.startswith("the step never settles")


class Runaways(Watcher):
    """Gives up on a long step that is going round arrows which have already been seen never to settle."""

    def __init__(self, met: list[str]) -> None:
        self.met = met
        self.known: set[str] = set()

    def note(self, machine: Core, fault: Fault) -> None:
        if is_runaway(fault.reason):
            self.known.update(self.met[-5 * _PATIENCE :])
            machine._watchers = (self,)

    def microstep(self, machine: Core, cause: Any, plan: Plan) -> None:
        if len(self.met) > _PATIENCE and self.met[-1] in self.known:
            raise GivenUp
