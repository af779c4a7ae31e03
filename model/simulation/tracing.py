"""Listens to the engine during one input, and writes down its microsteps."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine import planning
from model.engine.cues import Cue
from model.engine.faults import Fault
from model.engine.watchers import Watcher
from model.simulation.steps import DURING, Asked, Changed, Microstep

if TYPE_CHECKING:
    from model.engine.stepping import Core
    from model.simulation.player import Player

MOST_WORK = 200_000


class Trace(Watcher):
    def __init__(self, player: Player) -> None:
        self.player = player
        self.microsteps: list[Microstep] = []
        self.asked: dict[Asked, None] = {}
        self._data = player.machine._data
        self._logs: list[str] = []
        self._last_cue: Cue | None = None
        self._runs = 0

    def spend(self) -> None:
        """Counts a microstep, or a tick that could not be skipped. No one input may run for minutes."""
        self._runs += 1
        if self._runs > MOST_WORK:
            site = self.player.machine._site("tick")
            raise Fault("too much happens at once; let fewer ticks pass at a time", site)

    def input(self, machine: Core, entry: dict[str, Any]) -> None:
        if "set" in entry:
            self._data = {**self._data, machine._tables.variables[entry["set"]].key: entry["value"]}

    def log(self, machine: Core, text: str) -> None:
        self._logs.append(text)

    def answer(self, machine: Core, entry: dict[str, Any]) -> None:
        self.player.game_called(cue=True)

    def microstep(self, machine: Core, cause: Any, plan: planning.Plan) -> None:
        self.spend()
        data, before = machine._data.copy(), self._data
        ids = self.player.playable.variable_ids
        changes = tuple(
            Changed(ids[key], before[key], value)
            for key, value in data.items()
            if before.get(key, value) != value and key in ids
        )
        cues, logs = self._new_cues(machine), tuple(self._logs)
        self._data, self._logs = data, []
        if plan.transitions or plan.entries or changes or cues or logs:
            self.microsteps.append(
                Microstep(
                    DURING if cause is planning.DURING else cause if isinstance(cause, str) else "",
                    tuple(each.id for each in plan.exits),
                    tuple(each.id for each in (*plan.transitions, *plan.defaults)),
                    tuple(each.id for each in plan.entries),
                    changes,
                    cues,
                    logs,
                    self.player.moment._replace(data=data),
                )
            )

    def _new_cues(self, machine: Core) -> tuple[Cue, ...]:
        fresh: list[Cue] = []
        for each in reversed(machine._news):
            if each is self._last_cue:
                break
            if isinstance(each, Cue):
                fresh.append(each)
        self._last_cue = fresh[0] if fresh else self._last_cue
        return tuple(reversed(fresh))
