"""The running machine behind an instance. It is never saved or rolled back, only restored."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.host import Host, LabelCall
from exporters.renpy.runtime.items import Item
from model.engine.cues import Command
from model.engine.machine import Machine
from model.engine.restoring import Restorer
from model.engine.stepping import NOTHING
from model.engine.watchers import Recorder

if TYPE_CHECKING:
    from model.engine.catching_up import CatchUp
    from model.engine.cues import Cue
    from model.engine.tables import Tables

    renpy: Any
    TABLES: Tables


class Live(Machine):
    _tables = TABLES

    def __init__(self) -> None:
        self.saved: str | None = None  # the snapshot that this machine is known to be equal to
        self.busy = False
        self._watchers = ()

    def become(self, saved: str | None, own_host: Any, seed: int) -> None:
        """Listeners stay, and a recording starts again. With no snapshot, `_start` is still to come."""
        watchers, self.saved = self._watchers, None
        self._catch_up: CatchUp | None = None
        try:
            self._prepare(None if own_host is False else Host(own_host, list(TABLES.commands)), seed)
            if saved is not None:
                data = json.loads(saved)
                self._catch_up = Restorer(self, data).restore()
                if "forced" in data:
                    self._roll = (tuple(data["forced"][0]), data["forced"][1], self._roll)
        finally:
            self._watchers = watchers
        self.saved = saved
        self._restart_recording()

    def _restart_recording(self) -> None:
        for each in self._watchers:
            if isinstance(each, Recorder):
                self.record(each.limit)

    def catch_up(self) -> None:
        """Takes the transitions that an edit to the chart has made due since the save, once."""
        catch_up, self._catch_up = self._catch_up, None
        if catch_up and catch_up.pending:
            catch_up.run()
            self._restart_recording()

    def _warn(self, message: str, depth: int) -> None:
        """Goes to log.txt, and to the screen while the game is being developed."""
        place = "%s:%s: " % renpy.get_filename_line()
        renpy.write_log("%s", place + message)
        if renpy.config.developer and not renpy.is_init_phase():
            renpy.notify((place + message).replace("{", "{{"))

    def save(self) -> str:
        data = self.snapshot()
        if isinstance(self._roll, tuple):  # A test has forced the dice, which a snapshot leaves out.
            data["forced"] = self._roll[:2]
        self.saved = json.dumps(data, separators=(",", ":"))
        return self.saved

    def follow_language(self) -> None:
        translations = TABLES.languages.get(renpy.store._preferences.language, NOTHING)
        if translations is not self._translations:
            self._translate(translations)

    def next_cue(self) -> Cue | None:
        """The oldest waiting cue. With none left, the menu is brought up to date."""
        if not self._cues:
            self._current_offers()
            return None
        self._stale = self._stale or isinstance(self._cues[0], Command)
        return self._cues.pop(0)

    def handler(self, cue: Cue) -> Any:
        """The game's function or label for a command. None for a line, or a broadcast that nobody hears."""
        return getattr(self._host, cue.name, None) if isinstance(cue, Command) else None

    def _deliver(self, cue: Cue) -> bool:
        """Only a function, or the `say` of an own host, runs at once, and only if no cue waits ahead."""
        say = getattr(self._host._own, "say", None) if self._host and cue.kind == "line" else None
        handler = say or self.handler(cue)
        if handler is None or isinstance(handler, LabelCall):
            return False
        if any(each.kind == "line" or self.handler(each) for each in self._cues):
            return False
        handler(*(cue.args if isinstance(cue, Command) else (Item(cue),)))
        return True
