"""Lowers the words of lines and choices, and their translations."""

from model.chart import Speaker
from model.chart.ids import derived_id
from model.compiler.program import CompiledPhrase, Parts
from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Markup, Template, values_in
from model.script.scope import Scope
from model.script.typecheck.words import check_words


def fingerprint(expression: Expr) -> str:
    """The same for the same meaning, whatever the spacing and whatever things are called."""
    return derived_id(*(f"{node.op} {len(node.args)} {node.value!r}" for node in expression.walk()))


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
    keys = _keys(words)
    values = dict(zip(keys, values_in(words), strict=True))
    parts = _parts(words, [list(values).index(each) for each in keys])
    return CompiledPhrase(key, owner, key == owner, speaker, parts, tuple(values.values()), tuple(values))


def lower_translation(phrase: CompiledPhrase, text: str, scope: Scope) -> Parts | None:
    """None if it cannot be read, or shows a value that the original does not."""
    checked = CheckResult()
    words = check_words(text, scope, checked)
    keys = _keys(words)
    if checked.diagnostics or not set(keys) <= set(phrase.keys):
        return None
    return _parts(words, [phrase.keys.index(each) for each in keys])
