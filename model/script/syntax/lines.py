"""Tells a script's lines apart by how they start, and keeps the ids of spoken ones through edits."""

import re
from typing import NamedTuple

from model.script.syntax.quoting import QUOTED_NAME, quote, unquote

KEYWORD = re.compile(r"\s*(if|elif|else|raise|broadcast|log)(?=[\s(:\"']|\Z)(?!\s*[-+*/%]*=(?!=))")
VARIANTS = re.compile(r"\s*(sequence|cycle|shuffle)\s*:\s*\Z")
_SPEECH = re.compile(rf'[ \t]*+({QUOTED_NAME}|[^:="(#]*+(?:\([\w ]*\))?)[ \t]*:[ \t]*')


class Speech(NamedTuple):
    speaker: str
    """Empty for narration."""
    words: str
    speaker_span: tuple[int, int]
    words_start: int


def parse_speech(line: str) -> Speech | None:
    match = None if KEYWORD.match(line) or VARIANTS.match(line) else _SPEECH.match(line)
    if not match:
        return None
    speaker = match[1].rstrip()
    span = (match.start(1), match.start(1) + len(speaker))
    return Speech(unquote(speaker), line[match.end() :].rstrip(" \t"), span, match.end())


def is_spoken(line: str) -> bool:
    return parse_speech(line) is not None


def format_speaker(name: str) -> str:
    speech = parse_speech(f"{name}: x")
    return name if speech and speech.speaker == name else quote(name)
