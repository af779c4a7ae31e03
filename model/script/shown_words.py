"""What an element's scripts put before the player."""

from collections.abc import Iterator

from model.script.nodes import Expr, Say, Template, choices_in, statements_in
from model.script.selections import value_uses
from model.script.typecheck.elements import ElementScripts


def words_in(scripts: ElementScripts) -> Iterator[Template]:
    """Those of each choice, reason and line."""
    yield from filter(None, (scripts.choice, scripts.reason))
    for block in scripts.blocks.values():
        for choice in choices_in(block):
            yield from filter(None, (choice.words, choice.reason))
    yield from (each.words for each in _lines_in(scripts))


def values_shown_in(scripts: ElementScripts) -> Iterator[Expr]:
    """Also those that name a speaker, but not those that only choose words."""
    yield from (use.value for words in words_in(scripts) for use in value_uses(words) if not use.keyword)
    yield from (each.speaker_value for each in _lines_in(scripts) if each.speaker_value)


def _lines_in(scripts: ElementScripts) -> Iterator[Say]:
    statements = (each for block in scripts.blocks.values() for each in statements_in(block))
    return (each for each in statements if isinstance(each, Say))
