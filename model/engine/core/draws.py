"""Draws one of a decision's branches by weight. The last one drawn is marked by id, so a save keeps it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.dice import DICE, roll
from model.engine.core.variants import ENDED_ROUND

if TYPE_CHECKING:
    from model.engine.core.machine import Machine


def draw_branch(m: Machine, weights: list[float]) -> int:
    """The index of the one drawn. With no weight above 0, it is -1 and nothing is rolled."""
    for weight in weights:
        if weight > 0:
            return branch_for_roll(roll(m), weights)
    return -1


def branch_for_roll(rolled: int, weights: list[float]) -> int:
    total = 0.0
    for weight in weights:
        total += max(weight, 0.0)
    point = (rolled - 1) / DICE * total
    passed = 0.0
    drawn = -1
    for index in range(len(weights)):
        if weights[index] > 0 and passed <= point:
            drawn = index
            passed += weights[index]
    return drawn


def was_drawn_last(m: Machine, id: str) -> bool:
    return m.used.get(id, 0) == ENDED_ROUND


def mark_drawn(m: Machine, id: str) -> None:
    m.used = m.used.copy()
    for branch in m.tables.states[m.tables.transitions_by_id[id].source].transitions:
        m.used.pop(branch.id, None)
    m.used[id] = ENDED_ROUND
