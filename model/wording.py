"""Small pieces of English for messages."""

SLOT_TITLES = {"enter": "on entering", "exit": "on leaving", "during": "each tick", "start": "on starting"}


def counted(number: int, noun: str) -> str:
    """`1 line`, `1,200 lines`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")
