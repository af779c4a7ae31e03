"""Listens to the engine during one input, and writes down its microsteps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.simulation.steps import DURING, Asked, Changed, Microstep

if TYPE_CHECKING:
    from model.engine.inspection import Dispatch, Plan
    from model.simulation.player import Player

MOST_WORK = 200_000


class Trace:
    def __init__(self, player: Player) -> None:
        self.player, self.character = player, player.character
        self.microsteps: list[Microstep] = []
        self.asked: dict[Asked, None] = {}
        self._variables = self.character.variables
        self._logs: list[str] = []
        self._settled = self._cues_seen = self._runs = 0

    def spend(self) -> None:
        """Counts a microstep, or a tick that could not be skipped. No one input may run for minutes."""
        self._runs += 1
        if self._runs > MOST_WORK:
            self.character.fail("tick", "too much happens at once; let fewer ticks pass at a time")

    def variables_were_set(self) -> None:
        """What an input changes is not the next microstep's doing."""
        self._variables = self.character.variables

    def log(self, text: str) -> None:
        self._logs.append(text)

    def microstep(self, dispatch: Dispatch, plan: Plan) -> None:
        self.spend()
        variables, before = self.character.variables.copy(), self._variables
        ids = self.player.playable.variable_ids
        changes = tuple(
            Changed(ids[slot], before[slot], value)
            for slot, value in variables.items()
            if before.get(slot, value) != value and slot in ids
        )
        cues, self._cues_seen = self.character.queued_cues(self._cues_seen)
        logs, self._variables, self._logs = tuple(self._logs), variables, []
        if plan.transitions or plan.entries or changes or cues or logs:
            self.microsteps.append(
                Microstep(
                    DURING if dispatch.cause == "during" else dispatch.event,
                    tuple(each.id for each in plan.exits),
                    tuple(each.id for each in (*plan.transitions, *plan.defaults)),
                    tuple(each.id for each in plan.entries),
                    changes,
                    tuple(cues),
                    logs,
                    self.player.moment.with_variables(variables),
                )
            )

    def step_ended(self) -> None:
        """The microsteps of a step that failed have been undone."""
        if self.character.failure:
            del self.microsteps[self._settled :]
            self._logs = []
        self._settled, self._cues_seen = len(self.microsteps), 0
