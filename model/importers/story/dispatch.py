"""Writes a jump or a call whose passage is worked out, as a test for each name that it can have."""

from collections.abc import Sequence
from typing import Literal

from model.importers.story.code import Code, constant, operation
from model.importers.story.passages import Line, Origin, Passage

BY_NAME = "Go by name"
"""The passage that carries out such jumps."""


def write_by_name(
    passage: Passage,
    chosen: Code,
    names: Sequence[str],
    link: Literal["jump", "leave", "call"],
    origin: Origin,
    depth: int,
) -> None:
    """Ends with an `else:`, below which the caller says what any other name does."""
    for place, name in enumerate(names):
        test = operation(chosen, "==", constant(name))
        passage.say(f"{'elif' if place else 'if'} {test.text}:", origin, depth)
        passage.add(Line("", origin, depth + 1, link=link, target=name))
    passage.say("else:", origin, depth)
