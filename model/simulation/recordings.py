"""Turns a game's recording, or a snapshot, into a playthrough."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, ValidationError

from model import limits
from model.chart import Text, Value
from model.refusal import Refusal
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import (
    Answer,
    Choose,
    Dice,
    Input,
    Meanwhile,
    Playthrough,
    Refresh,
    Send,
    SetVariable,
    Start,
    Tick,
)
from model.storage.files import read_bytes
from model.storage.formats import require_readable
from model.storage.json_data import parse_json
from model.storage.validation import too_wide

FORMAT = 1
_MOST_WEIGHED = 12
_EMPTIES = (("rolls", list), ("args", list), ("fields", dict))
_NOT_A_VALUE = "should be true, false, a number within 2^53 or a text"
_EXACT = Field(ge=-limits.NUMBER, le=limits.NUMBER)
_Value = StrictBool | Annotated[StrictInt, _EXACT] | Annotated[StrictFloat, _EXACT] | Text


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    send: str | None = None
    name: Text = ""
    fields: dict[Text, _Value] = Field(default_factory=dict)
    tick: Annotated[int, Field(ge=0, le=limits.TICKS)] | None = None
    choose: str | None = None
    refresh: bool = False
    set: str | None = None
    rolls: list[Annotated[float, Field(ge=0, le=1)]] | None = None
    repeat: bool = False
    nested: bool = False
    resumed: bool = False
    """The step that was interrupted by the nested inputs carries on from here."""
    query: str | None = None
    args: tuple[_Value, ...] = ()
    game: str | None = None
    value: _Value = False
    cue: str | None = None

    @property
    def input(self) -> Input | None:
        if self.send is not None:
            return Send(self.send, tuple(self.fields.items()), self.name)
        if self.tick is not None:
            return Tick(self.tick)
        if self.choose is not None:
            return Choose(self.choose)
        if self.set is not None:
            return SetVariable(self.set, self.value)
        if self.rolls is not None:
            return Dice(tuple(self.rolls), self.repeat)
        return Refresh() if self.refresh else None


class Recording(NamedTuple):
    path: Path
    chart: str
    """The key of the chart that it was made with."""
    snapshot: dict[str, Any]
    entries: list[_Entry]


def read_recording(path: Path) -> Recording:
    """A snapshot is read as a recording in which nothing happens."""
    content = parse_json(read_bytes(path), path, "recording or snapshot")
    whole = content if isinstance(content, dict) and "recording" in content else {"snapshot": content}
    snapshot, version, entries = (
        whole.get("snapshot"),
        whole.get("recording", FORMAT),
        whole.get("entries") or [],
    )
    if type(version) is int:
        require_readable(version, FORMAT, path)
    if not isinstance(snapshot, dict) or not isinstance(snapshot.get("chart"), str):
        raise Refusal("is neither a recording nor a snapshot; save npc.recording() as JSON", path)
    if version != FORMAT:
        raise Refusal(f'is damaged: its "recording" should be the format number {FORMAT}', path)
    if fault := too_wide(snapshot):
        raise Refusal(fault[1], path, fault[0])
    if not isinstance(entries, list):
        raise Refusal('its "entries" are not a list', path)
    if len(entries) > limits.RECORDING_ENTRIES:
        raise Refusal(f"has more entries than the limit of {limits.RECORDING_ENTRIES:,}", path)
    return Recording(
        path, snapshot["chart"], snapshot, [_entry(path, *each) for each in enumerate(entries, 1)]
    )


def _entry(path: Path, number: int, content: Any) -> _Entry:
    if isinstance(content, dict):
        if fault := too_wide(content):
            raise Refusal(fault[1], path, f"entry {number}")
        # Lua cannot tell an empty list from an empty object.
        for key, empty in _EMPTIES:
            if key in content and not content[key]:
                content[key] = empty()
    try:
        return _Entry.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        # Of a value, pydantic would report only that it is not the first of its possible types.
        wrong = _NOT_A_VALUE if first["type"] == "bool_type" and "bool" in first["loc"][1:] else first["msg"]
        cause = f"is damaged ({' '.join(map(str, first['loc'][:1]))[:40]}: {wrong})"
        raise Refusal(cause, path, f"entry {number}") from error


def playthrough_of(recording: Recording, playable: Playable) -> Playthrough:
    """The game's answers become inputs, wherever they differ from what the simulator would have had."""
    if recording.chart != playable.program.key:
        raise Refusal(f"is of the chart {recording.chart[:80]}; open that chart first", recording.path)
    start = Start(snapshot=recording.snapshot)
    player, inputs = Player(playable, start), list[Input]()
    if player.opening.problem:
        raise Refusal(player.opening.problem, recording.path)
    for input, entries in _turns(recording.entries):
        turn = _pruned(player, input, _surrounded(player, input, entries))
        for each in turn:
            player.give(each)
        inputs += turn
    return Playthrough(tuple(inputs), start, recording.path.stem)


def _turns(entries: list[_Entry]) -> Iterator[tuple[Input, list[_Entry]]]:
    starts = [place for place, each in enumerate(entries) if each.input and not each.nested]
    for first, end in zip(starts, [*starts[1:], len(entries)], strict=False):
        if input := entries[first].input:
            yield input, entries[first + 1 : end]


def _surrounded(player: Player, input: Input, entries: list[_Entry]) -> list[Input]:
    """One input, after what the game had ready for it and did during it."""
    before, during, after = list[Input](), list[Input](), list[Input]()
    defaults = {key: each.default for key, each in player.playable.program.queries.items()}
    answers, read = dict[tuple[str, tuple[Value, ...]], Value](), set[str]()
    calls = last_cue = 0
    # The game can change a variable only when it has control. This is the last place where it had.
    changes, place = before, 0

    def timed(input: Input) -> Input:
        return Meanwhile(last_cue, input) if last_cue else input

    for entry in entries:
        if entry.resumed and last_cue:
            changes, place, read = during, len(during), set()
        if entry.cue is not None:
            last_cue = calls = calls + 1
            changes, place, read = during, len(during), set()
        elif entry.query is not None:
            calls, key = calls + 1, (entry.query, entry.args)
            if key in answers and answers[key] != entry.value:
                during.append(Meanwhile(calls, Answer(*key, entry.value)))
            elif key not in answers and player.answers.get(key, defaults.get(entry.query)) != entry.value:
                before.append(Answer(*key, entry.value))
            answers[key] = entry.value
        elif entry.game is not None and entry.game not in read:
            read.add(entry.game)
            changes.insert(place, timed(SetVariable(entry.game, entry.value)))
            place += 1
        elif nested := entry.input:
            changes = during if last_cue else after
            place, read = len(changes), set()
            changes.append(timed(nested))
    return [*before, *during, input, *after]


def _pruned(player: Player, input: Input, turn: list[Input]) -> list[Input]:
    """Less the settings that only repeat what the chart itself did to a game variable."""
    settings = [each for each in turn if _sets_variable(each) and each is not input]
    whole = _result(player, turn) if settings else None
    for group in [settings, *([each] for each in settings[:_MOST_WEIGHED])] if settings else ():
        dropped = set(map(id, group))
        without = [each for each in turn if id(each) not in dropped]
        if len(without) < len(turn) and _result(player, without) == whole:
            turn = without
    return turn


def _sets_variable(input: Input) -> bool:
    return isinstance(input.input if isinstance(input, Meanwhile) else input, SetVariable)


def _result(player: Player, inputs: list[Input]) -> tuple[object, ...]:
    with player.at(player.moment):
        steps = list(map(player.give, inputs))
        cues = [repr(cue) for step in steps for cue in step.cues]
        return player.moment, cues, [arrow for step in steps for arrow in step.arrows]
