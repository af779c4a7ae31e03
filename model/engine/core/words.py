"""A line or a choice as the player sees it, in a language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.failures import refuse
from model.engine.core.values import as_int, show
from model.engine.primitives import describe, list_in, split, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Phrase, Tables
    from model.engine.primitives import Json


@dataclass(eq=False, slots=True)
class Span:
    """Text with its styles: "italic", "bold", "colour=#rrggbb", "size=N" and "speed=N".

    A pause has no text, and the style "pause", with "seconds=N" if it is timed.
    """

    text: str
    styles: list[str]


def _translation(tables: Tables, language: str | None, id: str) -> list[Json] | None:
    if language is None or language not in tables.languages:
        return None
    return tables.languages[language].get(id)


def _shown_parts(parts: list[Json], values: list[str]) -> list[Json]:
    """Settles the conditions. Each open one is "seeking" a branch, "showing" one, or "past" it."""
    shown: list[Json] = []
    conditions = ["showing"]
    is_test = False
    for part in parts:
        markup = list_in(part)
        tag = "" if markup is None else show(markup[0])
        index = as_int(part)
        last = len(conditions) - 1
        if is_test:
            if conditions[last] == "seeking" and index is not None and values[index] == "true":
                conditions[last] = "showing"
        elif tag == "if":
            conditions.append("seeking" if conditions[last] == "showing" else "past")
        elif tag == "/if":
            conditions = conditions[:last]
        elif tag == "elif" or tag == "else":
            if conditions[last] != "seeking":
                conditions[last] = "past"
            elif tag == "else":
                conditions[last] = "showing"
        elif conditions[last] == "showing":
            shown.append(part)
        is_test = tag == "if" or tag == "elif"
    return shown


def spans_of(tables: Tables, language: str | None, phrase: Phrase, values: list[str]) -> list[Span]:
    translated = _translation(tables, language, phrase.id)
    spans: list[Span] = []
    styles: list[str] = []
    for part in _shown_parts(phrase.parts if translated is None else translated, values):
        text = text_in(part)
        index = as_int(part)
        markup = list_in(part)
        if text is not None:
            spans.append(Span(text, styles))
        elif index is not None:
            spans.append(Span(values[index], styles))
        elif markup is not None:
            tag = show(markup[0])
            setting = split(tag, "=")
            if setting[0] == "pause":
                spans.append(Span("", [tag] if len(setting) == 1 else ["pause", f"seconds={setting[1]}"]))
            elif split(tag, "/")[0] == "":
                styles = styles[: max(0, len(styles) - 1)]
            else:
                styles = styles + [tag]
    return spans


def plain_text(spans: list[Span]) -> str:
    texts: list[str] = []
    for span in spans:
        texts.append(span.text)
    return "".join(texts)


def speaker_of(tables: Tables, language: str | None, phrase: Phrase, values: list[str]) -> str | None:
    """None for narration."""
    if phrase.speaker_value is not None:
        name = values[phrase.speaker_value]
        return None if name == "" else name
    translated = _translation(tables, language, phrase.speaker_id)
    return phrase.speaker if translated is None else text_in(translated[0])


def switch_language(m: Machine, language: str | None) -> None:
    """None is the chart's own words."""
    if language is None or language in m.tables.languages:
        m.language = language
    else:
        known = ", ".join(sorted(m.tables.languages))
        refuse("value", f"{m.tables.key} has no language {describe(language)}; it has [{known}]")
