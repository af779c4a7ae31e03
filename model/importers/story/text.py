"""Writes a story's words as lines of script, so that they reach the player as they were."""

import re
from collections.abc import Sequence

from model import limits
from model.importers.story.passages import UnsupportedError
from model.script.syntax.markup import markup_name, normalise_markup
from model.script.syntax.nodes import ChoiceLine
from model.script.syntax.statements import format_speech, parse_line
from model.script.syntax.tags import format_tag
from model.script.syntax.triggers import format_choice
from model.script.syntax.words import parse_words


def literal(text: str) -> str:
    """A piece of plain text, to be joined with `{values}` and `{markup}` into words."""
    return re.sub(r"\r\n?|\n", "{newline}", text.replace("{", "{{").replace("}", "}}"))


def speech(speaker: str, words: str, tags: Sequence[str] = (), expression: str = "") -> str:
    """With no speaker, narration."""
    return format_speech(speaker, words, expression, tags)


def choice(words: str, guard: str = "", once: bool = False, tags: Sequence[str] = ()) -> str:
    pieces = (
        format_choice(words[each.start : each.end])[1:-1]
        if each.kind == "text"
        else words[each.start : each.end]
        for each in parse_words(words)
    )
    parts = ["once" if once else "", f"[{guard}]" if guard else "", *map(format_tag, tags)]
    rest = "".join(f" {each}" for each in parts if each) + ":"
    # Speech in a choice reads better in single quotes than with a backslash before each of its own.
    plain = parse_line(f"'{words}'{rest}") if '"' in words and "\\" not in words else None
    is_plain = isinstance(plain, ChoiceLine) and plain.words_source.text == words
    return f"'{words}'{rest}" if is_plain else f'"{"".join(pieces)}"{rest}'


class WordsWriter:
    """Builds words whose styles may overlap, as those of a script may not."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._open: list[tuple[str, str]] = []

    def add(self, words: str) -> None:
        self._pieces.append(words)

    def open(self, name: str, markup: str) -> None:
        """`name` is what closes it. `markup` is like `bold` or `size=2`."""
        if normalise_markup(markup) is None or len(self._open) > limits.BLOCK_DEPTH:
            raise UnsupportedError(f"The markup {name} has no equivalent as it is written here.")
        self._open.append((name, markup))
        self.add(f"{{{markup}}}")

    def close(self, name: str) -> bool:
        """Whether it was open."""
        names = [each for each, _ in reversed(self._open)]
        if name not in names:
            return False
        ended = self._end(names.index(name) + 1)
        for each in ended[1:]:
            self.open(*each)
        return True

    def close_all(self) -> bool:
        """Whether any was open."""
        return bool(self._open and self._end(len(self._open)))

    def _end(self, count: int) -> list[tuple[str, str]]:
        self._open, ended = self._open[:-count], self._open[-count:]
        self._pieces += (f"{{/{markup_name(markup)}}}" for _, markup in reversed(ended))
        return ended

    def words(self) -> str:
        return "".join(self._pieces)
