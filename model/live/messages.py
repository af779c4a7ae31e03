"""The messages that a game sends, checked before anything reads them."""

from functools import cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    TypeAdapter,
    ValidationError,
)

from model import limits
from model.chart.titles import one_line
from model.errors import InputError
from model.storage.json_data import parse_json

# Lua cannot tell an empty list from an empty object.
_A_LIST = BeforeValidator(lambda given: [] if given == {} else given)
_A_MAP = BeforeValidator(lambda given: {} if given == [] else given)
_Key = Annotated[str, Field(max_length=2000)]
_Name = Annotated[str, AfterValidator(lambda text: one_line(text, 120))]
_Sentence = Annotated[str, AfterValidator(lambda text: one_line(text, 500))]
_Count = Annotated[int, Field(ge=0, le=limits.NUMBER)]
_Nonce = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Hello(_Message):
    type: Literal["hello"]
    link: _Count
    nonce: _Nonce


class Proof(_Message):
    type: Literal["proof"]
    proof: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    game: _Name
    engine: _Name


class Bye(_Message):
    type: Literal["bye"]
    reason: _Sentence


class LiveCharacter(_Message):
    id: Annotated[int, Field(ge=1, le=limits.NUMBER)]
    name: _Name
    chart: _Key
    fingerprint: _Key
    variant: _Key = ""
    states: Annotated[tuple[_Key, ...], FailFast(), Field(max_length=limits.STATES), _A_LIST]


class CastUpdate(_Message):
    type: Literal["cast"]
    characters: Annotated[tuple[LiveCharacter, ...], FailFast(), _A_LIST] = ()
    gone: Annotated[tuple[_Count, ...], FailFast(), _A_LIST] = ()


class TapeMessage(_Message):
    """Only its envelope. `TapeReader` checks the rest."""

    model_config = ConfigDict(extra="allow")

    type: Literal["tape"]
    id: _Count
    fingerprint: _Key
    behind: _Count = 0
    first: bool = False

    @property
    def content(self) -> dict[str, Any]:
        return dict(self)

    @property
    def has_snapshot(self) -> bool:
        return bool(self.model_extra and self.model_extra.get("snapshot"))


class Paused(_Message):
    type: Literal["paused"]
    id: _Count
    element: _Key
    clock: _Count


class Resumed(_Message):
    type: Literal["resumed"]


class GameFault(_Message):
    type: Literal["fault"]
    id: _Count
    chart: _Key
    element: _Key
    state: _Key = ""
    expression: _Sentence
    reason: _Sentence


class Reloaded(_Message):
    type: Literal["reloaded"]
    chart: _Key
    fingerprint: _Key
    problem: _Sentence


class Usage(_Message):
    type: Literal["usage"]
    chart: _Key
    counts: Annotated[dict[_Key, _Count], Field(fail_fast=True), _A_MAP]


class Refused(_Message):
    type: Literal["refused"]
    request: _Name
    reason: _Sentence


Report = CastUpdate | TapeMessage | Paused | Resumed | GameFault | Reloaded | Usage | Refused
"""What a game may send once it has attached."""
Message = Hello | Proof | Bye | Report


@cache
def _adapter() -> TypeAdapter[Message]:
    return TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(data: bytes) -> Message:
    """Raises `InputError`."""
    try:
        return _adapter().validate_python(parse_json(data, None, "message"))
    except InputError as error:
        raise InputError("it sent a message that is not JSON") from error
    except ValidationError as error:
        place = error.errors()[0]["loc"]
        if len(place) < 2:
            raise InputError("it sent a message of an unknown type") from error
        raise InputError(f"it sent a {place[0]} message with a wrong {place[1]}") from error
