"""Measures and shortens text without a font, so that a chart has the same shape on every computer."""

from functools import lru_cache
from unicodedata import combining, east_asian_width

# In ems: a little wider than the usual interface fonts.
_WIDTH_CLASSES = {
    0.29: " ',.:;I`ijl|!",
    0.40: "()/1[\\]frt",
    0.48: '"*-_{}',
    0.60: "?EFJLabcdeghknopqsuvxyz",
    0.78: "CDGHNOQUw",
    0.95: "%@MWm…",
}
_EMS = {character: ems for ems, characters in _WIDTH_CLASSES.items() for character in characters}
_MAX_CHARACTERS = 400


def _ems(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    return 0.0 if combining(character) else 1.1 if east_asian_width(character) in "WF" else 0.68


@lru_cache(maxsize=65536)
def text_width(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def single_spaced(text: str) -> str:
    """As much of a text as a card could show, with each run of white space made one space."""
    return " ".join(text[:_MAX_CHARACTERS].split())


def elided(text: str, size: float, width: float) -> str:
    if text_width(text, size) <= width:
        return text
    return text[: _fitting_length(text, width / size - _EMS["…"])].rstrip() + "…"


def wrapped(text: str, size: float, width: float, lines: int) -> list[str]:
    """Breaks at spaces where it can, and elides what the last line cannot hold."""
    result: list[str] = []
    while len(result) < lines - 1 and text_width(text, size) > width:
        end = _fitting_length(text, width / size)
        space = text.rfind(" ", end // 2, end + 1)
        end = space if space > 0 else end
        result.append(text[:end])
        text = text[end:].lstrip()
    return [*result, elided(text, size, width)]


def _fitting_length(text: str, ems: float) -> int:
    for count, character in enumerate(text):
        ems -= _ems(character)
        if ems < 0:
            return count
    return len(text)
