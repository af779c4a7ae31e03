"""Tells a mistyped speaker from a new one."""

from collections.abc import Iterable
from difflib import get_close_matches

_SIMILARITY = 0.74
"""One wrong or swapped letter in four."""


def intended_speaker(name: str, known: Iterable[str]) -> str | None:
    """The known name that this one looks like a slip for. `Guard 2` is no slip for `Guard 1`."""
    by_folded = {each.casefold(): each for each in known if each != name and _marks(each) == _marks(name)}
    close = get_close_matches(name.casefold()[:100], by_folded, n=1, cutoff=_SIMILARITY)
    return by_folded[close[0]] if close else None


def _marks(name: str) -> tuple[list[str], list[str]]:
    """The digits and lone letters that set namesakes apart."""
    return [each for each in name if each.isdigit()], [
        each for each in name.upper().split() if len(each) == 1
    ]
