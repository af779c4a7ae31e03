"""Values and texts between a form's fields and the chart."""

from decimal import Decimal, InvalidOperation

from model import limits
from model.chart import Value, ValueType
from model.errors import InputError


def parse_value(kind: ValueType, text: str) -> Value | None:
    """What was typed for a starting value or a limit. Nothing typed is None."""
    if kind == "text":
        return checked_text(text) or None
    if not text.strip():
        return None
    if kind == "bool":
        return text.strip().casefold() == "true"
    wanted = "Type a number, like 2.5." if kind == "float" else "Type a whole number, like 3."
    try:
        # Exact, or 2^53 + 1 would be rounded to within the limit.
        number = Decimal(text)
    except InvalidOperation:
        raise InputError(wanted) from None
    if number.is_nan():
        raise InputError(wanted)
    if number.copy_abs() > limits.NUMBER:
        raise InputError("This number is past the limit of 2^53.")
    if kind == "int" and number != number.to_integral_value():
        raise InputError(wanted)
    return float(number) if kind == "float" else int(number)


def format_value(value: Value | None) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def checked_text(text: str) -> str:
    """Refuses a text that the chart's file could not hold."""
    if len(text.encode(errors="replace")) > limits.TEXT_BYTES:
        raise InputError(f"This is longer than the limit of {limits.TEXT_BYTES // 1024} KiB.")
    return text
