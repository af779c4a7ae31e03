"""Records a character's inputs and the host's answers, so that the simulator can play them again."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.failures import refuse
from model.engine.core.machine import observe, observers_of, tap_of
from model.engine.core.saving import snapshot_of
from model.engine.core.scenes import is_held

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.primitives import Json

RECORDING_FORMAT: int = 2
# Cuechart opens twice as many entries, which is the most that are ever held.
LONGEST_RECORDING: int = 100000


@dataclass(eq=False, slots=True)
class Segment:
    """A stretch of play, with the snapshot that it began from."""

    snapshot: Json
    entries: list[Json]


@dataclass(eq=False, slots=True)
class Recorder:
    """Keeps the two latest segments."""

    limit: int
    latest: Segment
    earlier: Segment | None = None
    overflowed: bool = False
    interrupted: bool = False
    """Whether the latest input came from inside a command."""


def start_recording(m: Machine, limit: int) -> None:
    """A limit of 0 stops it."""
    observers = observers_of(m)
    observers.recorder = None
    if limit > 0:
        observers.recorder = Recorder(limit=min(limit, LONGEST_RECORDING), latest=Segment(snapshot_of(m), []))
    observe(m, observers)


def recorder_of(m: Machine) -> Recorder | None:
    return None if m.observers is None else m.observers.recorder


def is_recorded(m: Machine) -> bool:
    return m.observers is not None and (m.observers.recorder is not None or m.observers.tap is not None)


def record_input(m: Machine, entry: dict[str, Json]) -> None:
    if m.observers is None or not is_recorded(m):
        return
    if is_held(m):
        entry["held"] = True
    if m.outbox is not None:
        entry["nested"] = True
    if m.observers.recorder is not None:
        _begin_input(m, m.observers.recorder)
    record_answer(m, entry)


def _begin_input(m: Machine, recorder: Recorder) -> None:
    recorder.interrupted = m.outbox is not None
    is_full = recorder.overflowed or len(recorder.latest.entries) * 2 >= recorder.limit
    if is_full and not recorder.interrupted:
        recorder.earlier = None if recorder.overflowed else recorder.latest
        recorder.latest = Segment(snapshot_of(m), [])
        recorder.overflowed = False


def record_answer(m: Machine, entry: dict[str, Json]) -> None:
    """The host answered a query, gave a game variable's value, or is about to be offered a cue."""
    tap = tap_of(m)
    if tap is not None:
        tap.on_entry(m, entry)
    recorder = recorder_of(m)
    if recorder is None:
        return
    if recorder.interrupted and m.outbox is None:
        # The game may have changed its variables after the input that it gave from inside a command.
        entry["resumed"] = True
        recorder.interrupted = False
    if len(recorder.latest.entries) < recorder.limit:
        recorder.latest.entries.append(entry)
    else:
        recorder.overflowed = True


def recording_of(m: Machine) -> Json:
    """One input that alone overflowed the limit cannot be replayed, so then only the present is given."""
    recorder = recorder_of(m)
    if recorder is None:
        refuse("order", "call record() first")
        return None
    whole_run = Segment(recorder.latest.snapshot, recorder.latest.entries.copy())
    if recorder.overflowed:
        whole_run = Segment(snapshot_of(m), [])
    elif recorder.earlier is not None:
        whole_run = Segment(recorder.earlier.snapshot, recorder.earlier.entries + recorder.latest.entries)
    return {"recording": RECORDING_FORMAT, "snapshot": whole_run.snapshot, "entries": whole_run.entries}
