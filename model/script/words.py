"""The words of a line or choice: literal text, with `{values}` and a little `{markup}` in braces."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from model.script.expressions import read_expression
from model.script.nodes import Expr, Markup, Template
from model.script.quoting import QUOTED_OR_ESCAPED
from model.script.reading import Reading
from model.script.scope import Scope
from model.script.source import Source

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


def split_words(words: str) -> Iterator[Piece]:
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


def spell_literal(text: str) -> str:
    """Words that say exactly this text."""
    return re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}"))


def read_words(source: Source, scope: Scope, reading: Reading) -> Template:
    parts: list[str | Expr | Markup] = []
    open_tags: list[str] = []
    for kind, text, start, end in split_words(source.text):
        if kind == "text":
            parts.append(str(parts.pop()) + text if parts and isinstance(parts[-1], str) else text)
        elif kind == "value":
            parts.append(read_expression(source.cut(start + 1, end - 1), scope, reading))
        elif kind == "stray":
            message = f"This brace has no partner. Write {text}{text} to show a brace."
            reading.complain(message, source.cut(start, end).whole)
        elif scope.variable(text):
            message = (
                f"{{{text}}} could be markup or the variable. Write {{({text})}} for its value, or rename it."
            )
            reading.complain(message, source.cut(start, end).whole)
        elif text.startswith("/") and open_tags[-1:] != [text[1:]]:
            wanted = f"Close {{{open_tags[-1]}}} first." if open_tags else f"Put {{{text[1:]}}} before it."
            reading.complain(f"{{{text}}} does not close anything. {wanted}", source.cut(start, end).whole)
        else:
            parts.append(Markup(text))
            if text != "pause":
                open_tags = open_tags[:-1] if text.startswith("/") else [*open_tags, text]
    return (*parts, *(Markup(f"/{tag}") for tag in reversed(open_tags)))
