"""Parses the words of a line or choice: literal text, with `{values}` and a little `{markup}` in braces."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.script.syntax.quoting import QUOTED_OR_ESCAPED
from model.script.syntax.source import SourceText

MARKUP = ("italic", "/italic", "bold", "/bold", "pause")
_INSIDE = f"{QUOTED_OR_ESCAPED}|[^{{}}]"
_PIECE = re.compile(rf"(?P<text>\{{\{{|\}}\}}|[^{{}}]+)|\{{(?P<inside>(?>(?:{_INSIDE})*))\}}|[{{}}]")
_MAX_STRAYS = 20
"""Each may cost a search to the end of the line, so after this many the rest is taken as text."""


class WordsPiece(NamedTuple):
    kind: Literal["text", "value", "markup", "stray"]
    text: str
    """The literal text, the expression or the tag."""
    start: int
    end: int

    def inside(self, words: SourceText) -> SourceText:
        """What stands between the braces of a value in these words."""
        return words.slice(self.start + 1, self.end - 1)


def parse_words(words: str) -> Iterator[WordsPiece]:
    """The pieces tile the text. A `stray` is a brace with no partner."""
    strays = 0
    for match in _PIECE.finditer(words):
        if strays == _MAX_STRAYS:
            yield WordsPiece("text", words[match.start() :], match.start(), len(words))
            return
        if match["text"]:
            yield WordsPiece("text", match[0][0] if match[0] in ("{{", "}}") else match[0], *match.span())
        elif match["inside"] is None:
            strays += 1
            yield WordsPiece("stray", match[0], *match.span())
        elif (inner := match["inside"].strip()) == "newline":
            yield WordsPiece("text", "\n", *match.span())
        else:
            yield WordsPiece("markup" if inner in MARKUP else "value", inner, *match.span())


def format_literal(text: str) -> str:
    """Escapes a text, so that `parse_words` gives it back as literal text."""
    return re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}"))
