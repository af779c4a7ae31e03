"""The words of a line or choice: literal text, with `{values}` and a little `{markup}` in braces."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.script.syntax.quoting import QUOTED_OR_ESCAPED

MARKUP = ("italic", "/italic", "bold", "/bold", "pause")
_INSIDE = f"{QUOTED_OR_ESCAPED}|[^{{}}]"
_PIECE = re.compile(rf"(?P<text>\{{\{{|\}}\}}|[^{{}}]+)|\{{(?P<hole>(?>(?:{_INSIDE})*))\}}|[{{}}]")
_MOST_STRAYS = 20
"""Each may cost a search to the end of the line, so after this many the rest is taken as text."""


class Piece(NamedTuple):
    kind: Literal["text", "value", "markup", "stray"]
    text: str
    """The literal text, the expression or the tag."""
    start: int
    end: int


def parse_words(words: str) -> Iterator[Piece]:
    """Needs no chart. A `stray` is a brace with no partner."""
    strays = 0
    for match in _PIECE.finditer(words):
        if strays == _MOST_STRAYS:
            yield Piece("text", words[match.start() :], match.start(), len(words))
            return
        if match["text"]:
            yield Piece("text", match[0][0] if match[0] in ("{{", "}}") else match[0], *match.span())
        elif match["hole"] is None:
            strays += 1
            yield Piece("stray", match[0], *match.span())
        elif (inner := match["hole"].strip()) == "newline":
            yield Piece("text", "\n", *match.span())
        else:
            yield Piece("markup" if inner in MARKUP else "value", inner, *match.span())


def format_literal(text: str) -> str:
    """Words that say exactly this text."""
    return re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}"))
