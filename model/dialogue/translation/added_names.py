"""Follows renames of the names that only a translation's forms use: its own selectors, and `{=options}`."""

from collections.abc import Iterator

from model.dialogue.translation.skeletons import once_per_scope, skeleton_of
from model.script.diagnostics import CheckResult, NameUse
from model.script.rewriting import rewrite_spans
from model.script.scope import Scope
from model.script.syntax.forms import EXACT, SELECTORS
from model.script.syntax.words import WordsPiece, parse_words
from model.script.typecheck.words import check_words

NameIds = tuple[tuple[str, str], ...]
"""Pairs of a name as it was written and its permanent id."""


def selects_by_name(piece: WordsPiece) -> bool:
    return piece.keyword in SELECTORS and piece.text.isidentifier()


def name_ids(scope: Scope, words: str, text: str) -> NameIds:
    return _name_ids(scope, skeleton_of(words), skeleton_of(text)) if "{" in words or "{" in text else ()


@once_per_scope
def _name_ids(scope: Scope, *texts: str) -> NameIds:
    selectors = (each.text for text in texts for each in parse_words(text) if selects_by_name(each))
    variables = [(each.name, each.id) for each in filter(None, map(scope.variable, selectors))]
    options = [(use.name, use.id) for text in texts for use in _option_uses(text, scope) if use.id]
    return tuple(dict.fromkeys(variables + options))


def present_variables(known: NameIds, scope: Scope) -> dict[str, str]:
    """By the name that each had."""
    variables = scope.names.chart.variables
    return {name: variables[key].name for name, key in known if key in variables}


def with_present_options(text: str, known: NameIds, scope: Scope) -> str:
    renamed = {
        use.span: option.name
        for use in (_option_uses(text, scope) if known else ())
        for option in scope.names.enums[use.event].options
        if (use.name, option.id) in known
    }
    return rewrite_spans(text, renamed)


def _option_uses(text: str, scope: Scope) -> Iterator[NameUse]:
    if EXACT in text and scope.names.enums:
        check_words(text, scope, checked := CheckResult())
        for use in checked.uses:
            if use.kind == "option" and text[: use.span.start].replace(" ", "").endswith("{" + EXACT):
                yield use
