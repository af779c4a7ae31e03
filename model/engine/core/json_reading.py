"""Reads JSON data of an expected shape. A wrong part gives a harmless value, and its place is noted."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.values import as_float, as_int, as_text, as_type
from model.engine.primitives import is_bool, is_true, list_in, map_in

if TYPE_CHECKING:
    from model.engine.primitives import Json, Value


@dataclass(eq=False, slots=True)
class JsonPart:
    value: Json
    place: str
    damaged: list[str]
    """The places found wrong so far, which all the parts of one document share."""


def part_named(part: JsonPart, key: str) -> JsonPart:
    return JsonPart(read_map(part).get(key), _place_of(part, key), part.damaged)


def _place_of(part: JsonPart, key: str) -> str:
    return key if part.place == "" else f"{part.place}/{key}"


def read_map(part: JsonPart) -> dict[str, Json]:
    found = map_in(part.value)
    if found is None:
        part.damaged.append(part.place)
        return {}
    return found


def parts_by_key(part: JsonPart) -> dict[str, JsonPart]:
    found = read_map(part)
    parts: dict[str, JsonPart] = {}
    for key in sorted(found):
        parts[key] = JsonPart(found[key], _place_of(part, key), part.damaged)
    return parts


def parts_in_order(part: JsonPart) -> list[JsonPart]:
    found = list_in(part.value)
    parts: list[JsonPart] = []
    if found is None:
        part.damaged.append(part.place)
        return parts
    for item in found:
        parts.append(JsonPart(item, part.place, part.damaged))
    return parts


def read_text(part: JsonPart) -> str:
    text = as_text(part.value)
    if text is None:
        part.damaged.append(part.place)
        return ""
    return text


def read_int(part: JsonPart, low: int, high: int) -> int:
    number = as_int(part.value)
    if number is None or number < low or number > high:
        part.damaged.append(part.place)
        return low
    return number


def read_bool(part: JsonPart) -> bool:
    truth = as_type(part.value, "bool")
    if truth is None:
        part.damaged.append(part.place)
    return is_true(truth)


def read_value(part: JsonPart) -> Value:
    """A set is saved as a list of names."""
    number = as_float(part.value)
    if is_bool(part.value):
        return is_true(part.value)
    if number is not None:
        return number
    if list_in(part.value) is not None:
        return ", ".join(read_texts(part))
    return read_text(part)


def read_texts(part: JsonPart) -> list[str]:
    texts: list[str] = []
    for each in parts_in_order(part):
        texts.append(read_text(each))
    return texts


def read_text_map(part: JsonPart) -> dict[str, str]:
    parts = parts_by_key(part)
    texts: dict[str, str] = {}
    for key in sorted(parts):
        texts[key] = read_text(parts[key])
    return texts


def read_int_map(part: JsonPart, low: int, high: int) -> dict[str, int]:
    parts = parts_by_key(part)
    numbers: dict[str, int] = {}
    for key in sorted(parts):
        numbers[key] = read_int(parts[key], low, high)
    return numbers


def read_value_map(part: JsonPart) -> dict[str, Value]:
    parts = parts_by_key(part)
    values: dict[str, Value] = {}
    for key in sorted(parts):
        values[key] = read_value(parts[key])
    return values
