"""Small pieces of English for messages."""

from collections.abc import Sequence

SLOT_TITLES = {
    "scene": "scene",
    "enter": "on entering",
    "exit": "on leaving",
    "during": "each tick",
    "start": "on starting",
}


def counted(number: int, noun: str) -> str:
    """`1 line`, `1,200 lines`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(words: Sequence[str], last: str = "and", most: int = 4) -> str:
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def and_more(count: int) -> str:
    return f"…and {count:,} more"


def abridged(lines: Sequence[str], most: int) -> list[str]:
    """The first `most`, and a line that counts the rest."""
    return [*lines[:most], and_more(len(lines) - most)] if len(lines) > most else list(lines)


def percent(fraction: float) -> str:
    """Only what never or always happens shows as 0% or 100%."""
    if 0 < fraction < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= fraction < 1 else f"{round(fraction * 100, 1):g}%"
