"""The grammar of a spoken line: `Speaker (expression): words #tag`."""

import re

from model.script.syntax.nodes import InvalidLine, SpeechLine
from model.script.syntax.quoting import QUOTED_NAME, unquote
from model.script.syntax.source import SourceText, indent_of
from model.script.syntax.tags import split_tags

EXPRESSION = r"\(([\w -]*)\)"
SPEECH = re.compile(
    rf"[ \t]*+({QUOTED_NAME}|\{{([^{{}}]++)\}}|[^:：=\"(#]*+)[ \t]*+(?:{EXPRESSION})?[ \t]*[:：][ \t]*"
)
PROSE = re.compile(r'[^:：="(#]*+(?:(?<=\d)[:：]\d\d|(?<=[a-z])://)')
"""A line whose first colon is part of a time or a web address."""


def parse_speech_line(text: str, match: re.Match[str]) -> SpeechLine:
    speaker = SourceText(match[1].rstrip(), match.start(1))
    words, tags = split_tags(SourceText(text[match.end() :].rstrip(" \t"), match.end()))
    return SpeechLine(
        speaker="" if match[2] else unquote(speaker.text),
        speaker_span=(speaker.start, speaker.end),
        words_source=words,
        speaker_value=SourceText(text).slice(*match.span(2)) if match[2] else None,
        expression_source=None if match[3] is None else SourceText(text).slice(*match.span(3)),
        tags=tags,
        text=text,
        indent=indent_of(text),
    )


def parse_prose(text: str, match: re.Match[str]) -> InvalidLine:
    source = SourceText(text).slice(0)
    message = f'To say this, put a speaker first: "Guard: {source.text[:20]}". To narrate, put a colon first.'
    return InvalidLine(text=text, indent=indent_of(text), errors=(source.error(message),))
