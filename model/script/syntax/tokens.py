"""Splits a parsed line into tokens, for highlighting and completion. The tokens tile the text."""

import re
from typing import Literal, NamedTuple, assert_never, cast

from model.script.syntax.nodes import (
    AssignLine,
    AwaitLine,
    BranchLine,
    CallLine,
    ChoiceLine,
    DirectionLine,
    HeadingLine,
    InvalidLine,
    JumpLine,
    LineSyntax,
    LogLine,
    OnceLine,
    PassLine,
    RaiseLine,
    ReturnLine,
    SectionCallLine,
    SpeechLine,
    TimeoutLine,
    TriviaLine,
    VariantsLine,
    WaitLine,
)
from model.script.syntax.quoting import QUOTED_SO_FAR
from model.script.syntax.source import SourceText
from model.script.syntax.vocabulary import EXPRESSION_KEYWORDS, FUNCTIONS
from model.script.syntax.words import parse_words

TokenKind = Literal[
    "space", "punctuation", "comment", "string", "number", "name", "keyword", "function",
    "speaker", "event", "section", "text", "value", "markup", "stray",
]  # fmt: skip

_CODE = re.compile(
    rf"(?P<space>\s+)|(?P<string>{QUOTED_SO_FAR})|(?P<comment>#.*)|(?P<number>\d[\w.]*)|(?P<name>\w+)"
    r"|(?P<punctuation>.)"
)


class Token(NamedTuple):
    kind: TokenKind
    source: SourceText
    children: "tuple[Token, ...]" = ()
    """For a `{value}`, the code between its braces."""


def tokenize_line(line: LineSyntax) -> list[Token]:
    """Whatever the line's own structure does not account for is tokenized as code."""
    tokens, position = list[Token](), 0
    for token in _structural_tokens(line):
        if token.source.text:
            tokens += tokenize_code(SourceText(line.text[position : token.source.start], position))
            tokens.append(token)
            position = token.source.end
    return tokens + tokenize_code(SourceText(line.text[position:], position))


def _structural_tokens(line: LineSyntax) -> list[Token]:
    match line:
        case SpeechLine():
            value = tuple(tokenize_code(line.speaker_value)) if line.speaker_value else ()
            speaker = Token("value" if value else "speaker", line.speaker_source, value)
            face = [Token("markup", line.expression_source)] if line.expression_source else []
            return [
                speaker,
                *face,
                *tokenize_words(line.words_source),
                *(Token("markup", x) for x in line.tags),
            ]
        case DirectionLine():
            names = [Token("string", each) for each in (line.subject, *line.attributes) if each]
            place = [Token("keyword", line.at), Token("string", line.place)] if line.at and line.place else []
            return [Token("keyword", line.keyword), *names, *place]
        case RaiseLine():
            after = [Token("keyword", line.after)] if line.after else []
            return [Token("keyword", line.keyword), Token("event", line.event_source), *after]
        case WaitLine() | TimeoutLine():
            return [Token("keyword", line.keyword)]
        case ChoiceLine():
            return _choice_tokens(line)
        case HeadingLine(name=name) | JumpLine(target_source=name) | SectionCallLine(section=name):
            return [Token("keyword", line.keyword), Token("section", name)]
        case AwaitLine() | VariantsLine() | BranchLine() | LogLine() | OnceLine() | PassLine() | ReturnLine():
            return [Token("keyword", line.keyword)]
        case TriviaLine() | AssignLine() | CallLine() | InvalidLine():
            return []
        case _:
            assert_never(line)


def _choice_tokens(line: ChoiceLine) -> list[Token]:
    tokens = [
        Token("keyword", each)
        for each in (line.once, line.locked, line.cooldown and line.cooldown.keyword)
        if each
    ]
    tokens += [Token("markup", each) for each in line.tags]
    for words in filter(None, (line.words_source, line.reason_source)):
        quotes = (SourceText(line.text[place], place) for place in (words.start - 1, words.end))
        tokens += [*tokenize_words(words), *(Token("punctuation", each) for each in quotes)]
    return sorted(tokens, key=lambda each: each.source.start)


def tokenize_words(words: SourceText) -> list[Token]:
    tokens = []
    for piece in parse_words(words.text):
        source = SourceText(words.text[piece.start : piece.end], words.start + piece.start)
        children = tokenize_code(piece.inside(words)) if piece.kind == "value" else []
        if piece.keyword:
            start = source.start + source.text.index(piece.keyword)
            children.insert(0, Token("keyword", SourceText(piece.keyword, start)))
        if piece.suffix:
            start = source.start + source.text.rindex(piece.suffix)
            children.append(Token("keyword", SourceText(piece.suffix, start).slice(0)))
        tokens.append(Token(piece.kind, source, tuple(children)))
    return tokens


def tokenize_code(code: SourceText) -> list[Token]:
    """Works on code that does not parse, as while it is being typed."""
    tokens = []
    for match in _CODE.finditer(code.text):
        kind = cast(TokenKind, match.lastgroup)
        if match[0] in EXPRESSION_KEYWORDS:
            kind = "keyword"
        elif match[0] in FUNCTIONS and code.text.startswith("(", match.end()):
            kind = "function"
        tokens.append(Token(kind, SourceText(match[0], code.start + match.start())))
    return tokens
