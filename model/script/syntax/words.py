"""Parses the words of a line or choice: literal text, with `{values}` and a little `{markup}` in braces."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.script.syntax.markup import SETTING
from model.script.syntax.quoting import QUOTED_OR_ESCAPED
from model.script.syntax.source import SourceText
from model.script.syntax.tags import escape_tags

JOIN = "+"
RUN_ON = "..."
MARKUP = (
    "italic", "/italic", "bold", "/bold", "pause", "/colour", "/size", "/speed", "/style",
    "else", "/if", JOIN,
    RUN_ON,
)  # fmt: skip
"""The tags that take no setting."""
_ESCAPES = {"newline": "\n", "#": "#"}
_CONDITION = re.compile(r"(if|elif)\b\s*(.*)", re.DOTALL)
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
    keyword: str = ""
    """`if` or `elif`, for a value that is a condition and is not shown."""

    def inside(self, words: SourceText) -> SourceText:
        """The expression of a value in these words."""
        return words.slice(self.start + 1, self.end - 1).slice(len(self.keyword))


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
        elif (inner := match["inside"].strip()) in _ESCAPES:
            yield WordsPiece("text", _ESCAPES[inner], *match.span())
        elif condition := _CONDITION.match(inner):
            yield WordsPiece("value", condition[2], *match.span(), condition[1])
        else:
            is_markup = inner in MARKUP or inner == "/color" or SETTING.match(inner)
            yield WordsPiece("markup" if is_markup else "value", inner, *match.span())


def unescape_hashes(words: str) -> str:
    """Away from the end of a script's line, a `#` needs no braces."""
    if "{#}" not in words:
        return words
    pieces = (words[each.start : each.end] for each in parse_words(words))
    return "".join("#" if each == "{#}" else each for each in pieces)


def ends_with_join(words: str) -> bool:
    return words.endswith("}") and JOIN in words and [*parse_words(words)][-1][:2] == ("markup", JOIN)


def starts_with_run_on(words: str) -> bool:
    return RUN_ON in words and next(parse_words(words))[:2] == ("markup", RUN_ON)


def ends_with_run_on(words: str) -> bool:
    """A `{...}` that stands alone is at the start."""
    return RUN_ON in words and [each[:2] for each in parse_words(words)][1:][-1:] == [("markup", RUN_ON)]


def format_literal(text: str) -> str:
    """Escapes a text, so that `parse_words` gives it back as literal text."""
    return escape_tags(re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}")))
