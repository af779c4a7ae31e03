"""Turns the `tape` messages of a linked game into a recording's entries."""

from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from model import limits
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.readings import for_a_world
from model.engine.errors import SnapshotError
from model.engine.tape_playback import OutOfStep, TapedInput, TapePlayer
from model.errors import InputError
from model.simulation.playable import PlayableChart
from model.simulation.recording_file import RecordingEntry, read_entry

_SOURCE = Path("the game's tape")
_Tick = Annotated[int, Field(ge=0, le=limits.NUMBER)]


class TapePiece(NamedTuple):
    snapshot: dict[str, Any] | None
    """If there is one, a new recording begins at it, and the earlier entries do not lead to it."""
    entries: list[RecordingEntry]


class _Message(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)

    inputs: list[float | dict[str, Any]]
    answers: dict[str, list[Any]]
    clock: tuple[_Tick, float]
    snapshot: dict[str, Any] | None = None
    hosted: bool = False
    first: bool = False


class TapeReader:
    """Reads one character's pieces, in order. Ten minutes of a busy one take about a second."""

    def __init__(self, playable: PlayableChart) -> None:
        # As the game has it: a `log` may ask a query that the game was never asked.
        self._tables = LoadedProgram(for_a_world(playable.program)).tables
        self._player: TapePlayer | None = None

    @property
    def is_lost(self) -> bool:
        """Whether the chart did not do what the game's did. Nothing is given until the next snapshot."""
        return self._player is None

    def read(self, message: dict[str, Any]) -> TapePiece:
        """Raises `InputError` if the message is damaged."""
        piece = _validated(message)
        start = None
        if piece.snapshot is not None:
            if piece.first or self._player is None or not self._player.agrees_with(piece.snapshot):
                start = piece.snapshot
            try:
                self._player = TapePlayer(self._tables, piece.snapshot, piece.hosted)
            except SnapshotError as error:
                raise InputError(str(error), _SOURCE) from error
        inputs = _inputs_of(piece.inputs)
        entries = []
        try:
            if self._player:
                entries = self._player.play(inputs, piece.answers, *piece.clock)
        except OutOfStep:
            self._player = None
        return TapePiece(start, [read_entry(_SOURCE, *each) for each in enumerate(entries, 1)])


def _validated(message: dict[str, Any]) -> _Message:
    # Lua cannot tell an empty list from an empty object.
    given = message | {"inputs": message.get("inputs") or [], "answers": message.get("answers") or {}}
    try:
        return _Message.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"is damaged ({first['loc'][0]}: {first['msg']})", _SOURCE) from error


def _inputs_of(items: list[float | dict[str, Any]]) -> list[TapedInput]:
    inputs = []
    for number, start in enumerate(range(0, len(items), 3), 1):
        match items[start : start + 3]:
            case [float(tick), float(lead), dict(entry)]:
                pass
            case [float(tick), float(lead), float(amount)]:
                entry = {"tick": int(-amount)} if amount < 0 else {"advance": amount}
            case _:
                raise InputError("is damaged (an input is not two numbers and an entry)", _SOURCE)
        if entry != {"fault": True}:
            read_entry(_SOURCE, number, dict(entry))
        inputs.append(TapedInput(int(tick), lead, entry))
    return inputs
