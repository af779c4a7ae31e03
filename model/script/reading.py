"""What reading a piece of script finds besides its meaning: mistakes, and the names it uses."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Literal

NameKind = Literal["variable", "query", "command", "event", "field", "state", "speaker"]


@dataclass(frozen=True, slots=True)
class Span:
    """Characters `start` to `end` of one line. All three count from 0."""

    line: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Mistake:
    message: str
    span: Span

    def __str__(self) -> str:
        return f"line {self.span.line + 1}, column {self.span.start + 1}: {self.message}"


@dataclass(frozen=True, slots=True)
class Use:
    """One mention of a name. The span includes any quotes around it."""

    kind: NameKind
    name: str
    id: str | None
    """None if nothing by this name is declared."""
    span: Span


@dataclass(slots=True)
class Reading:
    mistakes: list[Mistake] = field(default_factory=list)
    uses: list[Use] = field(default_factory=list)

    def complain(self, message: str, span: Span) -> None:
        self.mistakes.append(Mistake(message, span))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing."""
    by_lower = {each.lower(): each for each in known}
    close = get_close_matches(name.lower()[:100], by_lower, n=1)
    return f" Did you mean {by_lower[close[0]]}?" if close else ""
