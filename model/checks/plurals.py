"""Finds plurals and ordinals whose forms are not those of the chart's language."""

from collections.abc import Iterator

from model.checks.context import CheckContext
from model.checks.finding import Finding
from model.checks.wording import subject
from model.compiler.locales import first_locale
from model.dialogue.plural_forms import form_problems
from model.script.selections import selections_in
from model.script.shown_words import words_in


def plural_forms(context: CheckContext) -> Iterator[Finding]:
    language = context.chart.language
    advice = "" if language else " If the chart is not in English, set its language."
    for key, scripts in context.analysis.scripts.items():
        for words in () if key in context.broken else words_in(scripts):
            if any(selections_in(words)):
                for problem in form_problems(words, first_locale(language)):
                    yield Finding("plural-forms", key, f"{subject(context.chart, key)}: {problem}{advice}")
