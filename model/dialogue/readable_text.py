"""Finds the text that players read in a typed line, without its speaker, values, markup and escapes."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from model.script.syntax.nodes import ChoiceLine, SpeechLine
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.triggers import parse_trigger
from model.script.syntax.words import parse_words

_QUOTED_CHARACTER = re.compile(r"""\\["”'\\]|.""", re.DOTALL)


class TextRun(NamedTuple):
    """Literal text between two values or pieces of markup."""

    text: str
    columns: tuple[int, ...]
    """Where each character starts in the typed line, and where the last ends. An escape takes several."""
    closing_quote: str = ""
    """Of the choice or reason that it is in."""

    def span(self, start: int, end: int) -> tuple[int, int]:
        return self.columns[start], self.columns[end]


def runs_in_line(text: str) -> list[TextRun]:
    match line := parse_line(text):
        case SpeechLine():
            return list(_runs(line.words_source, ""))
        case ChoiceLine():
            sources = filter(None, (line.words_source, line.reason_source))
            return [run for each in sources for run in _runs(each, text[each.end])]
    return []


def runs_in_trigger(text: str) -> list[TextRun]:
    trigger = parse_trigger(text)
    if trigger.kind != "choice" or trigger.error:
        return []
    start, end = trigger.spans[0]
    return list(_runs(SourceText(text[start:end], start), text[end]))


def whole_run(text: str) -> TextRun:
    """For a text that has no syntax, such as a note."""
    return TextRun(text, tuple(range(len(text) + 1)))


def _runs(words: SourceText, quote: str) -> Iterator[TextRun]:
    for is_text, group in groupby(parse_words(words.text), lambda piece: piece.kind == "text"):
        if not is_text:
            continue
        pieces, characters = list(group), list[tuple[str, int]]()
        for piece in pieces:
            if piece.end - piece.start != len(piece.text):
                characters.append((piece.text, piece.start))
            elif quote:
                found = _QUOTED_CHARACTER.finditer(piece.text)
                characters += ((each[0][-1], piece.start + each.start()) for each in found)
            else:
                characters += zip(piece.text, range(piece.start, piece.end), strict=True)
        columns = (*(column for _, column in characters), pieces[-1].end)
        text = "".join(character for character, _ in characters)
        yield TextRun(text, tuple(words.start + each for each in columns), quote)
