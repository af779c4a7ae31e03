"""The types of values, as a chart writes them: `int`, an enum's name such as `Mood`, or `set of Mood`."""

from typing import Literal

BasicType = Literal["bool", "int", "float", "text"]
BASIC_TYPES: tuple[BasicType, ...] = ("bool", "int", "float", "text")
_SET = "set of "


def set_of(enum: str) -> str:
    return _SET + enum


def is_set(kind: str) -> bool:
    return kind.startswith(_SET)


def enum_name(kind: str) -> str:
    """The name of the enum whose options a type holds. Empty for any other type."""
    return "" if kind in BASIC_TYPES or kind == "unknown" else kind.removeprefix(_SET)


def stored_type(kind: str) -> str:
    """The engine keeps an option as its name, and a set as its names with commas, so both are texts."""
    return "text" if enum_name(kind) else kind
