"""Values and texts between a form's fields and the chart."""

import math

from model import limits
from model.chart import Value, ValueType
from model.refusal import Refusal


def read_value(kind: ValueType, text: str) -> Value | None:
    """What was typed for a starting value or a limit. Nothing typed is None."""
    if kind == "text":
        return checked_text(text) or None
    if not text.strip():
        return None
    if kind == "bool":
        return text.strip().casefold() == "true"
    try:
        number = float(text) if kind == "float" else int(text)
    except ValueError:
        raise Refusal(
            "Type a number, like 2.5." if kind == "float" else "Type a whole number, like 3."
        ) from None
    if abs(number) > limits.NUMBER or math.isnan(number):
        raise Refusal("This number is past the limit of 2^53.")
    return number


def spell_value(value: Value | None) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def checked_text(text: str) -> str:
    """Refuses a text that the chart's file could not hold."""
    if len(text.encode(errors="replace")) > limits.TEXT_BYTES:
        raise Refusal(f"This is longer than the limit of {limits.TEXT_BYTES // 1024} KiB.")
    return text
