"""Free tags: the `#words` that end a line or a choice. They are for the game, not for the player."""

import re

from model.script.syntax.quoting import QUOTED_NAME, quote, unquote
from model.script.syntax.source import SourceText

_PLAIN = r"[^\W\d](?:[\w:.=-]*\w)?"
TAG = rf"#(?:{_PLAIN}|{QUOTED_NAME})"
"""`#1` and `#cats.` are ordinary words."""
TAGS = rf"(?>(?:\s*{TAG})*)"
_TAG = re.compile(TAG)
_WORD = re.compile(rf"#{QUOTED_NAME}(?![^ \t])|[^ \t]+")


def split_tags(source: SourceText) -> tuple[SourceText, tuple[SourceText, ...]]:
    """The words, and the tags that end them."""
    text, end = source.text, len(source.text)
    for word in reversed(list(_WORD.finditer(text)) if "#" in text else []):
        if not _TAG.fullmatch(word[0]):
            break
        end = word.start()
    words = SourceText(text[:end].rstrip(" \t"), source.start)
    return words, find_tags(SourceText(text[end:], source.start + end))


def find_tags(source: SourceText) -> tuple[SourceText, ...]:
    return tuple(SourceText(each[0], source.start + each.start()) for each in _TAG.finditer(source.text))


def tag_names(tags: tuple[SourceText, ...]) -> tuple[str, ...]:
    return tuple(unquote(each.text[1:]) for each in tags)


def format_tag(name: str) -> str:
    """With its `#`, and in quotes if it needs them."""
    return f"#{name if re.fullmatch(_PLAIN, name) else quote(name)}"


def escape_tags(words: str) -> str:
    """Words that stay words at the end of a spoken line."""
    _, tags = split_tags(SourceText(words))
    return f"{words[: tags[-1].start]}{{#}}{words[tags[-1].start + 1 :]}" if tags else words
