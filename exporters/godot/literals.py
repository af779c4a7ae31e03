"""Plain data as GDScript."""

import math
from decimal import Decimal


def gdscript_literal(value: object) -> str:
    """On one line."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return '"' + "".join(map(_character, value)) + '"'
        case float():
            return _fraction(value)
        case tuple() | list():
            return "[" + ", ".join(map(gdscript_literal, value)) + "]"
        case dict():
            pairs = (f"{gdscript_literal(key)}: {gdscript_literal(each)}" for key, each in value.items())
            return "{" + ", ".join(pairs) + "}"
    return repr(value)


def _character(each: str) -> str:
    if each in '"\\':
        return f"\\{each}"
    if each.isprintable():
        return each
    # Godot's texts can hold neither a zero nor half of a surrogate pair.
    code = 0xFFFD if each == "\0" or "\ud800" <= each <= "\udfff" else ord(each)
    return {"\n": "\\n", "\t": "\\t"}.get(each) or (f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:06x}")


def _fraction(value: float) -> str:
    """Godot's parser rounds more than once, so only a short decimal is safe. Any other is given in binary."""
    if not math.isfinite(value):
        return {"inf": "INF", "-inf": "-INF", "nan": "NAN"}[repr(value)]
    written = Decimal(repr(value)).as_tuple()
    if len(written.digits) <= 15 and abs(int(written.exponent)) <= 17:
        return repr(value)
    mantissa, exponent = math.frexp(value)
    shift = max(exponent - 53, -1074)
    return f"({int(math.ldexp(mantissa, exponent - shift))} * pow(2.0, {shift}))"
