"""Which plural forms a language needs, and which of them some words lack."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from model.compiler.locales import locale_row
from model.engine.core.numerals import form_of, numeral_of
from model.engine.core.values import show
from model.script.nodes import Template
from model.script.selections import Selection, selections_in
from model.script.syntax.forms import EXACT, FORMS, MOST_PLACES, NumberFormat
from model.wording import listed

if TYPE_CHECKING:
    from babel import Locale

_WHOLE_SAMPLES = [str(each) for each in range(201)]
_FRACTION_SAMPLES = [show(each / 10) for each in (15, 25, *range(1, 24)) if each % 10]
_RARE_SAMPLES = ["1000", "1000000"]
"""A form that only these take, as in French, is not insisted on."""
_PLAIN = NumberFormat(0, MOST_PLACES, False)


@lru_cache(maxsize=256)
def _samples(locale: Locale, kind: str, number_format: NumberFormat, is_whole: bool) -> dict[str, list[str]]:
    """By form, in the usual order: numbers that take it."""
    found: dict[str, list[str]] = {each: [] for each in FORMS}
    for sample in _WHOLE_SAMPLES + ([] if is_whole else _FRACTION_SAMPLES) + _RARE_SAMPLES:
        if numeral := numeral_of(sample, number_format.fewest_places, number_format.most_places):
            found[form_of(locale_row(locale), kind, numeral)].append(sample)
    return {form: samples for form, samples in found.items() if samples}


def needed_forms(locale: Locale, is_whole: bool) -> list[str]:
    """Those that a `{plural}` of such a number should have."""
    samples = _samples(locale, "plural", _PLAIN, is_whole)
    return [x for x in FORMS if x == "other" or set(samples.get(x, ())).difference(_RARE_SAMPLES)]


def form_examples(locale: Locale, kind: str) -> dict[str, str]:
    """By each of the language's forms: some numbers that take it."""
    samples = _samples(locale, kind, _PLAIN, kind == "ordinal")
    return {form: ", ".join(numbers[:3]) for form, numbers in samples.items()}


def forms_guide(locale: Locale, kind: str) -> str:
    examples = [f"{{{form}}} {numbers}" for form, numbers in form_examples(locale, kind).items()]
    if len(examples) == 1:
        return f"{locale.english_name} needs no {kind} forms."
    return f"{kind.capitalize()} forms in {locale.english_name}: {'; '.join(examples)}."


def form_problems(words: Template, locale: Locale) -> Iterator[str]:
    """A sentence for each selection that does not fit the language."""
    for selection in selections_in(words):
        kind, name = selection.use.keyword, locale.english_name
        if kind == "select":
            continue
        known = {"other", *(each.form for each in locale_row(locale).rules if each.kind == kind)}
        subject = f"{{{kind} {selection.use.value.text}}}"
        if missing := _missing(selection, locale):
            forms = [f"{{{form}}} (as for {sample})" for form, sample in missing.items()]
            yield f"{subject} lacks {listed(forms)}, which {name} needs."
        elif foreign := [f"{{{x}}}" for x in selection.forms if x in FORMS and x not in known]:
            remedy = f"Delete it, or write a single number like {{{EXACT}0}}."
            yield f"{subject} has {foreign[0]}, which {name} never uses. {remedy}"


def _missing(selection: Selection, locale: Locale) -> dict[str, str]:
    """By form, a number that takes it."""
    use, missing = selection.use, {}
    samples = _samples(locale, use.keyword, use.number_format or _PLAIN, use.value.type == "int")
    for form, numbers in samples.items():
        left = (x for x in numbers if EXACT + x not in selection.forms and x not in _RARE_SAMPLES)
        if form not in selection.forms and (sample := next(left, None)):
            missing[form] = sample
    # Where only fractions take `other`, as in Russian, a whole number's last form may be written as that.
    return {} if "other" not in samples and list(missing) == list(samples)[-1:] else missing
