"""A line or a choice as the player sees it, in a language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.failures import refuse
from model.engine.core.values import as_int, show
from model.engine.primitives import describe, list_in, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Phrase, Tables
    from model.engine.primitives import Json


@dataclass(eq=False, slots=True)
class Span:
    """Text with its styles, "italic" and "bold". A pause has no text, and the one style "pause"."""

    text: str
    styles: list[str]


def _translation(tables: Tables, language: str | None, id: str) -> list[Json] | None:
    if language is None or language not in tables.languages:
        return None
    return tables.languages[language].get(id)


def spans_of(tables: Tables, language: str | None, phrase: Phrase, values: list[str]) -> list[Span]:
    translated = _translation(tables, language, phrase.id)
    spans: list[Span] = []
    styles: list[str] = []
    for part in phrase.parts if translated is None else translated:
        text = text_in(part)
        index = as_int(part)
        markup = list_in(part)
        if text is not None:
            spans.append(Span(text, styles))
        elif index is not None:
            spans.append(Span(values[index], styles))
        elif markup is not None:
            tag = show(markup[0])
            if tag == "pause":
                spans.append(Span("", [tag]))
            elif tag == "/italic" or tag == "/bold":
                styles = styles[: max(0, len(styles) - 1)]
            else:
                styles = styles + [tag]
    return spans


def plain_text(spans: list[Span]) -> str:
    texts: list[str] = []
    for span in spans:
        texts.append(span.text)
    return "".join(texts)


def speaker_of(tables: Tables, language: str | None, phrase: Phrase) -> str | None:
    """None for narration."""
    translated = _translation(tables, language, phrase.speaker_id)
    return phrase.speaker if translated is None else text_in(translated[0])


def switch_language(m: Machine, language: str | None) -> None:
    """None is the chart's own words."""
    if language is None or language in m.tables.languages:
        m.language = language
    else:
        known = ", ".join(sorted(m.tables.languages))
        refuse("value", f"{m.tables.key} has no language {describe(language)}; it has [{known}]")
