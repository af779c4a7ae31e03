"""The pseudo-language: every translatable text with accents, a third longer, and between brackets."""

import math
import re

from model.dialogue.translation.matching import Translation, match
from model.dialogue.translation.originals import Original
from model.script.syntax.words import ends_with_join, ends_with_run_on, parse_words, starts_with_run_on

PSEUDO = "pseudo"
_GROWTH = 1 / 3
_ACCENTS = str.maketrans("aceinouyACEINOUY", "áçéîñöüýÅÇÉÎÑÖÜÝ")
"""All in Latin-1, which nearly every game's font has."""


def pseudo_translation(original: Original) -> Translation:
    if not original.can_be_translated:
        return match(original, None)
    text = _pseudo_plain(original.words) if original.is_plain else _pseudo_words(original.words)
    return Translation(original, "current", text, is_generated=True)


def _stretched(text: str) -> str:
    """Doubles vowels, so that lines still break between words. Too few of them are made up with tildes."""
    longer, doubled = re.subn("(?i)[aeiouy]", lambda vowel: vowel[0] + vowel[0].lower(), text)
    lacking = math.ceil(sum(map(str.isalpha, text)) * _GROWTH) - doubled
    body = longer.rstrip()
    return (body + "~" * lacking).translate(_ACCENTS) + longer[len(body) :]


def _pseudo_plain(text: str) -> str:
    return text.replace(text.strip(), f"[{_stretched(text.strip())}]", 1)


def _pseudo_words(words: str) -> str:
    """Values and markup stay as they are, and the marks that join lines stay at the very ends."""
    typed = [(words[each.start : each.end], each) for each in parse_words(words)]
    parts = [
        _stretched(text) if piece.kind == "text" and text == piece.text else text for text, piece in typed
    ]
    parts.insert(len(parts) - (ends_with_join(words) or ends_with_run_on(words)), "]")
    parts.insert(starts_with_run_on(words), "[")
    return "".join(parts)
