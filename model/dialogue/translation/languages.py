"""One language of one chart: the status of its translations, and updating its PO file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

from babel import Locale

from model.chart import Chart
from model.dialogue.translation.added_names import name_ids
from model.dialogue.translation.files import file_for, language_files, language_name
from model.dialogue.translation.form_advice import form_advice
from model.dialogue.translation.matching import Status, Translation, match_all
from model.dialogue.translation.originals import Original, originals_of
from model.dialogue.translation.po import PoEntry, PoFile
from model.dialogue.translation.po_syntax import require_few_lines
from model.dialogue.translation.pseudo import PSEUDO, pseudo_translation
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.files import read_bytes, write_atomically


@dataclass(frozen=True)
class Language:
    name: str
    file: Path
    translations: Sequence[Translation]
    refusal: InputError | None = None
    """Why the file cannot be read. Then there are no translations."""
    locale: Locale | None = None
    """Whose plural rules and number signs it has, if that is known."""

    @property
    def summary(self) -> str:
        counts = Counter(each.status for each in self.translations)
        rest = (f"{counts[each]} {each}" for each in get_args(Status) if counts[each] and each != "current")
        return ", ".join([f"{counts['current']} of {len(self.translations)} done", *rest])


def read_language(name: str, file: Path, originals: Sequence[Original]) -> Language:
    if name == PSEUDO:
        return Language(name, file, [pseudo_translation(each) for each in originals])
    try:
        po = PoFile.read(file)
    except InputError as error:
        return Language(name, file, (), error)
    locale = po.locale(name)
    return Language(name, file, match_all(originals, po.entries, locale), locale=locale)


def read_languages(chart: Chart, path: Path | None) -> list[Language]:
    originals = originals_of(chart, load_shared(path))
    return [read_language(name, file, originals) for name, file in language_files(chart, path).items()]


def update_language(
    chart: Chart, path: Path, name: str, texts: Mapping[str, str] = {}, earlier: Sequence[Translation] = ()
) -> Language:
    """Makes or updates the language's file. No translation is lost, not even that of a deleted line.

    `texts` are translations of the present words, by id, to put in as well. `earlier` are put back.
    """
    file, originals = file_for(chart, path, name), originals_of(chart, load_shared(path))
    exists = file.exists()
    po = PoFile.read(file) if exists else PoFile.new(chart.key, language_name(name))
    if language_name(name) == PSEUDO:
        # Its words are made afresh at each export, so its file only says that it is wanted.
        if not exists:
            write_atomically(file, po.to_bytes([]))
        return read_language(PSEUDO, file, originals)
    locale, translations = po.locale(name), match_all(originals, po.entries)
    used = {id(each.entry) for each in translations}
    unused = {(each.id, each.original): each for each in po.entries if id(each) not in used}
    back = {each.original.id: each for each in earlier}
    entries = []
    for present in (each for each in translations if each.original.can_be_translated):
        original = present.original
        entry = _entry(back.get(original.id, present), texts.get(original.id), locale)
        # An obsolete entry with the words of a live one would make the file invalid.
        replaced = unused.pop((original.id, original.words), None)
        entries.append(_with_remarks(entry, present.entry, replaced))
    spare = [each for each in unused.values() if each.text or each.comments or each.flags]
    data = po.to_bytes([*entries, *(replace(each, obsolete=True) for each in spare)])
    if not exists or data != read_bytes(file).replace(b"\r\n", b"\n"):
        require_few_lines(data, file)
        write_atomically(file, data)
    return Language(language_name(name), file, match_all(originals, entries, locale), locale=locale)


def _entry(translation: Translation, text: str | None, locale: Locale | None) -> PoEntry:
    original, old = translation.original, translation.entry
    who = {
        "name": "A speaker's name",
        "term": "Words that fill a gap in a line",
        "choice": "The player",
        "reason": "Beside a locked choice",
        "line": original.speaker or "Narration",
    }
    # Only a line's note is direction. That of a speaker or of a choice's arrow is for the team.
    direction = original.note if original.kind == "line" else ""
    words = translation.text if text is None else text
    entry = PoEntry(
        id=original.id,
        original=original.words,
        text=words,
        keys=original.keys,
        names=() if original.is_plain else name_ids(original.scope, original.words, words),
        hints=(
            ": ".join(filter(None, (who[original.kind], original.context))),
            direction,
            *form_advice(original, locale),
        ),
    )
    if text is not None:
        return entry
    if old and old.unconfirmed:
        return replace(entry, fuzzy=True, was=old.was, was_id=old.was_id)
    if translation.was or (old and old.fuzzy):
        return replace(entry, fuzzy=True, was=translation.was, was_id=original.id)
    return entry


def _with_remarks(entry: PoEntry, *replaced: PoEntry | None) -> PoEntry:
    """Gives an entry the comments and flags of those that it replaces."""
    for old in filter(None, replaced):
        comments = tuple(each for each in old.comments if each not in entry.comments)
        flags = tuple(each for each in old.flags if each not in entry.flags)
        entry = replace(entry, comments=entry.comments + comments, flags=entry.flags + flags)
    return entry
