"""Parses the words of a line or choice: literal text, with `{values}` and a little `{markup}` in braces."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.script.syntax.forms import CLOSERS, EXACT, FORMATTED, FORMS, SELECTOR
from model.script.syntax.markup import SETTING
from model.script.syntax.quoting import QUOTED_OR_ESCAPED
from model.script.syntax.source import SourceText
from model.script.syntax.tags import escape_tags

JOIN = "+"
RUN_ON = "..."
MARKUP = (
    "italic", "/italic", "bold", "/bold", "pause", "/colour", "/size", "/speed", "/style",
    "else", "/if", JOIN,
    RUN_ON, *CLOSERS,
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
    """`if`, `elif`, `plural`, `ordinal` or `select`, for a value that chooses words and is not shown."""
    suffix: str = ""
    """A value's format as typed, such as ` as 0.00`."""

    def inside(self, words: SourceText) -> SourceText:
        """The expression of a value in these words, or the tag of markup."""
        inner = words.slice(self.start + 1, self.end - 1)
        return inner.slice(len(self.keyword), len(inner.text) - len(self.suffix))


def parse_words(words: str) -> Iterator[WordsPiece]:
    """The pieces tile the text. A `stray` is a brace with no partner."""
    strays = open_selectors = 0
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
        elif inner in MARKUP or inner == "/color" or SETTING.match(inner) or inner.startswith(EXACT):
            open_selectors = max(0, open_selectors - (inner in CLOSERS))
            yield WordsPiece("markup", inner, *match.span())
        elif open_selectors and inner in FORMS:
            yield WordsPiece("markup", inner, *match.span())
        else:
            keyword = selector[1] if (selector := SELECTOR.match(inner)) else ""
            suffix = formatted[0] if (formatted := FORMATTED.search(inner)) else ""
            open_selectors += bool(keyword)
            expression = inner[len(keyword) : len(inner) - len(suffix)].strip()
            yield WordsPiece("value", expression, *match.span(), keyword, suffix)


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
