"""Reads the JSON that a game saved from `recording()` or `snapshot()`."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictFloat, StrictInt, ValidationError

from model import limits
from model.chart import Text
from model.errors import InputError
from model.script.option_values import from_game_form
from model.simulation.playthrough import (
    AdvanceTime,
    Choose,
    EndTask,
    ForceRolls,
    Input,
    NextLine,
    Refresh,
    Send,
    SetVariable,
    ShutDown,
    Tick,
)
from model.storage.files import read_bytes
from model.storage.formats import require_readable
from model.storage.json_data import parse_json
from model.storage.validation import too_wide

FORMAT = 2
_EMPTIES = (("rolls", list), ("args", list), ("fields", dict))
_NOT_A_VALUE = "should be true, false, a number within 2^53 or a text"
_EXACT = Field(ge=-limits.NUMBER, le=limits.NUMBER)
_Value = StrictBool | Annotated[StrictInt, _EXACT] | Annotated[StrictFloat, _EXACT] | Text


class RecordingEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    send: str | None = None
    name: Text = ""
    fields: dict[Text, _Value] = Field(default_factory=dict)
    tick: Annotated[int, Field(ge=0, le=limits.TICKS)] | None = None
    advance: Annotated[float, Field(ge=0, le=limits.SECONDS)] | None = None
    choose: str | None = None
    next: bool = False
    task: str | None = None
    number: Annotated[int, Field(ge=1)] = 1
    failed: bool = False
    shut_down: bool = False
    refresh: bool = False
    choices_only: bool = False
    set: str | None = None
    rolls: list[Annotated[float, Field(ge=0, le=1)]] | None = None
    repeat: bool = False
    held: bool = False
    """Whether a scene is waiting for the game to finish a command: at this input, or else from here on."""
    nested: bool = False
    resumed: bool = False
    """Marks where the step that the nested inputs interrupted resumes."""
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
        if self.advance is not None:
            return AdvanceTime(self.advance)
        if self.choose is not None:
            return Choose(self.choose)
        if self.next:
            return NextLine()
        if self.task is not None:
            result = self.value if "value" in self.model_fields_set else None
            return EndTask(self.task, self.number, self.failed, result)
        if self.shut_down:
            return ShutDown()
        if self.set is not None:
            return SetVariable(self.set, self.value)
        if self.rolls is not None:
            return ForceRolls(tuple(self.rolls), self.repeat)
        return Refresh(self.choices_only) if self.refresh else None


class Recording(NamedTuple):
    path: Path
    chart: str
    """The key of the chart that was recorded."""
    snapshot: dict[str, Any]
    entries: list[RecordingEntry]
    version: int


def read_recording(path: Path) -> Recording:
    """Reads a recording, or a snapshot as a recording with no entries. Raises `InputError`."""
    content = parse_json(read_bytes(path), path, "recording or snapshot")
    whole = content if isinstance(content, dict) and "recording" in content else {"snapshot": content}
    snapshot = whole.get("snapshot")
    version = whole.get("recording", FORMAT)
    entries = whole.get("entries") or []
    if type(version) is int:
        require_readable(version, FORMAT, path)
    if not isinstance(snapshot, dict) or not isinstance(snapshot.get("chart"), str):
        raise InputError("is neither a recording nor a snapshot; save npc.recording() as JSON", path)
    if version not in (1, FORMAT):
        raise InputError(f'is damaged: its "recording" should be the format number {FORMAT}', path)
    if fault := too_wide(snapshot):
        raise InputError(fault[1], path, fault[0])
    if not isinstance(entries, list):
        raise InputError('its "entries" are not a list', path)
    if len(entries) > limits.RECORDING_ENTRIES:
        raise InputError(f"has more entries than the limit of {limits.RECORDING_ENTRIES:,}", path)
    read = [read_entry(path, *each) for each in enumerate(entries, 1)]
    return Recording(path, snapshot["chart"], snapshot, read, version)


def read_entry(path: Path, number: int, content: Any) -> RecordingEntry:
    if isinstance(content, dict):
        if fault := too_wide(content):
            raise InputError(fault[1], path, f"entry {number}")
        # Lua cannot tell an empty list from an empty object.
        for key, empty in _EMPTIES:
            if key in content and not content[key]:
                content[key] = empty()
        if isinstance(content.get("args"), list):
            content["args"] = [from_game_form(each) for each in content["args"]]
    try:
        return RecordingEntry.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        # Of a value, pydantic would report only that it is not the first of its possible types.
        wrong = _NOT_A_VALUE if first["type"] == "bool_type" and "bool" in first["loc"][1:] else first["msg"]
        cause = f"is damaged ({' '.join(map(str, first['loc'][:1]))[:40]}: {wrong})"
        raise InputError(cause, path, f"entry {number}") from error
