"""The host object that a simulated chart's scripts call instead of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.chart import Value
from model.engine.core.values import show
from model.engine.errors import Fault
from model.simulation.steps import QueryCall

if TYPE_CHECKING:
    from model.engine.inspection import Evaluator, Machine
    from model.simulation.player import ChartRunner


class SimulatedGame:
    """Answers queries from the runner. Game variables are stored with the character's own."""

    def __init__(self, player: ChartRunner) -> None:
        self._player = player

    def __getattr__(self, name: str) -> Any:
        query = self._player.playable.tables.queries.get(name)
        if query is None:
            return self._player.character.variables[name]
        return lambda *args: query.default if self._player.character.failure else self._ask(query.id, args)

    def _ask(self, query: str, args: tuple[Value, ...]) -> Value:
        player = self._player
        if not player.character.is_previewing:
            player.game_called(cue=False)
        answer = player.answer(query, args)
        player.trace.asked[QueryCall(query, args, answer)] = None
        return answer


def write_log(machine: Machine, values: Evaluator) -> None:
    """Runs a `log` statement. Its faults are only logged, since an export would not run it."""
    player = machine.game._player
    if player.character.failure is None:
        try:
            player.trace.log(" ".join(map(show, player.character.evaluate(values))))
        except Fault as fault:
            player.trace.log(f"{fault.expression}: {fault.reason}")
