"""A number as a language writes it, and the plural form that it takes, by the rules of Unicode's CLDR.

Both start from the text that a line keeps of the number, so they are the same after a save.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.values import LARGEST, as_int, show
from model.engine.primitives import is_longer, parse_number, split

if TYPE_CHECKING:
    from model.engine.core.tables import LocaleRow, RelationRow


@dataclass(eq=False, slots=True)
class Numeral:
    """The digits of a number. Those after the point end in a zero only where a format asks for one."""

    is_negative: bool
    integer: int
    fraction: int
    places: int
    """How many digits follow the point. Any that `fraction` lacks are leading zeros."""


def _whole_in(text: str) -> int:
    number = as_int(parse_number(text))
    return 0 if number is None else number


def numeral_of(text: str, fewest_places: int, most_places: int) -> Numeral | None:
    """None if the text is no number. Halves go away from zero."""
    number = parse_number(text)
    if number is None or abs(number) > LARGEST + 1000.0:
        return None
    # A value that was a text when it was saved may have more digits than a whole number holds.
    scientific = split(show(number), "e")
    sides = split(scientific[0], ".")
    digits = abs(_whole_in("".join(sides)))
    places = 0
    while len(sides) > 1 and is_longer(sides[1], places):
        places += 1
    if len(scientific) > 1:
        places -= _whole_in(scientific[1])
    while places > most_places:
        digits = (digits + 5) // 10 if places == most_places + 1 else digits // 10
        places -= 1
    while places < 0:
        digits = digits * 10
        places += 1
    while places > 0 and digits % 10 == 0:
        digits = digits // 10
        places -= 1
    unit = 1
    for _place in range(min(places, 15)):
        unit = unit * 10
    numeral = Numeral(number < 0 and digits > 0, digits // unit, digits % unit, places)
    while numeral.places < fewest_places:
        numeral.fraction = numeral.fraction * 10
        numeral.places += 1
    return numeral


def written_numeral(locale: LocaleRow, numeral: Numeral, is_grouped: bool) -> str:
    text = ""
    rest = numeral.fraction
    for _place in range(numeral.places):
        text = f"{rest % 10}{text}"
        rest = rest // 10
    if numeral.places > 0:
        text = locale.decimal_sign + text
    text = f"{numeral.integer % 10}{text}"
    rest = numeral.integer // 10
    room = locale.first_group - 1
    while rest > 0:
        if is_grouped and room == 0:
            text = locale.group_sign + text
            room = locale.later_groups
        text = f"{rest % 10}{text}"
        rest = rest // 10
        room -= 1
    return locale.minus_sign + text if numeral.is_negative else text


def _holds_for(relation: RelationRow, numeral: Numeral) -> bool:
    trimmed = numeral.fraction
    while trimmed > 0 and trimmed % 10 == 0:
        trimmed = trimmed // 10
    operand = numeral.integer
    if relation.operand == "v":
        operand = numeral.places
    elif relation.operand == "f":
        operand = numeral.fraction
    elif relation.operand == "t":
        operand = trimmed
    elif relation.operand == "n" and trimmed != 0:
        return relation.is_negated
    if relation.modulus > 0:
        operand = operand % relation.modulus
    for each in relation.ranges:
        if each.low <= operand <= each.high:
            return not relation.is_negated
    return relation.is_negated


def form_of(locale: LocaleRow, kind: str, numeral: Numeral) -> str:
    """`kind` is "plural" or "ordinal"."""
    for rule in locale.rules:
        fits = rule.kind == kind
        for relation in rule.relations:
            fits = fits and _holds_for(relation, numeral)
        if fits:
            return rule.form
    return "other"
