"""Onlookers of a machine: listeners and the recorder. A machine with none pays nothing for them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.cues import News

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.planning import Plan
    from model.engine.stepping import Core
    from model.engine.tables import Data

LONGEST_RECORDING = 100000  # Cuechart opens twice as many entries, which is the most that are ever held.


class Watcher(object):
    def input(self, machine: Core, entry: Data) -> None:
        """The game is about to send, tick, choose, refresh or set a variable."""

    def answer(self, machine: Core, entry: Data) -> None:
        """The host answered a query, gave a game variable's value, or is about to be offered a cue."""

    def microstep(self, machine: Core, cause: Any, plan: Plan) -> None:
        """A plan has run. The step may still be undone."""

    def log(self, machine: Core, text: str) -> None:
        """A `log` action ran. Exports leave those out."""

    def undone(self, machine: Core) -> None:
        """The step in progress faulted."""


class Asking(Watcher):
    def input(self, machine: Core, entry: Data) -> None:
        raise RuntimeError("a query must not change the machine that asks it; use a command")


class Change(News):
    """What a listener is told: `kind` is "exit", "transition" or "entry"."""

    def __init__(self, callback: Callable[[Change], Any], kind: str, id: str, name: str) -> None:
        self.callback, self.kind, self.id, self.name = callback, kind, id, name

    def deliver(self, machine: Core) -> bool:
        self.callback(self)
        return True

    def __repr__(self) -> str:
        return "Change(%r, %r)" % (self.kind, self.name)


class Listener(Watcher):
    def __init__(self, callback: Callable[[Change], Any]) -> None:
        self.callback = callback

    def microstep(self, machine: Core, cause: Any, plan: Plan) -> None:
        for kind, rows in (("exit", plan.exits), ("transition", plan.transitions), ("entry", plan.entries)):
            machine._news.extend(Change(self.callback, kind, row.id, row.name) for row in rows)


class Recorder(Watcher):
    """Keeps two stretches of play, each with the snapshot that it began from, and drops older ones."""

    def __init__(self, snapshot: Callable[[], Data], limit: int) -> None:
        self.snapshot, self.limit = snapshot, min(limit, LONGEST_RECORDING)
        self.stretches: list[tuple[Data, list[Data]]] = [(snapshot(), [])]
        self.overflowed = self.interrupted = False

    def input(self, machine: Core, entry: Data) -> None:
        self.interrupted = machine._outbox is not None
        if self.interrupted:
            entry = dict(entry, nested=True)
        elif self.overflowed:
            self.stretches, self.overflowed = [(self.snapshot(), [])], False
        elif len(self.stretches[-1][1]) * 2 >= self.limit:
            self.stretches = [self.stretches[-1], (self.snapshot(), [])]
        self.answer(machine, entry)

    def answer(self, machine: Core, entry: Data) -> None:
        if self.interrupted and machine._outbox is None:
            # The game may have changed its variables after the input that it gave from inside a command.
            entry, self.interrupted = dict(entry, resumed=True), False
        if len(self.stretches[-1][1]) < self.limit:
            self.stretches[-1][1].append(entry)
        else:
            self.overflowed = True

    def recording(self) -> Data:
        """One input that alone overflowed the limit cannot be replayed, so then only the present is given."""
        stretches = [(self.snapshot(), [])] if self.overflowed else self.stretches
        entries = [entry for _, stretch in stretches for entry in stretch]
        return {"recording": 2, "snapshot": stretches[0][0], "entries": entries}


ASKING = (Asking(),)
