"""What the game holds. Its whole state is one text, so saving and rollback cannot get it half right."""

from __future__ import annotations

import json
import weakref
from typing import TYPE_CHECKING, Any, Self

from exporters.renpy.runtime.items import Item
from exporters.renpy.runtime.live import Live

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    renpy: Any
    RollbackList = list
    RollbackObject = object

LIVE: weakref.WeakKeyDictionary[SavedCharacter, Live] = weakref.WeakKeyDictionary()


class Results(object):
    """`npc.outputs`."""

    _view = "outputs"
    _npc: SavedCharacter

    def __init__(self, npc: SavedCharacter) -> None:
        self.__dict__["_npc"] = npc

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._npc._read(lambda live: getattr(getattr(live, self._view), name))

    def __setattr__(self, name: str, value: Any) -> None:
        self._npc._change(lambda live: setattr(getattr(live, self._view), name, value))

    def __dir__(self) -> Any:
        return self._npc._read(lambda live: dir(getattr(live, self._view)))


class Vars(Results):
    """`npc.vars`."""

    _view = "vars"


class SavedCharacter(RollbackObject):
    """It starts when it is first used, by which time the game has set up its variables."""

    def __init__(self, host: Any = None, seed: int = 0, rolls: Sequence[float] = ()) -> None:
        """A `host` answers ahead of the game's own names. With False, declared defaults stand in for both."""
        self._host, self._seed = None if host is renpy.store else host, int(seed)
        self._rolls = tuple(rolls)
        self._saved: str | None = None

    def _read(self, work: Callable[[Live], Any]) -> Any:
        """A read that starts or restores the machine may take transitions, so it counts as a change."""
        live = LIVE.get(self)
        return self._use(work, self._saved is None or live is None or live.saved != self._saved)

    def _change(self, work: Callable[[Live], Any]) -> Any:
        return self._use(work, True)

    def _use(self, work: Callable[[Live], Any], changes: bool) -> Any:
        live = LIVE.get(self) or LIVE.setdefault(self, Live())
        if live.busy:  # A command or a query is calling back.
            return work(live)
        live.busy, ready = True, False
        if changes:
            self._changing = True
        try:
            if self._saved is None or live.saved != self._saved:
                live.become(self._saved, self._host, self._seed)
            live.follow_language()
            ready = True
            live.catch_up()
            if self._saved is None:
                live.force_rolls(self._rolls)
                live.start()
            return work(live)
        finally:
            live.busy = False
            if changes:
                self._finish_change(live, ready)

    def _finish_change(self, live: Live, ready: bool) -> None:
        """The player may roll back while a command has a screen up, which raises an exception through us.

        Ren'Py 8.5.1 and later rewind after that, and so undo what is stored here. Earlier versions have
        rewound already, which shows in that `_changing` is gone, and `_saved` must then stay as it is.
        """
        if not hasattr(self, "_changing"):
            live.saved = None
            return
        del self._changing
        if ready and live.has_started:
            self._saved = live.save()

    def send(self, _event: str, **fields: Any) -> Any:
        return self._change(lambda live: live.send(_event, **fields))

    def tick(self, count: int = 1) -> None:
        self._change(lambda live: live.tick(count))

    def refresh(self, choices_only: bool = False) -> None:
        self._change(lambda live: live.refresh(choices_only))

    def force_rolls(self, fractions: Sequence[float], repeat: bool = False) -> None:
        self._change(lambda live: live.force_rolls(fractions, repeat))

    def choose(self, choice: int | str) -> Any:
        return self._change(lambda live: live.choose(choice))

    def take_cues(self) -> list[Item]:
        return RollbackList(Item(cue) for cue in self._change(Live.take_cues))

    def can(self, _event: str, **fields: Any) -> Any:
        return self._read(lambda live: live.can(_event, **fields))

    def cannot(self, _event: str, **fields: Any) -> bool:
        return not self.can(_event, **fields)

    def events(self) -> list[str]:
        return RollbackList(self._read(Live.events))

    def is_in(self, state: str) -> Any:
        return self._read(lambda live: live.is_in(state))

    @property
    def states(self) -> list[str]:
        return RollbackList(self._read(lambda live: live.states))

    @property
    def finished(self) -> Any:
        return self._read(lambda live: live.finished)

    @property
    def choices(self) -> list[Item]:
        return RollbackList(Item(choice) for choice in self._read(lambda live: live.choices))

    @property
    def vars(self) -> Vars:
        return Vars(self)

    @property
    def outputs(self) -> Results:
        return Results(self)

    @property
    def languages(self) -> list[str]:
        return RollbackList(sorted(Live._tables.languages))

    @property
    def language(self) -> Any:
        """The game's language, if the chart is translated into it."""
        return self._read(lambda live: live.language)

    @language.setter
    def language(self, name: str | None) -> None:
        self._read(lambda live: setattr(live, "language", name))
        renpy.change_language(name)

    def listen(self, callback: Callable[[Any], Any]) -> Any:
        """Listeners outlast rollback, but are not saved."""
        return self._read(lambda live: live.listen(callback))

    def record(self, limit: int = 10000) -> None:
        self._read(lambda live: live.record(limit))

    def recording(self) -> Any:
        return self._read(Live.recording)

    def snapshot(self) -> Any:
        return self._read(Live.snapshot)

    @classmethod
    def restore(cls, data: Any, host: Any = None) -> Self:
        npc = cls(host)
        npc._saved = json.dumps(data, default=repr)
        npc._change(Live.snapshot)
        return npc

    def __repr__(self) -> str:
        return "<%s %s>" % (Live._tables.key, "not started" if self._saved is None else self.states)
