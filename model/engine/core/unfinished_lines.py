"""Keeps the words of the lines that end in `{...}`, until one that starts with it finishes the sentence.

They are kept in every language, so that a save is the same in all, and a change of language reaches them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.failures import fail, present_site
from model.engine.core.values import LONGEST, TOO_LONG, show
from model.engine.core.words import LANGUAGE_MARK, in_language, plain_text, spans_of
from model.engine.primitives import is_longer, split

if TYPE_CHECKING:
    from model.engine.core.machine import Machine
    from model.engine.core.tables import Phrase

UNFINISHED: str = "unfinished:"
"""The slot of the words that are kept, and their key among a scene's values in a snapshot."""


def unfinished_words(m: Machine) -> str:
    return show(m.variables.get(UNFINISHED, ""))


def keep_unfinished(m: Machine, words: str) -> None:
    if words == "":
        m.variables.pop(UNFINISHED, None)
    elif is_longer(words, LONGEST):
        fail(m, "fault", TOO_LONG, present_site(m, "a line"))
    else:
        m.variables[UNFINISHED] = words


def is_said_now(m: Machine, phrase: Phrase, values: list[str]) -> bool:
    """Keeps a line that runs on, and puts what was kept among the values of one that finishes it."""
    if not phrase.runs_on and phrase.lead_in is None:
        return True
    kept = unfinished_words(m)
    own = _with_line(m, None, kept, phrase, values)
    pieces = [own]
    for language in sorted(m.tables.languages):
        translated = _with_line(m, language, kept, phrase, values)
        if translated != own:
            pieces.extend([language, translated])
    if phrase.lead_in is None:
        keep_unfinished(m, LANGUAGE_MARK.join(pieces))
        return False
    keep_unfinished(m, "")
    values[phrase.lead_in] = LANGUAGE_MARK.join(pieces)
    # Whether a scene waits must not depend on the translation of this line.
    return plain_text(spans_of(m.tables, None, phrase, values)) != ""


def _with_line(m: Machine, language: str | None, kept: str, phrase: Phrase, values: list[str]) -> str:
    """The kept words with this line's added, or if it finishes them, as they lead into it."""
    before = in_language(kept, language)
    text = plain_text(spans_of(m.tables, language, phrase, values))
    if phrase.lead_in is None:
        return before + "".join(split(text, LANGUAGE_MARK))
    return _with_single_spaces(before, split(text, " ")[0] != "")


def _with_single_spaces(text: str, may_end_in_space: bool) -> str:
    pieces = split(text, " ")
    words: list[str] = []
    for piece in pieces:
        if piece != "":
            words.append(piece)
    if words and may_end_in_space and pieces[-1] == "":
        words.append("")
    return " ".join(words)
