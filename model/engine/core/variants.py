"""Picks one of several lines. They are marked by id, so a save keeps its place when lines are added."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.dice import face, roll

if TYPE_CHECKING:
    from model.engine.core.machine import Machine

USED: int = 1
ENDED_ROUND: int = 2


def mark_used(m: Machine, id: str) -> None:
    if m.used.get(id, 0) != USED:
        m.used = m.used.copy()
        m.used[id] = USED


def first_time(m: Machine, id: str) -> bool:
    """For a `once` block."""
    is_first = id not in m.used
    mark_used(m, id)
    return is_first


def unused_variants(m: Machine, ids: list[str]) -> list[str]:
    """Or else the last one."""
    unused: list[str] = []
    for id in ids:
        if id not in m.used:
            unused.append(id)
    return unused if unused else [ids[-1]]


def use_variant(m: Machine, ids: list[str], chosen: str, order: str) -> str:
    """When a round ends, a cycle starts afresh, and a shuffle holds back only the line just said."""
    used = m.used.copy()
    m.used = used
    ends_round = order != "sequence"
    for id in ids:
        if used.get(id, 0) == ENDED_ROUND:
            used.pop(id, None)
        ends_round = ends_round and (id in used or id == chosen)
    used[chosen] = USED
    if ends_round:
        for id in ids:
            used.pop(id, None)
        if order == "shuffle":
            used[chosen] = ENDED_ROUND
    return chosen


def next_in_sequence(m: Machine, ids: list[str]) -> str:
    return use_variant(m, ids, unused_variants(m, ids)[0], "sequence")


def next_in_cycle(m: Machine, ids: list[str]) -> str:
    return use_variant(m, ids, unused_variants(m, ids)[0], "cycle")


def next_in_shuffle(m: Machine, ids: list[str]) -> str:
    unused = unused_variants(m, ids)
    return use_variant(m, ids, unused[face(roll(m), len(unused) - 1)], "shuffle")
