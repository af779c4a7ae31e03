"""Ink's operators, which convert their operands as they need, written with the chart's, which do not."""

from model.chart.value_types import is_set
from model.engine.core.enums import members_of
from model.importers.ink.lowering.variables import UNKNOWN, Variables, converted, widest
from model.importers.story.code import (
    NUMBERS,
    Code,
    call,
    conditional,
    constant,
    joined,
    negative,
    operation,
    opposite,
)
from model.importers.story.passages import UnsupportedError

ZERO = constant(0)
_FALSE_AS_TEXT = {"text": "", "int": "0", "float": "0", "bool": "false"}


def truth(variables: Variables, code: Code) -> Code:
    if code.type in ("bool", UNKNOWN):
        return code._replace(type="bool")
    if code.value is not None:
        return constant(bool(code.value))
    if is_set(code.type):
        return operation(size(code), ">", ZERO)
    if code.type in NUMBERS:
        return operation(code, ">" if code.is_unsigned else "!=", ZERO)
    falses = sorted({_FALSE_AS_TEXT.get(each, "") for each in (code.type, *variables.types_in(code))})
    return joined("and", [operation(code, "!=", constant(each)) for each in falses])


def size(held: Code) -> Code:
    if isinstance(held.value, str):
        return constant(len(members_of(held.value)))
    return call("count", "int", held, is_unsigned=True)


def negation(code: Code) -> Code:
    return opposite(code) if code.value is None else constant(not code.value)


def number(code: Code) -> Code:
    if code.type not in ("bool", *NUMBERS, UNKNOWN):
        raise UnsupportedError("This needs a number, and may be given something else.")
    return converted(code, "int") if code.type == "bool" else code


def alike(*codes: Code) -> list[Code]:
    """Brought to the widest of their types."""
    types = {each.type for each in codes}
    if UNKNOWN in types:
        return [each._replace(type=UNKNOWN) for each in codes]
    return [converted(each, widest(types)) for each in codes]


def binary(variables: Variables, left: Code, operator: str, right: Code) -> Code:
    """The operands of `%` and `/` must be fit to be written twice."""
    held = [variables.types_in(each) or {each.type} for each in (left, right)]
    variables.expect_alike(left, right)
    if operator in ("?", "!?", "^"):
        return _containing(left, operator, right)
    if operator in ("==", "!="):
        left, right = alike(left, right)
    elif operator == "+" and "text" in (left.type, right.type):
        if {"text"} not in held:
            raise UnsupportedError(
                "This adds to a variable that holds a number at times, and a text at others."
            )
        left, right = alike(left, right)
    else:
        left, right = alike(number(left), number(right))
    if operator == "/" and {"float"} not in held and "float" in (left.type, right.type):
        raise UnsupportedError(
            "This divides a number that is whole at times, which ink would round. Start it as 0.0, not 0."
        )
    if operator == "%" and not (left.is_unsigned and right.is_unsigned):
        return _remainder(left, right)
    return operation(
        left, "//" if operator == "/" and "float" not in (left.type, right.type) else operator, right
    )


def _remainder(left: Code, right: Code) -> Code:
    """Ink's has the sign of the left side, and the chart's that of the right."""
    size = right if right.is_unsigned else Code(f"abs({right.text})", right.type)
    below = negative(operation(negative(left), "%", size))
    return conditional(operation(left, "%", size), operation(left, ">=", ZERO), below)


def _containing(left: Code, operator: str, right: Code) -> Code:
    if operator == "^" or not (isinstance(left.value, str) and isinstance(right.value, str)):
        raise UnsupportedError("Looking for one text inside another has no equivalent.")
    return constant((right.value in left.value) == (operator == "?"))
