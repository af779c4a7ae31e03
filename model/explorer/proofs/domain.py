"""The abstract domain: each value stands for a set of real ones. A truth value is an interval in 0 to 1."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from model.chart import Enum, Value, ValueType
from model.chart.value_types import enum_name, is_set
from model.compiler.codegen.bounds import ANY_NUMBER, Bounds
from model.engine.inspection import members_of
from model.explorer.influence import Source


class Texts(NamedTuple):
    """A text, or an enum's option."""

    possible: frozenset[str] | None
    """None for any text."""


class Members(NamedTuple):
    """A set of options."""

    certain: frozenset[str]
    possible: frozenset[str]


Abstract = Bounds | Texts | Members
Store = dict[Source, Abstract]
"""What is known of each source. One that is missing may be anything."""
FALSE, TRUE, EITHER = Bounds(0, 0), Bounds(1, 1), Bounds(0, 1)


def exactly(value: Value, kind: ValueType) -> Abstract:
    if not isinstance(value, str):
        return Bounds(value + 0, value + 0)
    if is_set(kind):
        return Members(names := frozenset(members_of(value)), names)
    return Texts(frozenset([value]))


def anything(kind: ValueType, enums: Mapping[str, Enum]) -> Abstract:
    if name := enum_name(kind):
        options = frozenset(each.name for each in enums[name].options)
        return Members(frozenset(), options) if is_set(kind) else Texts(options)
    return EITHER if kind == "bool" else Texts(None) if kind == "text" else ANY_NUMBER


def is_exact(value: Abstract) -> bool:
    if isinstance(value, Texts):
        return value.possible is not None and len(value.possible) == 1
    return value[0] == value[1]


def as_members(value: Abstract) -> Members:
    """An option counts as a set of one."""
    if isinstance(value, Members):
        return value
    assert isinstance(value, Texts) and value.possible is not None
    return Members(value.possible if is_exact(value) else frozenset(), value.possible)


def join(one: Abstract, other: Abstract) -> Abstract:
    """The least value that covers both."""
    if isinstance(one, Bounds) and isinstance(other, Bounds):
        return Bounds(min(one.low, other.low), max(one.high, other.high))
    if isinstance(one, Texts) and isinstance(other, Texts):
        return Texts(
            None if one.possible is None or other.possible is None else one.possible | other.possible
        )
    one, other = as_members(one), as_members(other)
    return Members(one.certain & other.certain, one.possible | other.possible)


def meet(one: Abstract, other: Abstract) -> Abstract | None:
    """What both cover, or None if that is nothing."""
    if isinstance(one, Bounds) and isinstance(other, Bounds):
        if other.low <= one.low and one.high <= other.high:
            return one
        low, high = max(one.low, other.low), min(one.high, other.high)
        return Bounds(low, high) if low <= high else None
    if isinstance(one, Texts) and isinstance(other, Texts):
        if one.possible is None or other.possible is None:
            return other if one.possible is None else one
        return Texts(common) if (common := one.possible & other.possible) else None
    one, other = as_members(one), as_members(other)
    certain, possible = one.certain | other.certain, one.possible & other.possible
    return Members(certain, possible) if certain <= possible else None


def join_stores(one: Store, other: Store) -> Store:
    return {
        key: value if value == (rival := other[key]) else join(value, rival)
        for key, value in one.items()
        if key in other
    }


def widen(old: Store, grown: Store, thresholds: Mapping[Source, Sequence[float]]) -> Store:
    """Moves each end of an interval that has grown out to the next threshold, so that growth soon stops."""
    widened = dict(grown)
    for key, value in grown.items():
        if isinstance(value, Bounds) and isinstance(before := old[key], Bounds) and value != before:
            stops = thresholds.get(key, ANY_NUMBER)
            low = stops[max(bisect_right(stops, value.low) - 1, 0)] if value.low < before.low else value.low
            above = min(bisect_left(stops, value.high), len(stops) - 1)
            high = stops[above] if value.high > before.high else value.high
            widened[key] = Bounds(min(low, value.low), max(high, value.high))
    return widened
