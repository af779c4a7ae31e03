"""The world that a game holds. It has only its characters, who each keep their own state, and one text."""

from __future__ import annotations

import json
import weakref
from typing import TYPE_CHECKING, Any, ClassVar, Self

from model.engine.core.json_reading import JsonPart
from model.engine.core.world import join_world, new_world, notice_arrival
from model.engine.core.world_saves import (
    MemberSnapshot,
    begin_world_restore,
    owed_time,
    rejoin_world,
    restore_broadcasts,
    saved_broadcasts,
)
from model.engine.facade.world import World

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from exporters.renpy.runtime.npc import SavedCharacter
    from model.engine.core.cast import Audience

    RollbackList = list
    RollbackObject = object


class RunningWorld(World):
    """It is never saved or rolled back. It is built again whenever its characters have been."""

    def __init__(self) -> None:
        World.__init__(self)
        self.built_from: list[Any] = []
        self.opened: list[SavedCharacter] | None = None  # during a call, all who have been in the cast

    def waiting(self) -> str:
        """The part of a microsecond, the broadcasts and each character's time that are yet to be passed."""
        state = self._state
        owed = {each.name: [owed_time(each), each.rank in state.noticing] for each in state.members.values()}
        return json.dumps([state.carry, saved_broadcasts(state), owed], sort_keys=True)

    def rebuild(
        self, cast: list[tuple[str, SavedCharacter]], waiting: str, audience: Audience | None
    ) -> None:
        reported = self._state.readings_by_key
        state = self._state = new_world(audience)
        state.carry, broadcasts, owed = json.loads(waiting)
        restore_broadcasts(state, JsonPart(broadcasts, "", []))
        for name, npc in cast:
            m = npc._running[npc]._machine
            m.member = None
            time, needs_refresh = owed.get(name, ([0] * len(state.clocks), False))
            rejoin_world(state, m, npc, MemberSnapshot(name, m.tables.key, None, time, needs_refresh))
        for key, reading in state.readings_by_key.items():
            reading.is_failing = key in reported and reported[key].is_failing


class SavedWorld(RollbackObject):
    _running: ClassVar[weakref.WeakKeyDictionary[Any, RunningWorld]] = weakref.WeakKeyDictionary()

    def __init__(self, audience: Audience | None = None) -> None:
        """`audience(sender, event, fields)` names those who hear a broadcast. None is everyone."""
        self._audience = audience
        self._cast: tuple[tuple[str, SavedCharacter], ...] = ()
        self._waiting = "[0.0, [], {}]"

    def _sources(self) -> list[Any]:
        """All that the running world must agree with."""
        return [self._waiting] + [(name, id(npc._running[npc]._machine)) for name, npc in self._cast]

    def _use(self, action: Callable[[RunningWorld], Any], changes: bool = True) -> Any:
        """Any input to one character may reach the rest, so all are loaded before it, and stored after it."""
        running = self._running.get(self) or self._running.setdefault(self, RunningWorld())
        if running.opened is not None:  # A command or a query is calling back.
            return action(running)
        running.opened = []
        if changes:
            self._changing = True
        try:
            for _, npc in self._cast:
                self._open(running, npc)
            if running.built_from != self._sources():
                running.rebuild(list(self._cast), self._waiting, self._audience)
                running.built_from = self._sources()
            return action(running)
        finally:
            opened, running.opened = running.opened, None
            if changes:
                self._finish_change(running, opened)

    def _open(self, running: RunningWorld, npc: SavedCharacter) -> None:
        npc._use_alone(lambda _: None, not npc._is_loaded())
        if running.opened is not None:
            running.opened.append(npc)

    def _finish_change(self, running: RunningWorld, opened: list[SavedCharacter]) -> None:
        """As for one character, the player may have rolled back in the meantime."""
        if not hasattr(self, "_changing"):
            for npc in opened:
                npc._running[npc].saved = None
            return
        del self._changing
        for npc in opened:
            npc._saved = npc._running[npc].save()
        if len(opened) >= len(self._cast):
            self._waiting = running.waiting()
            running.built_from = self._sources()

    def add(self, character: SavedCharacter, name: str | None = None) -> SavedCharacter:
        """Gives the character back. Other charts know it by its name, which is by default its chart's key."""

        def join(running: RunningWorld) -> None:
            if character._world is not None:
                raise ValueError("this character is already in a world")
            self._open(running, character)
            m = character._running[character]._machine
            m.member = None
            member = join_world(running._state, m, character, name)
            character._world = self
            self._cast += ((member.name, character),) if member else ()
            notice_arrival(running._state)

        self._use(join)
        return character

    def remove(self, name: str) -> None:
        def leave(running: RunningWorld) -> None:
            running[name]._world = None
            self._cast = tuple(each for each in self._cast if each[0] != name)
            running.remove(name)

        self._use(leave)

    def __getitem__(self, name: str) -> SavedCharacter:
        return dict(self._cast)[name]

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    @property
    def names(self) -> list[str]:
        return RollbackList(name for name, _ in self._cast)

    def send(self, _event: str, **fields: Any) -> None:
        self._use(lambda running: running.send(_event, **fields))

    def tick(self, count: int = 1) -> None:
        self._use(lambda running: running.tick(count))

    def advance_time(self, seconds: float) -> None:
        self._use(lambda running: running.advance_time(seconds))

    def snapshot(self) -> Any:
        return self._use(RunningWorld.snapshot, False)

    @classmethod
    def restore(
        cls, data: Any, make: Callable[[str, str, Any], Any], audience: Audience | None = None
    ) -> Self:
        """`make(name, chart, snapshot)` restores one character, or gives None to leave it out."""
        world = cls(audience)
        running = world._running[world] = RunningWorld()
        state = running._state = new_world(audience)
        for saved in begin_world_restore(state, data) or ():
            npc = make(saved.name, saved.chart, saved.snapshot)
            if npc is not None:
                rejoin_world(state, npc._running[npc]._machine, npc, saved)
                npc._world = world
                world._cast += ((saved.name, npc),)
        world._waiting = running.waiting()
        running.built_from = world._sources()
        return world

    def __repr__(self) -> str:
        return "<World of %d>" % len(self._cast)
