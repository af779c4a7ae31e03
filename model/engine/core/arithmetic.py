"""The operations of scripts that may fault. They are exact with integers and with doubles alike."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.failures import fault
from model.engine.core.values import LARGEST, LONGEST, TOO_LARGE, TOO_LONG
from model.engine.primitives import is_longer, raise_to

if TYPE_CHECKING:
    from model.engine.core.machine import Machine


def in_range(m: Machine, number: float, site: int) -> float:
    if -9007199254740992.0 <= number <= 9007199254740992.0:
        return number
    fault(m, TOO_LARGE, site)
    return 0.0


def add(m: Machine, first: int, second: int, site: int) -> int:
    total = first + second
    if -LARGEST < total < LARGEST:
        return total
    # A double rounds 2^53 + 1 down to 2^53, so a result at the very limit is checked backwards.
    if abs(total) == LARGEST and total - first == second and total - second == first:
        return total
    fault(m, TOO_LARGE, site)
    return 0


def subtract(m: Machine, first: int, second: int, site: int) -> int:
    return add(m, first, -second, site)


def multiply(m: Machine, first: int, second: int, site: int) -> int:
    size = abs(float(first) * second)
    if size < LARGEST or (size == LARGEST and LARGEST % first == 0):
        return first * second
    fault(m, TOO_LARGE, site)
    return 0


def by_zero(m: Machine, site: int) -> int:
    fault(m, "division by zero", site)
    return 1


def divisor(m: Machine, number: float, site: int) -> float:
    return number if number != 0 else by_zero(m, site)


def whole_divisor(m: Machine, number: int, site: int) -> int:
    return number if number != 0 else by_zero(m, site)


def power(m: Machine, base: float, exponent: float, site: int) -> float:
    if exponent < 0 and base == 0:
        return by_zero(m, site)
    if base < 0 and exponent != floor(exponent):
        fault(m, "this power has no real answer", site)
        return 0.0
    return in_range(m, raise_to(base, exponent), site)


def whole_power(m: Machine, base: int, exponent: int, site: int) -> int:
    if exponent < 0 and base == 0:
        return by_zero(m, site)
    if exponent < 0:
        fault(m, "this power has no whole answer", site)
        return 0
    # Powers of -1, 0 and 1 repeat, and any other is too large long before the 64th.
    result = 1
    for _step in range(min(exponent, 64 + exponent % 2)):
        result = multiply(m, result, base, site)
    return result


def join_texts(m: Machine, first: str, second: str, site: int) -> str:
    text = first + second
    if is_longer(text, LONGEST):
        fault(m, TOO_LONG, site)
        return ""
    return text
