"""Options and sets as tools hold them: the engine's texts, marked so that they are shown without quotes."""

from typing import Any

from model.chart import Value, ValueType
from model.chart.value_types import enum_name, is_set
from model.engine.core.enums import members_of


class OptionName(str):
    """`friend`."""

    __slots__ = ()


class OptionSet(str):
    """`rose, tea`, which is written `[rose, tea]`."""

    __slots__ = ()


def marked(value: Any, kind: ValueType) -> Any:
    """Takes a value as the engine holds it, or as the game is given it."""
    value = from_game_form(value)
    if not (isinstance(value, str) and enum_name(kind)):
        return value
    return OptionSet(value) if is_set(kind) else OptionName(value)


def from_game_form(value: Any) -> Any:
    """The game is given a set as a list of names. Lua's empty list reads as an empty map."""
    return OptionSet(", ".join(map(str, value))) if isinstance(value, list | dict) else value


def game_form(value: Any, kind: ValueType) -> Any:
    return members_of(value) if is_set(kind) and isinstance(value, str) else value


def options_text(value: Value) -> str | None:
    """As a script would write it. None for any other value."""
    if isinstance(value, OptionSet):
        return f"[{value}]"
    return str(value) if isinstance(value, OptionName) else None
