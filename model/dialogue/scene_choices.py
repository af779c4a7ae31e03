"""The words of a scene's choice and of its lock's reason: reading them, and putting others in their place."""

import re
from collections.abc import Callable
from typing import Literal

from model.errors import InputError
from model.script.syntax.nodes import ChoiceLine
from model.script.syntax.scene_lines import unescape_choice
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.words import parse_words

ChoicePart = Literal["choice", "reason"]


def choice_words(line: ChoiceLine) -> dict[ChoicePart, str]:
    """Without the backslashes that quotes need, as a sheet and a translator get them."""
    return {part: _outside_values(each.text, unescape_choice) for part, each in _sources(line).items()}


def reword_scene_choice(line: ChoiceLine, part: ChoicePart, words: str) -> str:
    """The line's text with other words in one part. Its quotes are kept if the words can stand in them."""
    source, wanted = _sources(line)[part], choice_words(line) | {part: words}
    if wanted == choice_words(line):
        return line.text
    before, after = line.text[: source.start], line.text[source.end :]
    escaped = _outside_values(words, lambda text: re.sub(r'(["”\\])', r"\\\1", text))
    for text in (before + escaped + after, f'{before.rstrip()[:-1]}"{escaped}"{after.lstrip()[1:]}'):
        if isinstance(new := parse_line(text), ChoiceLine) and choice_words(new) == wanted:
            return text
    raise InputError(f'A choice cannot hold "{words[:40]}". Check the quotes inside its braces.')


def _sources(line: ChoiceLine) -> dict[ChoicePart, SourceText]:
    sources: dict[ChoicePart, SourceText] = {"choice": line.words_source}
    if line.reason_source is not None:
        sources["reason"] = line.reason_source
    return sources


def _outside_values(words: str, convert: Callable[[str], str]) -> str:
    pieces = ((each.kind, words[each.start : each.end]) for each in parse_words(words))
    return "".join(text if kind == "value" else convert(text) for kind, text in pieces)
