"""Writes a story's words as lines of script, so that they reach the player as they were."""

import re
from collections.abc import Sequence

from model.script.syntax.statements import format_speech
from model.script.syntax.tags import TAG
from model.script.syntax.triggers import format_choice


def literal(text: str) -> str:
    """A piece of plain text, to be joined with `{values}` and `{markup}` into words."""
    return re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}"))


def is_tag(tag: str) -> bool:
    """Whether a line can carry it. It has no `#`."""
    return re.fullmatch(TAG, f"#{tag}") is not None


def speech(speaker: str, words: str, tags: Sequence[str] = (), expression: str = "") -> str:
    """With no speaker, narration."""
    return format_speech(speaker, words, expression, tags)


def choice(
    words: str, guard: str = "", once: bool = False, tags: Sequence[str] = (), locked: bool = False
) -> str:
    """A choice that is `locked` is still shown while its guard is false."""
    parts = [format_choice(words, once), f"[{guard}]" if guard else "", 'locked ""' if locked else ""]
    return " ".join([*filter(None, parts), *(f"#{each}" for each in tags)]) + ":"
