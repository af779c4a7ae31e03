"""Builds the text of a script's expression, with its type and as few brackets as it needs."""

from decimal import Decimal
from typing import NamedTuple

from model import limits
from model.chart import Value
from model.engine.core.values import show
from model.importers.story.passages import UnsupportedError
from model.importers.story.text import literal
from model.script.syntax.quoting import quote_text

_CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _SIGN, _POWER, _ATOM = range(10)
_LEVELS = {
    "or": _OR, "and": _AND, "+": _SUM, "-": _SUM, "**": _POWER,
    **dict.fromkeys(("*", "/", "//", "%"), _PRODUCT),
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">=", "in", "not in"), _COMPARISON),
}  # fmt: skip
_TYPES = {bool: "bool", int: "int", float: "float", str: "text"}
NUMBERS = ("int", "float")


class Code(NamedTuple):
    text: str
    type: str
    level: int = _ATOM
    is_unsigned: bool = False
    """Whether it is a number that is never negative."""
    rolls_dice: bool = False
    value: Value | None = None
    """If it is a constant."""


def constant(value: Value) -> Code:
    kind = _TYPES[type(value)]
    if isinstance(value, str):
        return _made(quote_text(value), kind, _ATOM)._replace(value=value)
    if isinstance(value, bool):
        return Code(str(value).lower(), kind, value=value)
    if not abs(value) <= limits.NUMBER:
        raise UnsupportedError("This number is past the limit of 2^53.")
    text = format(Decimal(repr(value)), "f")
    return Code(text, kind, _SIGN if value < 0 else _ATOM, is_unsigned=value >= 0, value=value)


def _made(text: str, kind: str, level: int, *parts: Code, is_unsigned: bool = False) -> Code:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise UnsupportedError(f"This comes to over {limits.EXPRESSION_LENGTH:,} characters of script.")
    return Code(text, kind, level, is_unsigned, any(each.rolls_dice for each in parts))


def _within(code: Code, level: int) -> str:
    return code.text if code.level >= level else f"({code.text})"


def operation(left: Code, operator: str, right: Code) -> Code:
    level = _LEVELS[operator]
    if operator == "+" and isinstance(left.value, str) and isinstance(right.value, str):
        return constant(left.value + right.value)
    kind = "bool" if level <= _COMPARISON else left.type
    if kind in NUMBERS and (operator == "/" or right.type == "float"):
        kind = "float"
    text = f"{_within(left, level + (level in (_COMPARISON, _POWER)))} {operator} {_within(right, level + 1)}"
    is_unsigned = level > _COMPARISON and operator != "-" and left.is_unsigned and right.is_unsigned
    return _made(text, kind, level, left, right, is_unsigned=is_unsigned)


def joined(operator: str, codes: list[Code]) -> Code:
    result = codes[0]
    for each in codes[1:]:
        result = operation(result, operator, each)
    return result


def negative(code: Code) -> Code:
    if code.type in NUMBERS and isinstance(code.value, int | float):
        return constant(-code.value)
    return _made(f"-{_within(code, _POWER)}", code.type, _SIGN, code)


def opposite(code: Code) -> Code:
    return _made(f"not {_within(code, _COMPARISON + 1)}", "bool", _NOT, code)


def conditional(yes: Code, test: Code, no: Code) -> Code:
    text = f"{_within(yes, _OR)} if {_within(test, _OR)} else {no.text}"
    kind = "float" if (yes.type, no.type) == NUMBERS else yes.type
    return _made(text, kind, _CONDITIONAL, yes, test, no, is_unsigned=yes.is_unsigned and no.is_unsigned)


def call(name: str, kind: str, *arguments: Code, is_unsigned: bool = False) -> Code:
    text = f"{name}({', '.join(each.text for each in arguments)})"
    made = _made(text, kind, _ATOM, *arguments, is_unsigned=is_unsigned)
    return made._replace(rolls_dice=True) if name in ("random", "chance") else made


def number_type(*codes: Code) -> str:
    return "float" if any(each.type == "float" for each in codes) else "int"


def repeatable(code: Code) -> Code:
    """For a value that is to be written more than once."""
    if code.rolls_dice:
        raise UnsupportedError("This would roll its dice twice. Put the roll in a variable first.")
    return code


def floor(code: Code) -> Code:
    return code if code.type == "int" else call("floor", "int", code, is_unsigned=code.is_unsigned)


def ceiling(code: Code) -> Code:
    return (
        code if code.type == "int" else negative(floor(negative(code)))._replace(is_unsigned=code.is_unsigned)
    )


def truncated(code: Code) -> Code:
    """Rounded towards zero."""
    if code.type == "int" or code.is_unsigned:
        return floor(code)
    return conditional(floor(code), operation(repeatable(code), ">=", constant(0)), ceiling(code))


def rounded_to_even(code: Code) -> Code:
    """As C# and Python round a half. A fraction that is drawn at random is as good as never a half."""
    if code.type == "int":
        return code
    plain = call("round", "int", code, is_unsigned=code.is_unsigned)
    if code.rolls_dice and "random(0.0, 1.0)" in code.text:
        return plain
    is_not_half = operation(operation(repeatable(code), "%", constant(1)), "!=", constant(0.5))
    even = operation(constant(2), "*", call("round", "int", operation(code, "/", constant(2))))
    return conditional(plain, is_not_half, even)._replace(is_unsigned=code.is_unsigned)


def as_text(code: Code) -> Code:
    """True and false are spelled as C# and Python spell them."""
    if code.value is not None:
        return constant(str(code.value) if code.type == "bool" else show(code.value))
    if code.type == "bool":
        return conditional(constant("True"), code, constant("False"))
    return code if code.type == "text" else call("text", "text", code)


def as_words(code: Code) -> str:
    """As a piece of a line or a choice."""
    if code.type == "bool":
        return f"{{if {code.text}}}True{{else}}False{{/if}}"
    return literal(code.value) if isinstance(code.value, str) else f"{{{code.text}}}"
