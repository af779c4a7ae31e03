"""Three-way merges of ordered things: a script's lines, an event's fields, the order of siblings."""

from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

from model.chart import Parameter

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


def pick(base: T, first: T, second: T) -> T:
    """The side that changed. If both did, the first. Two sides conflict if the order matters."""
    return second if first == base else first


def merge_parameters(
    base: Sequence[Parameter], first: Sequence[Parameter], second: Sequence[Parameter]
) -> tuple[Parameter, ...]:
    """Takes both sides' changes, and the first side's where they touch the same parameters."""
    was, ones, others = ({each.id: each for each in side if each.id} for side in (base, first, second))
    settled = {
        key: entry.but(**{f: pick(v, getattr(ones[key], f), getattr(others[key], f)) for f, v in entry})
        for key, entry in was.items()
        if key in ones and key in others
    }
    # Renames are settled by id, which leaves additions, removals and moves to be settled by place.
    sides = [[settled.get(each.id, each) for each in side] for side in (base, first, second)]
    return tuple({each.id: each for each in splice(*sides)}.values())


class _Hunk(NamedTuple):
    start: int
    end: int
    side: int
    new_start: int
    new_end: int


def splice(base: list[K], *sides: list[K], join: Callable[[list[list[K]]], list[K]] | None = None) -> list[K]:
    """Applies each side's differences from the base. Where they overlap, only the first side's.

    `join` decides instead what comes of several insertions at one place, which it gets in the sides' order.
    """
    hunks = sorted(
        _Hunk(start, end, number, new_start, new_end)
        for number, side in enumerate(sides)
        for tag, start, end, new_start, new_end in SequenceMatcher(None, base, side, False).get_opcodes()
        if tag != "equal"
    )
    groups: list[list[_Hunk]] = []
    for hunk in hunks:
        if groups and any(hunk.start < each.end or hunk[:2] == each[:2] for each in groups[-1]):
            groups[-1].append(hunk)
        else:
            groups.append([hunk])
    merged, done = list[K](), 0
    for group in groups:
        merged += base[done : group[0].start]
        done, winner = group[0].start, min(each.side for each in group)
        if join and len(group) > 1 and all(each.start == each.end for each in group):
            merged += join([sides[each.side][each.new_start : each.new_end] for each in group])
            continue
        for hunk in (each for each in group if each.side == winner):
            merged += base[done : hunk.start] + sides[winner][hunk.new_start : hunk.new_end]
            done = hunk.end
        end = max(each.end for each in group)
        merged += base[done:end]
        done = end
    return merged + base[done:]


def merge_order(base: Sequence[str], first: Sequence[str], second: Sequence[str]) -> tuple[list[str], bool]:
    """Every id of both sides, and whether each side put the old ones in a different new order."""
    common = set(base) & set(first) & set(second)
    was, one, other = ([key for key in side if key in common] for side in (base, first, second))
    lead, rest = (second, first) if one == was != other else (first, second)
    placed, following, previous = set(lead), dict[str | None, list[str]](), None
    for key in rest:
        if key in placed:
            previous = key
        else:
            following.setdefault(previous, []).append(key)
    order = following.get(None, []) + [each for key in lead for each in (key, *following.get(key, ()))]
    return order, was != one != other != was
