"""The four types of value, and their limits, which are the same in every language."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.primitives import (
    describe,
    is_bool,
    is_longer,
    is_text,
    is_true,
    number_in,
    parse_number,
    show_number,
    text_in,
)

if TYPE_CHECKING:
    from model.engine.primitives import Json, Value

ValueType = str
# "bool", "int", "float" or "text". The functions in `enums` also take "Mood" and "set of Mood".

LARGEST: int = 9007199254740992
LONGEST: int = 65536
TOO_LARGE: str = "the number is past 2^53"
TOO_LONG: str = "the text is past 64 KiB"
ZEROS: dict[str, Value] = {"bool": False, "int": 0, "float": 0.0, "text": ""}
TYPE_NAMES: dict[str, str] = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "text": "a text",
}


def as_float(given: Json) -> float | None:
    number = number_in(given)
    if number is not None and -LARGEST <= number <= LARGEST:
        return number + 0.0
    return None


def as_int(given: Json) -> int | None:
    number = as_float(given)
    if number is not None and number == floor(number):
        return floor(number)
    return None


def as_text(given: Json) -> str | None:
    text = text_in(given)
    if text is None or is_longer(text, LONGEST):
        return None
    return text


def as_type(given: Json, kind: ValueType) -> Value | None:
    """A value from outside as one of ours, or None if it is not of that type."""
    if kind == "int":
        return as_int(given)
    if kind == "float":
        return as_float(given)
    if kind == "text":
        return as_text(given)
    number = as_int(given)
    if number == 0 or number == 1:
        return number == 1
    return None


def converted(value: Value | None, kind: ValueType) -> Value | None:
    """A saved value as the type that its variable has now, or None if it has no meaning there."""
    if value is None:
        return None
    if kind == "text":
        return show(value)
    text = text_in(value)
    number = as_float(value)
    if text == "true" or text == "false":
        number = 1.0 if text == "true" else 0.0
    elif text is not None:
        number = as_float(parse_number(text))
    if number is None or kind == "float":
        return number
    if kind == "bool":
        return number != 0
    return round_off(number)


def wrong_type(given: Json, kind: ValueType) -> str:
    """Why `as_type` gave nothing."""
    number = number_in(given)
    if number is not None and abs(number) > LARGEST:
        return TOO_LARGE
    if kind == "text" and is_text(given):
        return TOO_LONG
    return f"{describe(given)} is not {TYPE_NAMES[kind]}"


def show(value: Json) -> str:
    """A value as the player reads it."""
    text = text_in(value)
    if text is not None:
        return text
    if is_bool(value):
        return "true" if is_true(value) else "false"
    number = number_in(value)
    return "" if number is None else show_number(number)


def round_off(number: float) -> int:
    """Halves go away from zero."""
    size = floor(abs(number))
    if abs(number) - size >= 0.5:
        size += 1
    return size if number >= 0 else -size
