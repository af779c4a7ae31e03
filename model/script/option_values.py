"""Options and sets as tools hold them: the engine's texts, marked so that they are shown without quotes."""

from collections.abc import Mapping
from typing import Any

from model.chart import Enum, Value, ValueType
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


def present_names(held: str, enum: Enum, earlier_names: Mapping[str, str]) -> str:
    """An option or a set by its names and order of today, given the names that ids had when it was written.

    A name that is no option's is left in, for whoever uses the value to report.
    """
    renamed = {earlier_names.get(each.id): each.name for each in enum.options}
    places = {each.name: place for place, each in enumerate(enum.options)}
    names = dict.fromkeys(renamed.get(name, name) for name in members_of(held))
    return ", ".join(sorted(names, key=lambda name: places.get(name, -1)))
