"""Matches PO entries to the chart's present lines, and gives each translation a status."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from model import limits
from model.compiler.phrases import check_translation, lower_phrase
from model.dialogue.plural_forms import form_problems
from model.dialogue.translation.added_names import (
    NameIds,
    present_variables,
    selects_by_name,
    with_present_options,
)
from model.dialogue.translation.originals import Original, checked_or_empty, values_in
from model.dialogue.translation.po_entry import PoEntry
from model.dialogue.translation.skeletons import once_per_scope, skeleton_of
from model.script.diagnostics import CheckResult
from model.script.scope import Scope
from model.script.selections import value_uses
from model.script.syntax.words import parse_words
from model.script.typecheck.words import check_words

if TYPE_CHECKING:
    from babel import Locale

Status = Literal["current", "stale", "incomplete", "unconfirmed", "broken", "missing", "untranslatable"]
SHIPPED: tuple[Status, ...] = ("current", "stale", "incomplete")
"""In place of a translation with any other status, players get the original."""
_FRAGMENT = (
    "A + joins it to a text that is not known beforehand, so players get it as it is. "
    "Show each part in the line itself, as in Sir {name}."
)


class Translation(NamedTuple):
    original: Original
    status: Status
    text: str = ""
    """With its values under their present names."""
    was: str = ""
    """If it is not current, the words that were translated, where those are known."""
    problem: str = ""
    """Why it is broken, incomplete or untranslatable, as a sentence."""
    entry: PoEntry | None = None
    is_generated: bool = False
    """Whether it is the pseudo-language's, which nobody edits."""


def with_values(words: str, replace: Callable[[str], str]) -> str:
    """The same words with each value's expression replaced."""
    return "".join(
        "{" + f"{piece.keyword} {replace(piece.text)}".lstrip() + piece.suffix + "}"
        if piece.kind == "value"
        else words[piece.start : piece.end]
        for piece in parse_words(words)
    )


def normalise_spaces(expression: str) -> str:
    """Spaces count only in an expression that has text in it."""
    return expression if '"' in expression or "'" in expression else "".join(expression.split())


def match_all(
    originals: Iterable[Original], entries: Iterable[PoEntry], locale: Locale | None = None
) -> list[Translation]:
    """With no locale, plural forms are taken as they are."""
    by_id: dict[str, list[PoEntry]] = {}
    for entry in entries:
        by_id.setdefault(entry.id, []).append(entry)
    return [match(each, _best(each, by_id.get(each.id, [])), locale) for each in originals]


def _best(original: Original, entries: list[PoEntry]) -> PoEntry | None:
    """Other tools keep the entry for the old words beside the one for the new."""
    if len(entries) == 1:
        return entries[0]
    return max(
        entries,
        key=lambda e: (bool(e.text), not e.unconfirmed, not e.obsolete, e.original == original.words),
        default=None,
    )


def match(original: Original, entry: PoEntry | None, locale: Locale | None = None) -> Translation:
    if original.term and not original.can_be_translated:
        return Translation(original, "untranslatable", problem=_FRAGMENT)
    if entry is None or not entry.text.strip():
        return Translation(original, "missing", entry=entry)
    text, reworded, problem = entry.text, entry.original != original.words, ""
    if ("{" in (both := text + entry.original) or "}" in both) and not original.is_plain:
        text, reworded, problem = _follow_skeleton(original, entry) or _follow_values(original, entry)
    elif not (reworded or entry.fuzzy or len(text) > limits.TEXT_BYTES):
        return Translation(original, "current", text, "", "", entry)
    if len(text) > limits.TEXT_BYTES:
        problem = f"It is longer than the limit of {limits.TEXT_BYTES:,} characters."
    if entry.unconfirmed:
        return Translation(original, "unconfirmed", text, entry.was, entry=entry)
    status: Status = "broken" if problem else "stale" if reworded or entry.fuzzy else "current"
    if status == "current" and locale and not original.is_plain and "{" in text:
        problem = _form_problem(original.scope, skeleton_of(text), locale)
        status = "incomplete" if problem else status
    was = (entry.was if entry.fuzzy else "") or (entry.original if reworded else "")
    return Translation(original, status, text, was, problem, entry)


@once_per_scope
def _form_problem(scope: Scope, text: str, locale: Locale) -> str:
    return next(form_problems(checked_or_empty(scope, text), locale), "")


def _follow_skeleton(original: Original, entry: PoEntry) -> tuple[str, bool, str] | None:
    """As `_follow_values`, or None if the words were changed or the text's names must be."""
    if entry.original != original.words:
        return None
    words, text = skeleton_of(original.words), skeleton_of(entry.text)
    followed, reworded, problem = _follow_unchanged(original.scope, words, text, entry.keys, entry.names)
    return (entry.text, reworded, problem) if followed == text else None


@once_per_scope
def _follow_unchanged(
    scope: Scope, words: str, text: str, keys: tuple[str, ...], names: NameIds
) -> tuple[str, bool, str]:
    original = Original("", "line", words, "", "", "", "", scope)
    return _follow_values(original, PoEntry("", words, text, keys, names))


def _follow_values(original: Original, entry: PoEntry) -> tuple[str, bool, str]:
    """The text with today's names, whether the original was reworded, and what is wrong with the text."""
    before, now = [normalise_spaces(each) for each in values_in(entry.original)], values_in(original.words)
    by_key, present = (
        dict(zip(original.keys, now, strict=True)),
        {normalise_spaces(each): each for each in now},
    )
    keys = entry.keys if len(entry.keys) == len(before) else ()
    known, kept = dict(present), {normalise_spaces(by_key[key]) for key in keys if key in by_key}
    added = present_variables(entry.names, original.scope)
    known |= {old: new for old, new in added.items() if old not in before}
    for old, key in zip(before, keys, strict=False):
        if key in by_key:
            known[old] = by_key[key]
        elif old in kept:
            known[old] = f"former {old}"  # It is gone, and another value has taken its name.

    def follow(words: str) -> str:
        words = with_values(words, lambda each: known.get(normalise_spaces(each), each))
        return with_present_options(words, entry.names, original.scope)

    reworded = with_values(follow(entry.original), normalise_spaces) != with_values(
        original.words, normalise_spaces
    )
    if with_values(entry.original, lambda _: "") == with_values(original.words, lambda _: ""):
        # The sentence is the same, so a value that was replaced still belongs in the same place.
        known = dict(zip(before, now, strict=True)) | known
    text = follow(entry.text)
    for piece in parse_words(text):
        if piece.kind == "value" and (value := piece.text) not in now and not selects_by_name(piece):
            has = f"only {', '.join(f'{{{each}}}' for each in dict.fromkeys(now))}" if now else "no values"
            return text, reworded, f"It shows {{{value}}}, but the original has {has}."
    return text, reworded, _first_error(original, text)


def _first_error(original: Original, text: str) -> str:
    """Asks the compiler, so that nothing is called fine and then left out."""
    translated = check_words(text, original.scope, checked := CheckResult())
    words = check_words(original.words, original.scope, own := CheckResult())
    if own.diagnostics:
        return ""  # The chart cannot run, and its own check says why.
    if checked.diagnostics:
        return checked.diagnostics[0].message
    shown = {use.value for use in value_uses(words) if not use.keyword}
    for use in value_uses(translated):
        if not (use.keyword or use.value in shown or use.value.type in ("bool", "int", "float")):
            return f"It shows {{{use.value.text}}}, by which the original only chooses words."
    if check_translation(lower_phrase(original.id, "", None, words), text, original.scope) is not None:
        return ""
    if any(use.value.uses("chance", "random") for use in value_uses(translated)):
        return "It rolls dice more often than the original does."
    return "It works out a value under other conditions than the original does. Keep it in the same {if}."
