"""The operations of scripts that may fault. They are exact with integers and with doubles alike."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.failures import fault
from model.engine.core.values import LARGEST, LONGEST, TOO_LARGE, TOO_LONG
from model.engine.primitives import is_longer, raise_to, square_root

if TYPE_CHECKING:
    from model.engine.core.machine import Machine

MOST_PLACES: int = 15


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


def real_root(m: Machine, number: float, site: int) -> float:
    if number < 0:
        fault(m, "a negative number has no square root", site)
        return 0.0
    return square_root(number)


def interpolate(m: Machine, start: float, finish: float, share: float, site: int) -> float:
    """Gives each end exactly."""
    return finish if share == 1 else in_range(m, start + (finish - start) * share, site)


def round_to(m: Machine, number: float, places: int, site: int) -> float:
    """Halves go away from zero, also those that a double holds a hair short, such as 1.005."""
    if abs(places) > MOST_PLACES:
        fault(m, "round takes from -15 to 15 places", site)
        return 0.0
    scale = 1.0
    for _place in range(abs(places)):
        scale = scale * 10.0
    size = abs(number) * scale if places >= 0 else abs(number) / scale
    if size >= 100000000000000.0 and places >= 0:
        return number
    digits = float(floor(size))
    if size - digits >= 0.5 - min(size * 4e-16, 0.04):
        digits += 1.0
    size = digits / scale if places >= 0 else digits * scale
    return in_range(m, size if number >= 0 else 0.0 - size, site)


def join_texts(m: Machine, first: str, second: str, site: int) -> str:
    text = first + second
    if is_longer(text, LONGEST):
        fault(m, TOO_LONG, site)
        return ""
    return text
