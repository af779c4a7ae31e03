"""How much each speaker says."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from model.dialogue.lines import DialogueLine
from model.script.syntax.forms import is_form
from model.script.syntax.words import WordsPiece, parse_words

# Chinese and Japanese have no spaces, and are counted by the character.
_UNSPACED = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}](?:(?!--)[^\s—–…{_UNSPACED}])*")

Voice = tuple[str, str]
"""A line's kind and its speaker, so that narration and choices stay apart from any speaker's name."""


class Tally(NamedTuple):
    lines: int
    words: int


def voice_name(voice: Voice) -> str:
    return voice[1] or {"choice": "(choice)", "reason": "(lock reason)"}.get(voice[0], "(narration)")


@lru_cache(maxsize=131072)
def count_words(words: str) -> int:
    """A `{value}` is one word, and markup is none."""
    pieces = map(_countable, parse_words(words))
    return len(_WORD.findall("".join(pieces) if "{" in words else words))


def _countable(piece: WordsPiece) -> str:
    if piece.kind == "markup":
        return " " * (piece.text == "pause" or is_form(piece.text))
    return {"value": "" if piece.keyword else "0", "stray": ""}.get(piece.kind, piece.text)


def tally(lines: Iterable[DialogueLine]) -> dict[Voice, Tally]:
    """Whoever says most comes first."""
    counts: dict[Voice, list[int]] = {}
    for line in lines:
        counts.setdefault((line.kind, line.said_by), []).append(count_words(line.words))
    tallies = {voice: Tally(len(each), sum(each)) for voice, each in counts.items()}
    return dict(sorted(tallies.items(), key=lambda item: -item[1].words))
