"""Compares two versions of a chart. Edits share what they do not touch, so identity is tested first."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import compress, filterfalse
from operator import attrgetter, is_not
from typing import TYPE_CHECKING

from model.chart.ids import derived_id

if TYPE_CHECKING:
    from model.chart.elements import Chart, Element

Table = Mapping[str, object]

_recent: deque[tuple[Table, Table, frozenset[str]]] = deque(maxlen=8)
"""After an edit, every view asks about the same two tables."""
_WORTH_KEEPING = 200
_LOGIC = (
    "enums", "variables", "events", "queries", "commands", "outputs", "rules", "states", "transitions",
    "variants", "speakers",
)  # fmt: skip
_LOOKS = ("intended", "note", "colour")


def changed_keys(old: Table, new: Table) -> set[str]:
    """The ids added, removed or replaced. Order is not compared."""
    if old is new:
        return set()
    for before, after, known in tuple(_recent):
        if before is old and after is new:
            return set(known)
    changed = set(compress(new, map(is_not, map(old.get, new), new.values())))
    if len(old) + sum(key not in old for key in changed) != len(new):
        changed.update(filterfalse(new.__contains__, old))
    if len(new) >= _WORTH_KEEPING:
        _recent.appendleft((old, new, frozenset(changed)))
    return changed


def keeps_order(old: Table, new: Table) -> bool:
    """Whether the ids that both have come in the same order in each."""
    if old is new:
        return True
    was, now = list(old), list(new)
    if was[: len(now)] == now[: len(was)]:
        return True
    return list(filter(new.__contains__, was)) == list(filter(old.__contains__, now))


def keys_with_equal_fields(fields: Iterable[str], old: Table, new: Table, keys: Iterable[str]) -> set[str]:
    """The `keys` whose elements are in both tables and have equal values in these fields."""
    read = attrgetter(*fields)
    return {key for key in keys if key in old and key in new and read(old[key]) == read(new[key])}


def edited_ids(old: Chart, new: Chart) -> set[str]:
    """Those added, removed or changed. The versions may come from two files, so equal ones do not count."""
    tables = zip(old.tables(), new.tables(), strict=True)
    return {key for was, now in tables for key in changed_keys(was, now) if was.get(key) != now.get(key)}


def only_moved(old: Chart, new: Chart) -> bool:
    """Whether something differs, and only in the layout or the sticky notes. Quick."""
    changed = {field for field, value in new if value is not getattr(old, field)}
    return bool(changed) and changed <= {"boxes", "bends", "stickies"}


def links_differ(old: Chart, new: Chart) -> bool:
    """Whether any state links another chart than it did."""
    return any(_link(old, key) != _link(new, key) for key in changed_keys(old.states, new.states))


def _link(chart: Chart, state_id: str) -> str:
    return chart.states[state_id].link if state_id in chart.states else ""


def plays_the_same(old: Chart, new: Chart) -> bool:
    """True if only positions, notes, colours and marks of what is intended differ."""
    for name in _LOGIC:
        before, after = getattr(old, name), getattr(new, name)
        if list(before) != list(after):
            return False
        if any(_logic(before[key]) != _logic(after[key]) for key in changed_keys(before, after)):
            return False
    return (old.initial, old.tick, old.ticks_per_second) == (new.initial, new.tick, new.ticks_per_second)


def fingerprint_of(chart: Chart) -> str:
    """Changes when a chart with its links filled in plays or reads differently."""
    looks = dict.fromkeys(_LOOKS, True)
    lines = {slot: {"__all__": {"note"}} for slot in ("enter", "during", "exit", "scene", "actions")}
    elements = (each for name in _LOGIC for each in getattr(chart, name).values())
    logic = (each.model_dump_json(exclude=looks | lines, exclude_defaults=True) for each in elements)
    return derived_id(*chart.initial, str(chart.ticks_per_second), *logic)


def _logic(element: Element) -> list[object]:
    return [value for field, value in element if field not in _LOOKS]


def is_same(one: Chart, other: Chart) -> bool:
    """Equal dicts may differ in order, which here is priority."""
    return one is other or (one == other and all(map(keeps_order, one.tables(), other.tables())))
