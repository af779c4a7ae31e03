"""Remembers livelocks, so that the search does not run each to the engine's limit in every situation."""

from model.engine.errors import Fault, Unsettled
from model.explorer.choice_points import StepAbandonedError
from model.explorer.environment import Environment

_LONG_STEP = 200


class LivelockCache:
    """Abandons a long step once it repeats transitions of a known endless loop."""

    def __init__(self, environment: Environment) -> None:
        self.environment = environment
        self.known: set[str] = set()

    def record(self, fault: Fault) -> None:
        if isinstance(fault, Unsettled):
            self.known.update(self.environment.reached[-5 * _LONG_STEP :])
            self.environment.after_microstep = self._check

    def _check(self) -> None:
        reached = self.environment.reached
        if len(reached) > _LONG_STEP and reached[-1] in self.known:
            raise StepAbandonedError
