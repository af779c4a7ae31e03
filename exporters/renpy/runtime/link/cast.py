"""Follows each character through rollback, which replaces its machine, and loading, which replaces it."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any

from exporters.python.link.platform import described_error, find_machine
from exporters.renpy.runtime.link.store_names import store_names
from model.engine.core.machine import observe, observers_of, tap_of
from model.engine.errors import Fault, SnapshotError
from model.engine.link.hearing import linked_character, new_tap, note_change
from model.engine.link.pausing import follow_pause
from model.engine.link.records import is_at_rest
from model.engine.link.requests import obey_request
from model.engine.link.roster import adopt_machine

if TYPE_CHECKING:
    from exporters.renpy.runtime.npc import SavedCharacter
    from model.engine.core.machine import Machine
    from model.engine.link.records import Link

    renpy: Any

_SEARCH_SECONDS = 0.5


def owner_of(m: Any) -> Any:
    """A running character has only a proxy of its owner, but a method is bound to the owner itself."""
    return m.facade.deliver.__self__._owner._read.__self__


class Role(object):
    """What the editor knows as one character. After a load, the instance of the same name takes it over."""

    def __init__(self, npc: SavedCharacter) -> None:
        self.player, self.key = weakref.ref(npc), npc._chart.key
        self.number = 0
        self.store_name = self.given_name = ""
        self.is_in_store = self.is_tuned = True
        self.unreadable: str | None = None  # a snapshot that could not be restored
        self.tunings: dict[str, Any] = {}  # by the id of a setting, the editor's latest request


class RenpyCast(object):
    link: Link

    def __init__(self) -> None:
        self._roles: Any = weakref.WeakKeyDictionary()  # by instance
        self._numbered: dict[int, Role] = {}
        self._searched_log: Any = lambda: None
        self._searched_at: float | None = None

    def role_of(self, npc: SavedCharacter) -> Any:
        return self._roles.get(npc) or self._roles.setdefault(npc, Role(npc))

    def instances(self, key: str) -> list[SavedCharacter]:
        """Those that the editor knows."""
        machines = [self.find(number) for number in sorted(self.link.characters)]
        return [owner_of(m) for m in machines if m and m.tables.key == key]

    def find(self, number: int) -> Any:
        """None if it has been rolled back to before it started, or if only the rollback log holds it."""
        role = self._numbered.get(number)
        npc = role and role.is_in_store and role.player()
        if npc and (npc._saved is not None or hasattr(npc, "_changing")):
            return find_machine(number)
        return None

    def adopt(self, m: Machine) -> None:
        """Takes the place of the engine's hook."""
        self._notice_load()
        role = self.role_of(owner_of(m))
        if find_machine(role.number) is not m:
            observers = observers_of(m)
            observers.tap = new_tap(role.number)
            observe(m, observers)
            role.is_in_store, role.is_tuned, self._searched_at = True, False, None
        adopt_machine(m)
        self._numbered.pop(role.number, None)
        tap: Any = tap_of(m)
        role.number = tap.number
        self._numbered[role.number] = role
        if not role.is_tuned and is_at_rest(m):
            self._tune_again(m, role)

    def _tune_again(self, m: Machine, role: Role) -> None:
        """A designer changes a setting and rolls back to see what it does, so it must not roll back too."""
        role.is_tuned = True
        for request in list(role.tunings.values()):
            try:
                obey_request(m, request)
            except (ValueError, TypeError):  # The chart has been edited since.
                del role.tunings[request["variable"]]

    def note_request(self, m: Machine, request: Any) -> None:
        variable = m.tables.variables.get(request["variable"]) if request["type"] == "set" else None
        if variable and variable.setting:
            self.role_of(owner_of(m)).tunings[variable.id] = request

    def note_reload(self, npc: SavedCharacter) -> None:
        """A setting that has given way to the chart's new value stays so."""
        tunings, assigned = self.role_of(npc).tunings, npc._running[npc]._machine.assigned
        tunings.update({id: {"type": "set", "variable": id} for id in tunings if id not in assigned})

    def follow(self) -> None:
        """Restores those that have been rolled back or loaded, as a screen that showed their states would."""
        self._notice_load()
        if self._searched_at is None or abs(self.link.now - self._searched_at) >= _SEARCH_SECONDS:
            self._search_store()
        for npc, role in list(self._roles.items()):
            has_snapshot = npc._saved not in (None, role.unreadable)
            if role.is_in_store and has_snapshot and not hasattr(npc, "_changing"):
                self._follow_one(npc, role)

    def _follow_one(self, npc: SavedCharacter, role: Role) -> None:
        if not npc._is_loaded():
            try:
                npc._read(lambda running: None)
            except (Fault, SnapshotError, TypeError) as error:  # The game may never use it again.
                role.unreadable = npc._saved
                self.link.platform.tell(described_error(error))
                return
        m = npc._running[npc]._machine
        if role.number not in self.link.characters:
            self.adopt(m)
        if self.link.is_paused:
            follow_pause(self.link, m)
        character = linked_character(m)
        name = role.given_name or ("" if npc._world else role.store_name)
        if character and character.given_name != name:
            character.given_name = name
            note_change(self.link, character)

    def _notice_load(self) -> None:
        """A load, or a new game, brings its own rollback log."""
        if renpy.game.log is not self._searched_log():
            self._search_store()

    def _search_store(self) -> None:
        if renpy.game.log is None:
            return
        is_after_load = renpy.game.log is not self._searched_log()
        self._searched_log, self._searched_at = weakref.ref(renpy.game.log), self.link.now
        names = store_names()
        vacant = {}
        for number, role in list(self._numbered.items()):
            if role.store_name and role.player() not in names:
                vacant[role.store_name, role.key] = role
            if number not in self.link.characters:
                del self._numbered[number]
        for npc, role in list(self._roles.items()):
            role.is_in_store = npc in names or not role.store_name
        for npc, name in names.items():
            if is_after_load and npc not in self._roles and (name, npc._chart.key) in vacant:
                role = vacant.pop((name, npc._chart.key))
                self._roles.pop(role.player() or npc, None)
                self._roles[npc], role.player, role.is_in_store = role, weakref.ref(npc), True
            self.role_of(npc).store_name = name
