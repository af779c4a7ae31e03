"""Options and sets of them, and their conversions on the way from and to the game.

An option is held as its name. A set is held as one text, "rose, tea", in the enum's order, so that equal sets
are equal texts. The game sees a set as a list of names.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.values import ZEROS, as_type, converted, show, wrong_type
from model.engine.primitives import describe, list_in, split, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import EnumRow, Tables
    from model.engine.core.values import ValueType
    from model.engine.primitives import Json, Value

_MOST_OPTIONS_LISTED: int = 12


def members_of(held: str) -> list[str]:
    """The names in a set. An option counts as a set of one."""
    if held == "":
        return []
    return split(held, ", ")


def _set_of_names(row: EnumRow, names: list[str]) -> str:
    ordered: list[str] = []
    for name in row.names:
        if name in names:
            ordered.append(name)
    return ", ".join(ordered)


def has_option(option: str, held: str) -> bool:
    return option in members_of(held)


def count_options(held: str) -> int:
    return len(members_of(held))


def set_union(m: Machine, kind: ValueType, first: str, second: str) -> str:
    return _set_of_names(m.tables.enums[kind], members_of(first) + members_of(second))


def set_difference(first: str, second: str) -> str:
    removed = members_of(second)
    kept: list[str] = []
    for name in members_of(first):
        if name not in removed:
            kept.append(name)
    return ", ".join(kept)


def option_list(held: str) -> list[Json]:
    """A set as the game sees it."""
    names: list[Json] = []
    for name in members_of(held):
        names.append(name)
    return names


def for_game(tables: Tables, value: Value, kind: ValueType) -> Json:
    row = tables.enums.get(kind)
    if row is not None and row.is_set:
        return option_list(show(value))
    return value


def _option_named(row: EnumRow, given: Json) -> str | None:
    """Gives the enum's own text, and never the game's object, which may be of a subclass."""
    text = text_in(given)
    for name in row.names:
        if name == text:
            return name
    return None


def _given_members(given: Json) -> list[Json] | None:
    text = text_in(given)
    if text is None:
        return list_in(given)
    return option_list(text)


def as_options(row: EnumRow, given: Json) -> str | None:
    """An option's name, or for a set a list of names, as it is held. None if a name is not an option's."""
    if not row.is_set:
        return _option_named(row, given)
    members = _given_members(given)
    if members is None:
        return None
    names: list[str] = []
    for member in members:
        name = _option_named(row, member)
        if name is None:
            return None
        names.append(name)
    return _set_of_names(row, names)


def wrong_options(row: EnumRow, given: Json) -> str:
    """Why `as_options` gave nothing."""
    wrong = given
    if row.is_set:
        members = _given_members(given)
        if members is None:
            return f"{describe(given)} is not a list of options of {row.name}"
        for member in members[::-1]:
            if _option_named(row, member) is None:
                wrong = member
    listed = ", ".join(row.names[: min(len(row.names), _MOST_OPTIONS_LISTED)])
    more = ", ..." if len(row.names) > _MOST_OPTIONS_LISTED else ""
    return f"{describe(wrong)} is not an option of {row.name} ({listed}{more})"


def as_declared(tables: Tables, given: Json, kind: ValueType) -> Value | None:
    """As `as_type`, for any of a chart's types."""
    row = tables.enums.get(kind)
    if row is None:
        return as_type(given, kind)
    return as_options(row, given)


def wrong_value(tables: Tables, given: Json, kind: ValueType) -> str:
    """Why `as_declared` gave nothing."""
    row = tables.enums.get(kind)
    if row is None:
        return wrong_type(given, kind)
    return wrong_options(row, given)


def zero_of(tables: Tables, kind: ValueType) -> Value:
    """For an enum, its first option, and for a set, the empty one."""
    row = tables.enums.get(kind)
    if row is None:
        return ZEROS[kind]
    return "" if row.is_set else row.names[0]


def _present_name(row: EnumRow, earlier_names: dict[str, str], name: str) -> str | None:
    """The option that had this name, or failing that, the one that has it."""
    for index in range(len(row.ids)):
        if earlier_names.get(row.ids[index], "") == name:
            return row.names[index]
    return _option_named(row, name)


def restored_value(
    tables: Tables, earlier_names: dict[str, str], value: Value | None, kind: ValueType
) -> Value | None:
    """A saved value as the type that it has now, or None if it has no meaning there.

    `earlier_names` are those that the options had then, by id. A set loses the options that are gone.
    """
    row = tables.enums.get(kind)
    if row is None:
        return converted(value, kind)
    text = text_in(value)
    if text is None:
        return None
    names: list[str] = []
    for member in members_of(text):
        name = _present_name(row, earlier_names, member)
        if name is not None:
            names.append(name)
    if row.is_set:
        return _set_of_names(row, names)
    return names[0] if len(names) == 1 and count_options(text) == 1 else None
