"""Collects the microsteps of one input from the engine's tracer callbacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.simulation.steps import DURING, Microstep, QueryCall, VariableChange

if TYPE_CHECKING:
    from model.engine.inspection import Dispatch, Plan
    from model.simulation.playthrough import EndTask
    from model.simulation.runner import ChartRunner
    from model.simulation.tasks import AwaitedTask

MAX_WORK = 200_000


class Trace:
    def __init__(self, runner: ChartRunner) -> None:
        self.runner = runner
        self.character = runner.character
        self.microsteps: list[Microstep] = []
        self.asked: dict[QueryCall, None] = {}
        self.cues_given = 0
        self.answered: list[tuple[EndTask, AwaitedTask, int]] = []
        """Each answer to a task, with the task and the number of cues that had been given by then."""
        self._variables = self.character.variables
        self._logs: list[str] = []
        self._settled = self._cues_seen = self._runs = 0

    def count_work(self) -> None:
        """Counts a microstep or an unskippable tick. Faults at the limit, so that no input takes minutes."""
        self._runs += 1
        if self._runs > MAX_WORK:
            self.character.fail("tick", "too much happens at once; let less time pass at a time")

    def variables_were_set(self) -> None:
        """Excludes an input's own assignments from the changes of the next microstep."""
        self._variables = self.character.variables

    def log(self, text: str) -> None:
        self._logs.append(text)

    def microstep(self, dispatch: Dispatch, plan: Plan) -> None:
        self.count_work()
        variables = self.character.variables.copy()
        before = self._variables
        ids = self.runner.playable.variable_ids
        changes = tuple(
            VariableChange(ids[slot], before[slot], value)
            for slot, value in variables.items()
            if before.get(slot, value) != value and slot in ids
        )
        cues, self._cues_seen = self.character.queued_cues(self._cues_seen)
        logs = tuple(self._logs)
        self._variables = variables
        self._logs = []
        # A menu has the id of its first choice, which is played only when it is taken.
        beat = dispatch.beat.id if dispatch.beat and dispatch.beat.kind != "menu" else ""
        is_line = beat in self.runner.playable.scene_lines
        if plan.transitions or plan.entries or changes or cues or logs or is_line:
            self.microsteps.append(
                Microstep(
                    DURING if dispatch.cause == "during" else dispatch.event,
                    tuple(each.id for each in plan.exits),
                    tuple(each.id for each in (*plan.transitions, *plan.defaults)),
                    tuple(each.id for each in plan.entries),
                    changes,
                    tuple(cues),
                    logs,
                    self.runner.run_state.with_variables(variables),
                    beat,
                )
            )

    def step_ended(self) -> None:
        """Discards the microsteps of a step that failed, since the engine has undone them."""
        if self.character.failure:
            del self.microsteps[self._settled :]
            self._logs = []
        self._settled = len(self.microsteps)
        self._cues_seen = 0
