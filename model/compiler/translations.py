"""Lowers a chart's translations, and finds the locales that its words need."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from model.chart import Speaker
from model.compiler.analysis import Analysis
from model.compiler.locales import first_locale, locale_row
from model.compiler.phrases import (
    check_joined_translation,
    check_translation,
    lower_translation,
    with_selectors,
)
from model.compiler.program import CompiledPhrase, Parts
from model.engine.core.tables import LocaleRow
from model.engine.core.words import term_key
from model.script.nodes import Expr, Markup, Say, Template
from model.script.selections import value_uses
from model.script.syntax.forms import needs_locale
from model.script.terms import TermFinder

Translations = Mapping[str, Mapping[str, str]]
"""By language, then by the id of a line, choice or speaker: its words, with braces as in the chart.

A language also has each term under its `term_key`, and may have a locale under `LOCALE`.
"""
LOCALE = "~locale"
"""For the code of the locale whose rules a language follows, where its name does not say."""


class TranslationLowering:
    def __init__(
        self, analysis: Analysis, phrases: Mapping[str, CompiledPhrase], joined: Mapping[str, Say]
    ) -> None:
        self._analysis, self._joined, self._originals = analysis, joined, phrases
        self.phrases = dict(phrases)
        """Each gains the variables by which a translation of it chooses a form."""
        self.languages: dict[str, dict[str, Parts]] = {}
        self.locales: dict[str, LocaleRow] = {}
        self._add_locale("", "", (each.parts for each in phrases.values()))

    def add(self, language: str, texts: Mapping[str, str], speakers: Iterable[Speaker]) -> None:
        lowered: dict[str, Parts] = {each.id: (texts[each.id],) for each in speakers if texts.get(each.id)}
        for key, phrase in self._originals.items():
            if phrase.speaker_value is not None:
                lowered |= self._terms(phrase.values[phrase.speaker_value], texts)
            text = texts.get(key, "")
            if text and "{" not in text and "}" not in text and key not in self._joined:
                lowered[key] = (text,) if phrase.lead_in is None else (phrase.lead_in, text)
            elif words := self._words(phrase, texts):
                self.phrases[key] = with_selectors(self.phrases[key], words)
                marks = {}
                for use in (each for each in value_uses(words) if not each.keyword):
                    if terms := self._terms(use.value, texts):
                        marks[use.place] = Markup(f"term={use.value.type}")
                        lowered |= terms
                lowered[key] = lower_translation(self.phrases[key], tuple(_marked(words, marks)))
        self.languages[language] = lowered
        self._add_locale(language, texts.get(LOCALE, language), lowered.values())

    def _words(self, phrase: CompiledPhrase, texts: Mapping[str, str]) -> Template | None:
        if not (texts.get(phrase.id) or phrase.id in self._joined):
            return None
        scope = self._analysis.names.scope(self._analysis.chart.find(phrase.owner))
        if phrase.id in self._joined:
            return check_joined_translation(phrase, self._joined[phrase.id], texts, scope)
        return check_translation(phrase, texts[phrase.id], scope)

    @cached_property
    def _finder(self) -> TermFinder:
        return TermFinder(self._analysis.names, self._analysis.scripts.values())

    def _terms(self, value: Expr, texts: Mapping[str, str]) -> dict[str, Parts]:
        keys = (term_key(each.kind, each.text) for each in self._finder.terms(value) if not each.is_fragment)
        return {key: (texts[key],) for key in keys if texts.get(key)}

    def _add_locale(self, language: str, code: str, phrases: Iterable[Parts]) -> None:
        """A language that Babel does not know follows the chart's own."""
        if any(isinstance(part, tuple) and needs_locale(part[0]) for parts in phrases for part in parts):
            self.locales[language] = locale_row(first_locale(code, self._analysis.chart.language))


def _marked(words: Template, marks: Mapping[int, Markup]) -> Iterator[str | Expr | Markup]:
    for place, part in enumerate(words):
        if place in marks:
            yield marks[place]
        yield part
