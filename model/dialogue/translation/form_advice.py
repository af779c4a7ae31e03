"""Tells a translator which forms the language needs for a line, and writes out their tags."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.dialogue.plural_forms import forms_guide, needed_forms
from model.dialogue.translation.originals import Original, checked_or_empty
from model.dialogue.translation.skeletons import once_per_scope, skeleton_of
from model.script.nodes import Template
from model.script.scope import Scope
from model.script.selections import ValueUse, value_uses

if TYPE_CHECKING:
    from babel import Locale

_UNKNOWN = (
    "Cuechart does not know this language, so its numbers follow the chart's own. "
    "Give a code such as fr after Language: in the header of its PO file."
)


def numbers_in(original: Original) -> list[ValueUse]:
    """Those that the words show or choose by, each once."""
    return _numbers(original.checked_words)


def _numbers(words: Template) -> list[ValueUse]:
    uses = (each for each in value_uses(words) if each.value.type in ("int", "float"))
    return list({each.value: each for each in uses}.values())


def form_advice(original: Original, locale: Locale | None) -> list[str]:
    """Some sentences, if there is a number in the words."""
    if original.is_plain or "{" not in original.words:
        return []
    return _advice(original.scope, skeleton_of(original.words), locale)


@once_per_scope
def _advice(scope: Scope, words: str, locale: Locale | None) -> list[str]:
    checked = checked_or_empty(scope, words)
    if not (numbers := _numbers(checked)):
        return []
    if locale is None:
        return [_UNKNOWN]
    advice = [forms_guide(locale, "plural")]
    if len(needed_forms(locale, numbers[0].value.type == "int")) > 1:
        advice.append(f"Where words depend on the number, write {plural_of(numbers[0], locale, '…')}")
    if any(each.keyword == "ordinal" for each in value_uses(checked)):
        advice.append(forms_guide(locale, "ordinal"))
    return advice


def plural_of(number: ValueUse, locale: Locale, words: str) -> str:
    """A `{plural}` with these words in each form that the language needs."""
    suffix = f" as {number.number_format.pattern}" if number.number_format else ""
    forms = needed_forms(locale, number.value.type == "int" and not suffix)
    return f"{{plural {number.value.text}{suffix}}}{''.join(f'{{{x}}}{words}' for x in forms)}{{/plural}}"
