"""Tasks under saving and rollback. The game's half of a task is saved too, so loading starts none again."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.machine import STALLED, watch_timers
from model.engine.core.task_answers import fail_task, finish_task
from model.engine.core.tasks import LAST_TICKET, awaited_task, hand_over_task, start_effect, ticket_of

if TYPE_CHECKING:
    from collections.abc import Callable

    from exporters.renpy.runtime.npc import SavedCharacter
    from model.engine.core.machine import Machine

    RollbackObject = object


class TaskHandle(RollbackObject):
    """What the game holds of a task. It may be kept in a variable or a screen, as may its callbacks."""

    def __init__(self, npc: SavedCharacter, ticket: int) -> None:
        self._npc, self._ticket = npc, ticket
        self._cancelled = False
        self._callbacks: tuple[Callable[[], Any], ...] = ()

    def done(self, value: Any = None) -> Any:
        return self._npc._change(lambda running: finish_task(running._machine, self._ticket, value))

    def fail(self) -> Any:
        return self._npc._change(lambda running: fail_task(running._machine, self._ticket))

    @property
    def cancelled(self) -> bool:
        """A patch may have cancelled it, which shows once the character has been loaded."""
        return bool(self._npc._read(lambda running: self._cancelled))

    def on_cancel(self, callback: Callable[[], Any]) -> None:
        if self.cancelled:
            callback()
        else:
            self._callbacks += (callback,)

    def _cancel(self) -> None:
        self._cancelled = True
        for callback in self._callbacks:
            callback()


def saved_tickets(m: Machine) -> dict[str, Any]:
    """What a snapshot leaves out, since it expects its tasks to start again."""
    cues = [each for each in m.cues or () if not (each.task and each.task.cancelled)]
    return {
        "scenes": {m.tables.states[each.state].id: ticket_of(m, each) for each in m.configuration.scenes},
        "waiting": [[each.task.ticket, place] for place, each in enumerate(cues) if each.task],
        "slots": {slot: m.variables[slot] for slot in (LAST_TICKET, STALLED) if slot in m.variables},
    }


def resume_tasks(m: Machine, saved: dict[str, Any]) -> list[int]:
    """Gives a restored machine's tasks the tickets that they had, and their waiting cues their places.

    Returns the tickets of those that an edit to the chart has cancelled.
    """
    m.variables.update(saved["slots"])
    watch_timers(m)
    effects = {}
    for scene in m.configuration.scenes:
        task = awaited_task(m, scene)
        if task is not None:
            ticket = m.variables[scene.ticket_slot] = saved["scenes"][m.tables.states[scene.state].id]
            effect = effects[ticket] = start_effect(m, scene, task)
            assert effect.task is not None
            hand_over_task(m, effect.task)
    for ticket, place in saved["waiting"]:
        if ticket in effects:
            m.cues = m.cues or []
            m.cues.insert(place, effects[ticket])
    return sorted(ticket for ticket in saved["scenes"].values() if ticket > 0 and ticket not in effects)
