"""What checking a script gives besides its typed tree: diagnostics, and the uses of names."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal

NameKind = Literal[
    "variable", "query", "command", "event", "field", "state", "speaker", "enum", "option", "reading"
]
MAX_DIAGNOSTICS = 100
"""For one script."""
_MAX_COMPARED = 200
_NEIGHBOURS = 12


@dataclass(frozen=True, slots=True)
class TextSpan:
    """Characters `start` to `end` of one line. All three count from 0."""

    line: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Diagnostic:
    message: str
    span: TextSpan

    def __str__(self) -> str:
        return f"line {self.span.line + 1}, column {self.span.start + 1}: {self.message}"


@dataclass(frozen=True, slots=True)
class NameUse:
    """One mention of a name. The span includes any quotes around it."""

    kind: NameKind
    name: str
    id: str | None
    """None if nothing by this name is declared."""
    span: TextSpan
    event: str = ""
    """For a field that a `raise` or `broadcast` gives, the event's name. For an option, its enum's."""


@dataclass(slots=True)
class CheckResult:
    diagnostics: list[Diagnostic] = field(default_factory=list)
    uses: list[NameUse] = field(default_factory=list)

    def report(self, message: str, span: TextSpan) -> None:
        if len(self.diagnostics) < MAX_DIAGNOSTICS:
            self.diagnostics.append(Diagnostic(message, span))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    by_lower, forwards, backwards = _name_index(tuple(known))
    wanted, candidates = name.lower()[:100], forwards
    if len(forwards) > _MAX_COMPARED:
        # A typo leaves the start or the end of a name whole.
        candidates = [
            *_neighbours(wanted, forwards),
            *(x[::-1] for x in _neighbours(wanted[::-1], backwards)),
        ]
    close = get_close_matches(wanted, candidates, n=1)
    return f" Did you mean {by_lower[close[0]]}?" if close else ""


@lru_cache(maxsize=8)
def _name_index(names: tuple[str, ...]) -> tuple[dict[str, str], list[str], list[str]]:
    by_lower = {each.lower(): each for each in names}
    return by_lower, sorted(by_lower), sorted(each[::-1] for each in by_lower)


def _neighbours(word: str, ordered: list[str]) -> list[str]:
    place = bisect(ordered, word)
    return ordered[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]
