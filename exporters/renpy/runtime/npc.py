"""What the game holds. Its whole state is one text, so saving and rollback cannot get it half right."""

from __future__ import annotations

import json
import weakref
from typing import TYPE_CHECKING, Any, ClassVar, Self

from exporters.renpy.runtime.running_character import RunningCharacter

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    from exporters.renpy.runtime.chart import ExportedChart
    from exporters.renpy.runtime.items import Item
    from exporters.renpy.runtime.tasks import TaskHandle

    renpy: Any
    RollbackList = list
    RollbackObject = object


class Results(object):
    """`npc.outputs`."""

    _view = "outputs"
    _npc: SavedCharacter

    def __init__(self, npc: SavedCharacter) -> None:
        self.__dict__["_npc"] = npc

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        value = self._npc._read(lambda running: getattr(getattr(running, self._view), name))
        return RollbackList(value) if type(value) is type([]) else value

    def __setattr__(self, name: str, value: Any) -> None:
        self._npc._change(lambda running: setattr(getattr(running, self._view), name, value))

    def __dir__(self) -> Any:
        return self._npc._read(lambda running: dir(getattr(running, self._view)))


class Vars(Results):
    """`npc.vars`."""

    _view = "vars"


class Settings(Results):
    """`npc.settings`."""

    _view = "settings"


class SavedCharacter(RollbackObject):
    """It starts when it is first used, by which time the game has set up its variables."""

    _chart: ExportedChart
    _tuning: str | None = None  # the variant and overrides to start with, by id
    _world: Any = None
    _tasks: tuple[TaskHandle, ...] = ()  # those that the game has been given, and which may still be running
    _running: ClassVar[weakref.WeakKeyDictionary[Any, RunningCharacter]] = weakref.WeakKeyDictionary()

    def __init__(
        self,
        host: Any = None,
        seed: int = 0,
        rolls: Sequence[float] = (),
        variant: str | None = None,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        """A `host` answers ahead of the game's own names. With False, declared defaults stand in for both."""
        self._host, self._seed = None if host is renpy.store else host, int(seed)
        self._rolls = tuple(rolls)
        self._saved: str | None = None
        if variant is not None or settings is not None:
            self._tuning = RunningCharacter(self).tuning_by_id(variant, settings)

    def _read(self, action: Callable[[RunningCharacter], Any]) -> Any:
        """A read that starts or restores the machine may take transitions, so it counts as a change."""
        return self._use(action, not self._is_loaded())

    def _change(self, action: Callable[[RunningCharacter], Any]) -> Any:
        return self._use(action, True)

    def _use(self, action: Callable[[RunningCharacter], Any], changes: bool) -> Any:
        if self._world is not None:
            return self._world._use(lambda _: self._use_alone(action, False), changes)
        running = self._running.get(self)
        if running and running._machine.member and running._machine.member.is_present:
            running.saved = None  # It has been rolled back to before it joined.
        return self._use_alone(action, changes)

    def _is_loaded(self) -> bool:
        running = self._running.get(self)
        return self._saved is not None and running is not None and running.saved == self._saved

    def _use_alone(self, action: Callable[[RunningCharacter], Any], changes: bool) -> Any:
        running = self._running.get(self) or self._running.setdefault(self, RunningCharacter(self))
        if running.busy:  # A command or a query is calling back.
            return action(running)
        running.busy, ready = True, False
        if changes:
            self._changing = True
        try:
            if self._saved is None or running.saved != self._saved:
                running.load(self._saved, self._host, self._seed)
            running.follow_language()
            ready = True
            running.catch_up()
            if self._saved is None:
                running.force_rolls(self._rolls)
                running.start(self._tuning)
            return action(running)
        finally:
            running.busy = False
            if changes:
                self._finish_change(running, ready)

    def _finish_change(self, running: RunningCharacter, ready: bool) -> None:
        """The player may roll back while a command has a screen up, which raises an exception through us.

        Ren'Py 8.5.1 and later rewind after that, and so undo what is stored here. Earlier versions have
        rewound already, which shows in that `_changing` is gone, and `_saved` must then stay as it is.
        """
        if not hasattr(self, "_changing"):
            running.saved = None
            return
        del self._changing
        if ready and running.has_started:
            self._saved = running.save()

    def _task(self, ticket: int, running_tickets: list[int]) -> TaskHandle:
        task: TaskHandle = self._chart.store.Task(self, ticket)
        self._tasks = tuple(each for each in self._tasks if each._ticket in running_tickets) + (task,)
        return task

    def _cancel_task(self, ticket: int) -> None:
        for task in self._tasks:
            if task._ticket == ticket:
                task._cancel()

    def _items(self, cues_or_choices: list[Any]) -> list[Item]:
        return RollbackList(self._chart.store.Item(each) for each in cues_or_choices)

    def send(self, _event: str, **fields: Any) -> Any:
        return self._change(lambda running: running.send(_event, **fields))

    def tick(self, count: int = 1) -> None:
        self._change(lambda running: running.tick(count))

    def advance_time(self, seconds: float) -> None:
        self._change(lambda running: running.advance_time(seconds))

    @property
    def time_left(self) -> Any:
        return self._read(lambda running: running.time_left)

    def refresh(self, choices_only: bool = False) -> None:
        self._change(lambda running: running.refresh(choices_only))

    def shut_down(self) -> None:
        self._change(RunningCharacter.shut_down)

    def force_rolls(self, fractions: Sequence[float], repeat: bool = False) -> None:
        self._change(lambda running: running.force_rolls(fractions, repeat))

    def choose(self, choice: int | str) -> Any:
        return self._change(lambda running: running.choose(choice))

    def take_cues(self) -> list[Item]:
        return self._items(self._change(RunningCharacter.take_cues))

    def can(self, _event: str, **fields: Any) -> Any:
        return self._read(lambda running: running.can(_event, **fields))

    def cannot(self, _event: str, **fields: Any) -> bool:
        return not self.can(_event, **fields)

    def events(self) -> list[str]:
        return RollbackList(self._read(RunningCharacter.events))

    def is_in(self, state: str) -> Any:
        return self._read(lambda running: running.is_in(state))

    @property
    def states(self) -> list[str]:
        return RollbackList(self._read(lambda running: running.states))

    @property
    def finished(self) -> Any:
        return self._read(lambda running: running.finished)

    @property
    def choices(self) -> list[Item]:
        return self._items(self._read(lambda running: running.choices))

    @property
    def all_choices(self) -> list[Item]:
        return self._items(self._read(lambda running: running.all_choices))

    @property
    def current_line(self) -> Any:
        line = self._read(lambda running: running.current_line)
        return None if line is None else self._chart.store.Item(line)

    def next_line(self) -> Any:
        return self._change(RunningCharacter.next_line)

    @property
    def vars(self) -> Any:
        return self._chart.store.Vars(self)

    @property
    def variant(self) -> Any:
        return self._read(lambda running: running.variant)

    @property
    def settings(self) -> Any:
        return self._chart.store.Settings(self)

    @property
    def outputs(self) -> Any:
        return self._chart.store.Results(self)

    @property
    def languages(self) -> list[str]:
        return RollbackList(sorted(self._chart.tables.languages))

    @property
    def language(self) -> Any:
        """The game's language, if the chart is translated into it."""
        return self._read(lambda running: running.language)

    @language.setter
    def language(self, name: str | None) -> None:
        self._read(lambda running: setattr(running, "language", name))
        renpy.change_language(name)

    def listen(self, callback: Callable[[Any], Any]) -> Any:
        """Listeners outlast rollback, but are not saved."""
        return self._read(lambda running: running.listen(callback))

    def record(self, limit: int = 10000) -> None:
        self._read(lambda running: running.record(limit))

    def recording(self) -> Any:
        return self._read(RunningCharacter.recording)

    def snapshot(self) -> Any:
        return self._read(RunningCharacter.snapshot)

    @classmethod
    def restore(cls, data: Any, host: Any = None) -> Self:
        npc = cls(host)
        npc._saved = json.dumps(data, default=repr)
        npc._change(RunningCharacter.snapshot)
        return npc

    def __repr__(self) -> str:
        return "<%s %s>" % (self._chart.key, "not started" if self._saved is None else self.states)
