"""Reads a value that a designer has typed for a variable, a field or an argument."""

import math

from model.chart import Value, ValueType
from model.engine.values import as_type


def read_value(text: str, kind: ValueType) -> Value | None:
    """None if the text is not a value of that type."""
    if kind == "text":
        return text if as_type(text, kind) is not None else None
    if kind == "bool":
        return {"true": True, "false": False}.get(text.strip().lower())
    try:
        number = float(text)
    except ValueError:
        return None
    value: Value | None = as_type(number, kind) if math.isfinite(number) else None
    return value
