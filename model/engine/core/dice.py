"""Chance, from Park and Miller's generator, every step of which is exact in doubles."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.arithmetic import subtract
from model.engine.core.failures import fault
from model.engine.core.machine import ForcedRolls

if TYPE_CHECKING:
    from model.engine.core.machine import Machine

DICE: int = 2147483646


def first_roll(seed: int) -> int:
    """Stirs a seed, so that neighbouring seeds give unrelated runs."""
    value = seed % DICE + 1
    for _round in range(4):
        low = value % 65521
        value = (value * 48271 + low * low) % DICE + 1
    return value


def next_roll(last: int) -> int:
    return last * 48271 % (DICE + 1)


def roll(m: Machine) -> int:
    """A whole number from 1 to `DICE`."""
    forced = m.forced
    if forced is None:
        m.dice = next_roll(m.dice)
        return m.dice
    if len(forced.rolls) > 1:
        m.forced = ForcedRolls(forced.rolls[1:], forced.repeats)
    elif not forced.repeats:
        m.forced = None
    return forced.rolls[0]


def roll_for(fraction: float) -> int:
    return 1 + max(0, min(floor(fraction * DICE), DICE - 1))


def chance(rolled: int, odds: float) -> bool:
    return (rolled - 1) / DICE < odds


def face(rolled: int, highest: int) -> int:
    """A whole number from 0 to `highest`."""
    return min(floor((rolled - 1) / DICE * (highest + 1.0)), highest)


def between(m: Machine, rolled: int, low: int, high: int, site: int) -> int:
    if high < low:
        fault(m, "the first number is above the second", site)
        return low
    return low + face(rolled, subtract(m, high, low, site))


def fraction_between(m: Machine, rolled: int, low: float, high: float, site: int) -> float:
    if high < low:
        fault(m, "the first number is above the second", site)
        return low
    return min(low + (rolled - 1) / DICE * (high - low), high)
