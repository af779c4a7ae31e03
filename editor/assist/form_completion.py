"""What can follow a brace inside a `{plural}`, an `{ordinal}` or a `{select}`."""

from model.compiler.locales import first_locale
from model.dialogue.plural_forms import form_examples
from model.script.diagnostics import CheckResult
from model.script.scope import Scope
from model.script.syntax.forms import CLOSERS, EXACT, SELECTORS
from model.script.syntax.words import WordsPiece, parse_words
from model.script.typecheck.expressions import check_expression


def open_forms(words: str, scope: Scope) -> dict[str, str]:
    """The tags of the forms that the innermost open selection still lacks, each with what it is for."""
    selections: list[tuple[WordsPiece, set[str]]] = []
    for piece in parse_words(words):
        if piece.keyword in SELECTORS:
            selections.append((piece, set()))
        elif selections and piece.kind == "markup":
            if piece.text in CLOSERS:
                selections.pop()
            else:
                selections[-1][1].add(piece.text)
    if not selections:
        return {}
    selector, given = selections[-1]
    if "other" in given:
        return {f"/{selector.keyword}": ""}
    forms = _forms(selector, scope) | {"other": "any other value"}
    return {tag: detail for tag, detail in forms.items() if tag not in given}


def _forms(selector: WordsPiece, scope: Scope) -> dict[str, str]:
    if selector.keyword != "select":
        return form_examples(first_locale(scope.names.chart.language), selector.keyword)
    kind = check_expression(selector.text, scope, CheckResult()).type
    if enum := scope.names.enum_of(kind):
        return {EXACT + each.name: enum.name for each in enum.options}
    return {f"{EXACT}true": "", f"{EXACT}false": ""} if kind == "bool" else {}
