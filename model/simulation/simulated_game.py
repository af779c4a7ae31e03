"""The host object that a simulated chart's scripts call instead of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.chart import Value
from model.engine.core.values import show
from model.engine.errors import Fault
from model.script.option_values import marked
from model.simulation.steps import QueryCall

if TYPE_CHECKING:
    from model.engine.inspection import Evaluator, Machine
    from model.simulation.runner import ChartRunner


class SimulatedGame:
    """Answers queries from the runner. Game variables are stored with the character's own."""

    def __init__(self, runner: ChartRunner) -> None:
        self._runner = runner

    def __getattr__(self, name: str) -> Any:
        query = self._runner.playable.tables.queries.get(name)
        if query is None:
            return self._runner.character.variables[name]
        return lambda *args: query.default if self._runner.character.failure else self._ask(query.id, args)

    def _ask(self, query: str, args: tuple[Value, ...]) -> Value:
        runner = self._runner
        if runner.playable.program.enums:
            parameters = runner.playable.program.queries[query].parameters
            args = tuple(marked(value, each.type) for value, each in zip(args, parameters, strict=True))
        if not runner.character.is_previewing:
            runner.game_called(cue=False)
        answer = runner.answer(query, args)
        runner.trace.asked[QueryCall(query, args, answer)] = None
        return answer


def write_log(machine: Machine, values: Evaluator) -> None:
    """Runs a `log` statement. Its faults are only logged, since an export would not run it."""
    runner = machine.game._runner
    if runner.character.failure is None:
        try:
            runner.trace.log(" ".join(map(show, runner.character.evaluate(values))))
        except Fault as fault:
            runner.trace.log(f"{fault.expression}: {fault.reason}")
