"""A line or a choice as the player sees it, in a language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.enums import members_of
from model.engine.core.failures import refuse
from model.engine.core.numerals import form_of, numeral_of, written_numeral
from model.engine.core.values import as_int, show
from model.engine.primitives import describe, list_in, parse_number, split, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.numerals import Numeral
    from model.engine.core.tables import Phrase, Tables
    from model.engine.primitives import Json

LANGUAGE_MARK: str = "\x1f"
"""Divides words that are kept in every language: the chart's own, then pairs of a language and its words."""
_OPENING_TAGS: list[str] = ["if", "plural", "ordinal", "select"]
_CLOSING_TAGS: list[str] = ["/if", "/plural", "/ordinal", "/select"]
_FORM_TAGS: list[str] = ["else", "zero", "one", "two", "few", "many", "other"]


@dataclass(eq=False, slots=True)
class Span:
    """Text with its styles: "italic", "bold", "colour=#rrggbb", "size=N" and "speed=N".

    A pause has no text, and the style "pause", with "seconds=N" if it is timed.
    """

    text: str
    styles: list[str]


@dataclass(eq=False, slots=True)
class OpenBranch:
    """An `if`, a `plural`, an `ordinal` or a `select` that has not been closed yet."""

    progress: str
    """It is "seeking" a branch, "showing" one, or "past" it."""
    value: str = ""
    form: str = "other"


def _translation(tables: Tables, language: str | None, id: str) -> list[Json] | None:
    if language is None or language not in tables.languages:
        return None
    return tables.languages[language].get(id)


def term_key(kind: str, text: str) -> str:
    """Where a language keeps a text that reaches the player as a value. `kind` is "text" or an enum."""
    return f"{kind}={text}"


def translated_term(tables: Tables, language: str | None, kind: str, text: str) -> str:
    """A set is translated option by option."""
    row = tables.enums.get(kind)
    members = [text] if row is None else members_of(text)
    terms: list[str] = []
    for member in members:
        found = _translation(tables, language, term_key("text" if row is None else row.name, member))
        terms.append(member if found is None else show(found[0]))
    return ", ".join(terms)


def in_language(kept: str, language: str | None) -> str:
    """One language's share of words that are kept in all."""
    pieces = split(kept, LANGUAGE_MARK)
    for index in range((len(pieces) - 1) // 2):
        if pieces[2 * index + 1] == language:
            return pieces[2 * index + 2]
    return pieces[0]


def _places_in(text: str) -> int:
    places = as_int(parse_number(text))
    return 0 if places is None else places


def _numeral_in(value: str, number_format: list[str]) -> Numeral | None:
    if not number_format:
        return numeral_of(value, 0, 400)
    return numeral_of(value, _places_in(number_format[0]), _places_in(number_format[1]))


def _next_branch(branch: OpenBranch, fits: bool) -> None:
    if branch.progress != "seeking":
        branch.progress = "past"
    elif fits:
        branch.progress = "showing"


def _settled_parts(tables: Tables, language: str, parts: list[Json], values: list[str]) -> list[Json]:
    """Settles the conditions, forms and values, which leaves only texts and styles."""
    shown: list[Json] = []
    branches = [OpenBranch("showing")]
    use = ""  # The tag that says what the next value is for.
    number_format: list[str] = []
    for part in parts:
        markup = list_in(part)
        tag = "" if markup is None else show(markup[0])
        setting = split(tag, "=")
        index = as_int(part)
        branch = branches[-1]
        if index is not None:
            value = values[index]
            if use == "if" or use == "elif":
                _next_branch(branch, value == "true")
            elif use == "select":
                branch.value = value
            elif use == "plural" or use == "ordinal":
                branch.value = value
                counted = _numeral_in(value, number_format)
                if counted is not None:
                    branch.form = form_of(tables.locales[language], use, counted)
            elif branch.progress == "showing":
                shown.append(_shown_value(tables, language, value, use, number_format))
            use = ""
            number_format = []
        elif markup is None:
            if branch.progress == "showing":
                shown.append(part)
        elif tag in _OPENING_TAGS:
            branches.append(OpenBranch("seeking" if branch.progress == "showing" else "past"))
            use = tag
        elif tag in _CLOSING_TAGS:
            branches = branches[: len(branches) - 1]
        elif tag == "elif" or setting[0] == "term":
            use = tag
        elif setting[0] == "number":
            number_format = split(setting[1], ",")
        elif tag in _FORM_TAGS or setting[0] == "":
            _next_branch(branch, tag in ["else", "other", branch.form, f"={branch.value}"])
        elif branch.progress == "showing":
            shown.append(part)
    return shown


def _shown_value(tables: Tables, language: str, value: str, use: str, number_format: list[str]) -> str:
    if use != "":
        return translated_term(tables, language, split(use, "=")[1], value)
    numeral = _numeral_in(value, number_format) if number_format else None
    if numeral is None:
        return value
    return written_numeral(tables.locales[language], numeral, len(number_format) > 2)


def spans_of(tables: Tables, language: str | None, phrase: Phrase, values: list[str]) -> list[Span]:
    """Words with no translation follow the rules of the chart's own language."""
    parts = _translation(tables, language, phrase.id)
    written_in = "" if parts is None or language is None else language
    texts = values
    if phrase.lead_in is not None:
        texts = values.copy()
        texts[phrase.lead_in] = in_language(values[phrase.lead_in], language)
    spans: list[Span] = []
    styles: list[str] = []
    for part in _settled_parts(tables, written_in, phrase.parts if parts is None else parts, texts):
        markup = list_in(part)
        if markup is None:
            spans.append(Span(show(part), styles))
        else:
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
        return None if name == "" else translated_term(tables, language, "text", name)
    translated = _translation(tables, language, phrase.speaker_id)
    return phrase.speaker if translated is None else text_in(translated[0])


def switch_language(m: Machine, language: str | None) -> None:
    """None is the chart's own words."""
    if language is None or language in m.tables.languages:
        m.language = language
    else:
        known = ", ".join(sorted(m.tables.languages))
        refuse("value", f"{m.tables.key} has no language {describe(language)}; it has [{known}]")
