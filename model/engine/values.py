"""Numbers, texts and chance, which mean the same in every target."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.faults import Fault

if TYPE_CHECKING:
    from model.engine.faults import Site

LARGEST = 2**53
LONGEST = 64 * 1024
DICE = 2147483646
NUMBERS = (int, type(2**64), float)
TEXTS = (str, type(""))
ZEROS = {"bool": False, "int": 0, "float": 0.0, "text": ""}
TYPE_NAMES = {"bool": "true or false", "int": "a whole number", "float": "a number", "text": "a text"}


def exact(number: Any, site: Site) -> Any:
    if -9007199254740992 <= number <= 9007199254740992:
        return number
    raise Fault("the number is past 2^53", site)


def divisor(number: Any, site: Site) -> Any:
    if number:
        return number
    raise Fault("division by zero", site)


def power(base: Any, exponent: Any, whole: bool, site: Site) -> Any:
    if exponent < 0 and base == 0:
        raise Fault("division by zero", site)
    if (whole and exponent < 0) or (base < 0 and exponent % 1):
        raise Fault("this power has no %s answer" % ("whole" if whole else "real"), site)
    try:
        rough = exact(float(base) ** exponent, site)
    except OverflowError:
        return exact(2 * LARGEST, site)
    return exact(base**exponent, site) if whole else rough


def round_down(number: float) -> int:
    return int(number // 1)


def round_off(number: float) -> int:
    """Halves go away from zero."""
    whole = int(abs(number) // 1)
    whole += abs(number) - whole >= 0.5
    return whole if number >= 0 else -whole


def show(value: Any) -> str:
    if isinstance(value, TEXTS):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    digits, mark, exponent = ("%.14g" % value if value else "0").partition("e")
    # Some versions of Python leave zeros behind when they round a tie.
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + mark + exponent


def too_long(text: str) -> bool:
    return len(text) * 4 > LONGEST and len(text.encode("utf-8", "replace")) > LONGEST


def join(first: str, second: str, site: Site) -> str:
    text = first + second
    if too_long(text):
        raise Fault("the text is past 64 KiB", site)
    return text


def as_type(value: Any, kind: str) -> Any:
    """A value from outside as one of ours, or None if it is not of that kind."""
    if kind == "bool":
        return bool(value) if isinstance(value, NUMBERS) and value in (0, 1) else None
    if kind == "text":
        if not isinstance(value, TEXTS):
            return None
        text = value.decode("utf-8") if isinstance(value, bytes) else value
        return None if too_long(text) else text
    if isinstance(value, TEXTS) or not hasattr(value, "__float__") or not -LARGEST <= value <= LARGEST:
        return None
    if kind == "float":
        return float(value)
    return None if value % 1 else int(value)


def converted(value: Any, kind: str) -> Any:
    """A saved value as the type that its variable has now, or None if it has no meaning there."""
    if value is None:
        return None
    if kind == "text":
        return show(value)
    number = as_type(number_in(value) if isinstance(value, TEXTS) else value, "float")
    if number is None or kind == "float":
        return number
    return number != 0 if kind == "bool" else round_off(number)


def number_in(text: str) -> float | None:
    """Reads a decimal number, `true` or `false`."""
    if text in ("true", "false"):
        return float(text == "true")
    try:
        return None if set(text) - set("0123456789+-.eE") else float(text)
    except ValueError:
        return None


def wrong_type(value: Any, kind: str) -> str:
    if isinstance(value, NUMBERS) and abs(value) > LARGEST:
        return "the number is past 2^53"
    if kind == "text" and isinstance(value, TEXTS):
        return "the text is past 64 KiB"
    return "%.60r is not %s" % (value, TYPE_NAMES[kind])


def first_roll(seed: int) -> int:
    """Stirs a seed, so that neighbouring seeds give unrelated runs."""
    roll = seed % DICE + 1
    for _ in range(4):
        roll = (roll * 48271 + (roll % 65521) ** 2) % DICE + 1
    return roll


def chance(roll: int, odds: float) -> bool:
    return (roll - 1) / DICE < odds


def between(roll: int, low: int, high: int, site: Site) -> int:
    if high < low:
        raise Fault("the first number is above the second", site)
    width: int = exact(high - low, site)
    return low + min(int((roll - 1) / DICE * (width + 1.0)), width)
