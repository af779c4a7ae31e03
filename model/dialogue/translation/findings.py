"""What is wrong with a chart's translations, for the checks and the exporters."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from model.chart import Chart
from model.chart.titles import one_line
from model.dialogue.translation.loading import languages_within
from model.project.context import ChartContext

if TYPE_CHECKING:
    from model.dialogue.translation.languages import Language


class TranslationProblem(NamedTuple):
    code: Literal["stale-translation", "broken-translation", "translation-file", "plural-forms"]
    element: str
    """An id in the resolved chart, or nothing for the chart as a whole."""
    message: str


def translation_problems(chart: Chart, context: ChartContext) -> Iterator[TranslationProblem]:
    """Takes the chart before it is resolved. A translation that is only missing is no problem."""
    return _problems(languages_within(chart, context))


def _problems(languages: Iterable[tuple[str, Language]]) -> Iterator[TranslationProblem]:
    for prefix, language in languages:
        if error := language.refusal:
            place = f", {error.place}," if error.place else ""
            message = f"{language.file.name}{place} {error.cause}."
            yield TranslationProblem("translation-file", prefix.removesuffix("/"), message)
        remedy = f"Check it in the Translations panel or {language.file.name}."
        for each in [x for x in language.translations if x.status not in ("current", "missing")]:
            is_name = each.original.kind == "name"
            element = prefix.removesuffix("/") if is_name and prefix else prefix + each.original.element
            subject = f'The {language.name} translation of "{one_line(each.original.words, 40)}"'
            if each.status == "stale":
                message = f"{subject} was made for other words. {remedy}"
                yield TranslationProblem("stale-translation", element, message)
            elif each.status == "incomplete":
                message = f"{subject} is not right for every number. {each.problem} {remedy}"
                yield TranslationProblem("plural-forms", element, message)
            elif each.status == "unconfirmed":
                message = f"{subject} is marked fuzzy and may be a guess, so players get the original."
                yield TranslationProblem("broken-translation", element, f"{message} {remedy}")
            elif each.status == "broken":
                message = f"{subject} cannot be used, so players get the original. {each.problem}"
                yield TranslationProblem("broken-translation", element, message)


def unusable_translations(languages: Iterable[tuple[str, Language]]) -> list[str]:
    """What an export has to leave out, a sentence each."""
    problems = _problems(languages)
    return list(dict.fromkeys(each.message for each in problems if each.code == "broken-translation"))
