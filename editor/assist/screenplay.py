"""How each part of a line looks in the writing view. It depends on that line's text alone."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from model.script.syntax.nodes import (
    ChoiceLine,
    HeadingLine,
    InvalidLine,
    JumpLine,
    SectionCallLine,
    SpeechLine,
)
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import Token, tokenize_line

ScreenplayRole = Literal[
    "speaker", "aside", "narration", "choice", "heading", "jump", "code", "keyword", "literal", "value",
    "comment",
]  # fmt: skip
_CODE_ROLES: dict[str, ScreenplayRole] = {
    "keyword": "keyword", "function": "keyword", "string": "literal", "number": "literal",
    "event": "literal", "comment": "comment", "markup": "aside", "value": "value",
}  # fmt: skip


class RoleRange(NamedTuple):
    start: int
    end: int
    role: ScreenplayRole


def screenplay_roles(text: str) -> Iterator[RoleRange]:
    """Spoken words have no role, and nor has a line that is not understood yet."""
    line = parse_line(text)
    tokens = tokenize_line(line)
    if isinstance(line, SpeechLine):
        start, end = line.speaker_span
        yield RoleRange(start, end, "speaker")
        yield RoleRange(end, line.words_source.start, "aside")
        words = (token for token in tokens if token.source.start >= line.words_source.start)
        yield from _roles(words, None if line.said_by else "narration", "aside")
    elif isinstance(line, ChoiceLine):
        yield RoleRange(line.words_source.start - 1, line.words_source.end + 1, "choice")
        quotes = (line.words_source.start - 1, line.words_source.end)
        yield from _roles((x for x in tokens if x.source.start not in quotes), "choice", "code")
    elif isinstance(line, HeadingLine):
        yield RoleRange(line.keyword.start, line.keyword.end, "aside")
        yield from _roles((x for x in tokens if x.source.start >= line.keyword.end), None, "code", "heading")
    elif isinstance(line, JumpLine | SectionCallLine):
        yield RoleRange(line.keyword.start, line.keyword.end, "jump")
        yield from _roles((x for x in tokens if x.source.start >= line.keyword.end), None, "code")
    elif not isinstance(line, InvalidLine):
        yield from _roles(tokens, None, "code")


def _roles(
    tokens: Iterable[Token],
    words: ScreenplayRole | None,
    rest: ScreenplayRole,
    section: ScreenplayRole = "jump",
) -> Iterator[RoleRange]:
    for kind, source, _ in tokens:
        role = words if kind == "text" else section if kind == "section" else _CODE_ROLES.get(kind, rest)
        if role and kind != "space":
            yield RoleRange(source.start, source.end, role)
