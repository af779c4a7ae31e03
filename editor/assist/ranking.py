"""Orders names by how well they fit a few typed letters."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
MOST = 100


def best_matches(
    typed: str, things: Iterable[T], name: Callable[[T], str], extra: Callable[[T], str] | None = None
) -> list[T]:
    """Best first. Every typed word must be in the name or its `extra`, or the letters be its initials."""
    words = typed.casefold().split()
    ranked = [
        (rank, thing)
        for thing in things
        if (rank := _rank(words, name(thing).casefold(), extra(thing) if extra else "")) is not None
    ]
    return [thing for _, thing in sorted(ranked, key=lambda pair: pair[0])[:MOST]]


def _rank(words: list[str], name: str, extra: str) -> int | None:
    whole = " ".join(words)
    if whole in name:
        closeness = (name.rstrip("…") == whole, name.startswith(whole), f" {whole}" in name, True)
        return closeness.index(True)
    if len(words) == 1 and " " in name and "".join(word[0] for word in name.split()).startswith(whole):
        return 4
    both = f"{name} {extra.casefold()}"
    return 5 if all(word in both for word in words) else None
