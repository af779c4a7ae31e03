"""The few things that the core cannot say portably. Each language has its own version of this file."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.errors import ERRORS, FAULTS

if TYPE_CHECKING:
    from typing import TypeAlias

    from model.engine.core.machine import Failure

    Value: TypeAlias = bool | int | float | str
    """What a variable holds."""
    Json: TypeAlias = object
    """Anything that comes from the game, or goes to it."""
    Host: TypeAlias = Any
    Error: TypeAlias = BaseException

_TEXTS = (str, type(""))  # Python 2 has two.
_NUMBERS = (int, type(2**64), float)
_SQRT = __import__("math").sqrt  # An export has no import statements.


def is_text(given: Json) -> bool:
    return isinstance(given, _TEXTS)


def is_bool(given: Json) -> bool:
    return isinstance(given, bool)


def is_true(given: Json) -> bool:
    """How the host's answer counts where a bool is wanted."""
    return bool(given)


def text_in(given: Json) -> str | None:
    if not isinstance(given, _TEXTS):
        return None
    return given.decode("utf-8") if isinstance(given, bytes) else given


def number_in(given: Json) -> float | None:
    """True and false count as 1 and 0. A whole number stays exact, however large."""
    if isinstance(given, _NUMBERS):
        return given + 0
    return None if is_text(given) or not hasattr(given, "__float__") else float(given)


def plain_number(given: Json, kind: str) -> Value | None:
    """A quick answer for most numbers: the number itself if it is small and already of that type."""
    number: Any = given
    is_plain = type(number) is (float if kind == "float" else int if kind == "int" else None)
    return number if is_plain and -1000000000 < number < 1000000000 else None


def list_in(given: Json) -> list[Json] | None:
    """Lua cannot tell an empty list from an empty map, so neither do we."""
    items: Any = given
    is_listed = hasattr(items, "append") or hasattr(items, "isdisjoint") or isinstance(items, tuple)
    return list(items) if is_listed or items == {} else None


def map_in(given: Json) -> dict[str, Json] | None:
    if hasattr(given, "items"):
        return {"%s" % (key,): value for key, value in given.items()}
    return {} if given == [] else None


def whole(value: Value) -> int:
    """For a value that is known to be a whole number."""
    return int(value)


def describe(given: Json) -> str:
    """For error messages. Python 2 writes a u before a text."""
    text = "%r" % (given,)
    return (text[1:] if text[:2] in ("u'", 'u"') else text)[:60]


def show_number(number: float) -> str:
    """As C's %.14g, with no -0."""
    digits, mark, exponent = ("%.14g" % number if number else "0").partition("e")
    # Some versions of Python leave zeros behind when they round a tie.
    return (digits.rstrip("0").rstrip(".") if "." in digits else digits) + mark + exponent


def parse_number(text: str) -> float | None:
    """Only a plain decimal, with perhaps a sign and an exponent."""
    try:
        return None if set(text) - set("0123456789+-.eE") else float(text)
    except ValueError:
        return None


def raise_to(base: float, exponent: float) -> float:
    try:
        return float(float(base) ** exponent)
    except OverflowError:
        return float("inf")


def square_root(number: float) -> float:
    """IEEE 754 fixes every bit of this, as it does not of a power."""
    return float(_SQRT(number))


def is_longer(text: str, limit: int) -> bool:
    """The limit is in bytes of UTF-8."""
    return len(text) * 4 > limit and len(text.encode("utf-8", "replace")) > limit


def split(text: str, separator: str) -> list[str]:
    return text.split(separator)


def has_method(host: Host, name: str) -> bool:
    return callable(getattr(host, name, None))


def has_value(host: Host, name: str) -> bool:
    return hasattr(host, name)


def call_method(host: Host, name: str, arguments: list[Json]) -> Json:
    return getattr(host, name)(*arguments)


def get_value(host: Host, name: str) -> Json:
    return getattr(host, name)


def set_value(host: Host, name: str, value: Json) -> None:
    setattr(host, name, value)


def report(failure: Failure) -> None:
    """Tells the game, in the language's own way. The core carries on safely if this returns."""
    if failure.error is not None:
        raise failure.error
    site = failure.site
    if site is None:
        raise ERRORS[failure.kind](failure.reason)
    raise FAULTS[failure.kind](failure.reason, (failure.chart, site.element, site.state, site.expression))
