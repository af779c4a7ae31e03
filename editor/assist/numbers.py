"""Finds the number at a place in a script, which could become a setting."""

import re
from collections.abc import Callable

_NUMBER = re.compile(r"(?<![\w.])[0-9]*\.?[0-9]+(?![\w.])")


def number_at(text: str, place: int, is_code: Callable[[int], bool]) -> re.Match[str] | None:
    """`is_code` tells whether the digit at a place is part of a value, and not of words or a comment."""
    touching = (each for each in _NUMBER.finditer(text) if each.start() <= place <= each.end())
    return next((each for each in touching if is_code(each.end() - 1)), None)
