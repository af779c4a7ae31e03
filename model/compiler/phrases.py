"""Lowers the words of lines and choices, and their translations."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from model.chart import Speaker
from model.chart.ids import derived_id
from model.compiler.conditional_words import with_guarded_values
from model.compiler.program import CompiledPhrase, Parts
from model.script.diagnostics import CheckResult
from model.script.nodes import ConstExpr, Expr, Markup, Say, Template, values_in
from model.script.scope import Scope
from model.script.selections import value_uses
from model.script.syntax.forms import SELECTORS
from model.script.syntax.words import RUN_ON
from model.script.typecheck.words import check_words

_digest = lru_cache(maxsize=4096)(derived_id)


def fingerprint(expression: Expr) -> str:
    """The same for the same meaning, whatever the spacing and whatever things are called."""
    return _digest(*[f"{node.op} {len(node.args)} {_identity(node)!r}" for node in expression.walk()])


def _identity(node: Expr) -> object:
    return node.option_ids if node.op == "const" and node.option_ids else node.value


def _keys(words: Template) -> list[str]:
    """A value that is repeated is worked out once, unless it rolls dice."""
    keys: list[str] = []
    for value in values_in(words):
        key = fingerprint(value)
        while value.uses("chance", "random") and key in keys:
            key = derived_id(key)
        keys.append(key)
    return keys


def _parts(words: Template, indexes: list[int]) -> Parts:
    places = iter(indexes)
    return tuple(
        next(places) if isinstance(p, Expr) else (p.tag,) if isinstance(p, Markup) else p for p in words
    )


def lower_phrase(key: str, owner: str, speaker: Speaker | None, words: Template) -> CompiledPhrase:
    if len(words) == 1 and isinstance(words[0], str):
        return CompiledPhrase(key, owner, key == owner, speaker, (words[0],), (), ())
    words = with_guarded_values(words)
    keys = _keys(words)
    values = dict(zip(keys, values_in(words), strict=True))
    parts = _parts(words, [list(values).index(each) for each in keys])
    return CompiledPhrase(key, owner, key == owner, speaker, parts, tuple(values.values()), tuple(values))


def lower_line(line: Say, owner: str, speaker: Speaker | None) -> CompiledPhrase:
    phrase = lower_phrase(line.id, owner, speaker, line.words)
    if not (
        line.speaker_value or line.continues or line.pieces or line.expression or line.tags or line.runs_on
    ):
        return phrase
    if line.speaker_value:
        values = (*phrase.values, line.speaker_value)
        keys = (*phrase.keys, derived_id("speaker", fingerprint(line.speaker_value)))
        phrase = replace(phrase, values=values, keys=keys, speaker_value=len(values) - 1)
    if line.continues and not line.runs_on:
        index = len(phrase.values)
        values = (*phrase.values, ConstExpr("text", "", RUN_ON))
        keys = (*phrase.keys, derived_id("lead-in"))
        phrase = replace(phrase, values=values, keys=keys, parts=(index, *phrase.parts), lead_in=index)
    joined = tuple(each.id for each in line.pieces[1:] if isinstance(each, Say))
    return replace(phrase, expression=line.expression, tags=line.tags, joined=joined, runs_on=line.runs_on)


def check_translation(phrase: CompiledPhrase, text: str, scope: Scope) -> Template | None:
    """None if it cannot be read, or shows a value that the original does not."""
    checked = CheckResult()
    words = check_words(text, scope, checked)
    return words if not checked.diagnostics and _fits(phrase, words) else None


def check_joined_translation(
    phrase: CompiledPhrase, line: Say, texts: Mapping[str, str], scope: Scope
) -> Template | None:
    """A piece with no usable translation keeps its own words. None if no piece has one."""
    words: Template = ()
    is_translated = False
    for piece in line.pieces:
        if isinstance(piece, Say):
            own = lower_phrase(piece.id, "", None, piece.words)
            translated = check_translation(own, texts.get(piece.id, ""), scope)
            words += translated or piece.words
            is_translated = is_translated or bool(translated)
        else:
            words += piece
    return words if is_translated and _fits(phrase, words) else None


def _fits(phrase: CompiledPhrase, words: Template) -> bool:
    """A translation may choose a form by any variable, since reading one changes nothing."""
    words = with_guarded_values(words)
    uses = zip(_keys(words), value_uses(words), strict=True)
    return all(
        key in phrase.keys or (use.keyword in SELECTORS and use.value.op == "var") for key, use in uses
    )


def with_selectors(phrase: CompiledPhrase, translation: Template) -> CompiledPhrase:
    """Adds the variables that only this translation reads, so that a line keeps them in every language."""
    read = (use.value for use in value_uses(translation) if use.keyword and use.value.op == "var")
    added = {key: each for each in read if (key := fingerprint(each)) not in phrase.keys}
    if not added:
        return phrase
    return replace(phrase, values=(*phrase.values, *added.values()), keys=(*phrase.keys, *added))


def lower_translation(phrase: CompiledPhrase, words: Template) -> Parts:
    """Takes a checked translation, and the phrase with its selectors."""
    words = with_guarded_values(words)
    parts = _parts(words, [phrase.keys.index(each) for each in _keys(words)])
    return parts if phrase.lead_in is None else (phrase.lead_in, *parts)
