"""Checks a snapshot of any released format, and reads it into records."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from model.engine.core.clock import END_OF_TIME, LONGEST_WAIT
from model.engine.core.dice import DICE
from model.engine.core.failures import refuse
from model.engine.core.json_reading import (
    JsonPart,
    part_named,
    parts_by_key,
    parts_in_order,
    read_bool,
    read_int,
    read_int_map,
    read_map,
    read_text,
    read_text_map,
    read_texts,
    read_value,
    read_value_map,
)
from model.engine.core.machine import Pause
from model.engine.core.saving import SNAPSHOT_FORMAT
from model.engine.core.scene_saves import SavedTask, ScenePosition
from model.engine.core.values import LARGEST, as_int
from model.engine.primitives import describe, map_in, text_in

if TYPE_CHECKING:
    from model.engine.core.tables import Tables
    from model.engine.primitives import Json, Value


@dataclass(eq=False, slots=True)
class SavedEntry:
    """A timer or a cue."""

    kind: str
    """transition, cooldown, event, command, line or direction."""
    id: str
    name: str = ""
    left: int = 0
    in_seconds: bool = False
    fields: dict[str, Value] = field(default_factory=dict)
    values: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class SavedChoice:
    stamp: str
    offered: bool
    values: dict[str, str]


@dataclass(eq=False, slots=True)
class Snapshot:
    """docs/json.md describes each part."""

    format: int
    shape: str
    clock: int
    chance: int
    states: list[list[str]]
    variables: dict[str, Value]
    visits: dict[str, int]
    elapsed: dict[str, int]
    used: dict[str, int]
    rolls: dict[str, int]
    spent: list[str]
    history: dict[str, list[list[str]]] = field(default_factory=dict)
    pauses: dict[str, Pause] = field(default_factory=dict)
    timers: list[SavedEntry] = field(default_factory=list)
    cues: list[SavedEntry] = field(default_factory=list)
    choices: dict[str, SavedChoice] = field(default_factory=dict)
    scenes: dict[str, ScenePosition] = field(default_factory=dict)
    constants: dict[str, str] = field(default_factory=dict)
    assigned: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    tried: dict[str, str] = field(default_factory=dict)
    stale: bool = False
    time: int | None = None
    lead: float = 0.0
    elapsed_time: dict[str, int] = field(default_factory=dict)
    shut_down: bool = False
    options: dict[str, str] = field(default_factory=dict)
    variant: str = ""


def read_snapshot(tables: Tables, given: Json) -> Snapshot | None:
    """Refuses one that is damaged, too new, or another chart's."""
    top = map_in(given)
    version = None if top is None else as_int(top.get("format"))
    if top is None or version is None or "chart" not in top:
        refuse("snapshot", "this is not a snapshot")
        return None
    if version > SNAPSHOT_FORMAT:
        refuse("snapshot", f"the snapshot has format {version}, which is newer than this export")
        return None
    key = text_in(top["chart"])
    if key != tables.key:
        other = describe(top["chart"]) if key is None else key
        refuse("snapshot", f"the snapshot is of the chart {other}, not {tables.key}")
        return None
    document = JsonPart(given, "", [])
    saved = _read_parts(document, version)
    if document.damaged:
        refuse("snapshot", f"the snapshot is damaged: {document.damaged[0]} is missing or wrong")
        return None
    names_states = len(saved.states) > 0 or saved.shut_down
    for path in saved.states:
        names_states = names_states and len(path) > 0
    if not names_states:
        refuse("snapshot", "the snapshot is damaged: it names no state")
        return None
    return saved


def _read_parts(document: JsonPart, version: int) -> Snapshot:
    saved = Snapshot(
        format=version,
        shape=read_text(part_named(document, "shape")),
        clock=read_int(part_named(document, "clock"), 0, LARGEST),
        chance=read_int(part_named(document, "chance"), 1, DICE),
        states=_read_paths(part_named(document, "states")),
        variables=read_value_map(part_named(document, "variables")),
        visits=read_int_map(part_named(document, "visits"), 0, LARGEST),
        elapsed=read_int_map(part_named(document, "elapsed"), 0, LARGEST),
        used=read_int_map(part_named(document, "used"), 1, 2),
        rolls=read_int_map(part_named(document, "rolls"), 1, DICE),
        spent=read_texts(part_named(document, "spent")),
    )
    history = parts_by_key(part_named(document, "history"))
    for id in sorted(history):
        saved.history[id] = _read_paths(history[id])
    for part in parts_in_order(part_named(document, "timers")):
        timer = _read_entry(part, ["transition", "event", "cooldown"])
        timer.in_seconds = "in_seconds" in read_map(part) and read_bool(part_named(part, "in_seconds"))
        longest = LONGEST_WAIT if timer.in_seconds else LARGEST
        timer.left = read_int(part_named(part, "left"), -longest, longest)
        saved.timers.append(timer)
    for part in parts_in_order(part_named(document, "cues")):
        saved.cues.append(_read_entry(part, ["line", "command", "event", "direction"]))
    for part in parts_in_order(part_named(document, "choices")):
        saved.choices[read_text(part_named(part, "id"))] = SavedChoice(
            read_text(part_named(part, "stamp")),
            read_bool(part_named(part, "offered")),
            read_text_map(part_named(part, "values")),
        )
    if "variant" in read_map(document):
        saved.variant = read_text(part_named(document, "variant"))
    if "shut_down" in read_map(document):
        saved.shut_down = read_bool(part_named(document, "shut_down"))
    if "seconds" in read_map(document):
        seconds = part_named(document, "seconds")
        saved.time = read_int(part_named(seconds, "clock"), 0, END_OF_TIME + 1000000)
        saved.lead = read_int(part_named(seconds, "lead"), -1000000, 1000000000000) / 1000000.0
        saved.elapsed_time = read_int_map(part_named(seconds, "elapsed"), 0, LARGEST)
    if "pauses" in read_map(document):
        pauses = parts_by_key(part_named(document, "pauses"))
        for id in sorted(pauses):
            ticks = read_int_map(part_named(pauses[id], "ticks"), 0, LARGEST)
            saved.pauses[id] = Pause(ticks, read_int_map(part_named(pauses[id], "microseconds"), 0, LARGEST))
    if "scenes" in read_map(document):
        scenes = parts_by_key(part_named(document, "scenes"))
        for id in sorted(scenes):
            saved.scenes[id] = _read_position(scenes[id])
    if "options" in read_map(document):
        saved.options = read_text_map(part_named(document, "options"))
    if version > 1:
        saved.constants = read_text_map(part_named(document, "constants"))
        saved.assigned = read_texts(part_named(document, "assigned"))
        saved.done = read_texts(part_named(document, "done"))
        saved.tried = read_text_map(part_named(document, "tried"))
        saved.stale = read_bool(part_named(document, "stale"))
    else:
        # The game may have set any of them.
        saved.assigned = sorted(saved.variables)
    return saved


def _read_position(part: JsonPart) -> ScenePosition:
    position = ScenePosition(
        read_text(part_named(part, "beat")),
        read_bool(part_named(part, "played")),
        read_text_map(part_named(part, "values")),
        read_text(part_named(part, "after")),
        read_texts(part_named(part, "fallbacks")),
        read_text(part_named(part, "section")),
        read_texts(part_named(part, "calls")),
    )
    if "task" in read_map(part):
        task = part_named(part, "task")
        arguments: list[Json] = []
        for each in parts_in_order(part_named(task, "arguments")):
            arguments.append(read_value(each))
        position.task = SavedTask(read_text(part_named(task, "stamp")), arguments)
    return position


def _read_paths(part: JsonPart) -> list[list[str]]:
    paths: list[list[str]] = []
    for each in parts_in_order(part):
        paths.append(read_texts(each))
    return paths


def _read_entry(part: JsonPart, kinds: list[str]) -> SavedEntry:
    """Its kind is the first of `kinds` that it has as a key."""
    kind = kinds[0]
    for each in kinds[::-1]:
        if each in read_map(part):
            kind = each
    entry = SavedEntry(kind=kind, id=read_text(part_named(part, kind)))
    if kind == "event":
        entry.name = read_text(part_named(part, "name"))
    if kind == "event" or kind == "command":
        entry.fields = read_value_map(part_named(part, "fields"))
    if kind == "line":
        entry.values = read_text_map(part_named(part, "values"))
    return entry
