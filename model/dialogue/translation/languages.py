"""One language of one chart: the status of its translations, and updating its PO file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

from babel import Locale

from model.chart import Chart
from model.dialogue.translation.added_names import name_ids
from model.dialogue.translation.files import file_for, language_files, language_name
from model.dialogue.translation.form_advice import form_advice
from model.dialogue.translation.matching import Status, Translation, match_all
from model.dialogue.translation.originals import Original, originals_of
from model.dialogue.translation.po import PoFile
from model.dialogue.translation.po_entry import PoEntry
from model.dialogue.translation.po_syntax import require_few_lines
from model.dialogue.translation.pseudo import PSEUDO, pseudo_translation
from model.errors import InputError
from model.project.loader import load_shared
from model.storage.cache.tracing import digest_of
from model.storage.files import file_digest, read_bytes, write_atomically

_WHO = {
    "name": "A speaker's name",
    "term": "Words that fill a gap in a line",
    "choice": "The player",
    "reason": "Beside a locked choice",
}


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


def read_languages(chart: Chart, path: Path | None, shared: Chart | None = None) -> list[Language]:
    originals = originals_of(chart, shared or load_shared(path))
    return [read_language(name, file, originals) for name, file in language_files(chart, path).items()]


def update_language(
    chart: Chart, path: Path, name: str, texts: Mapping[str, str] = {}, earlier: Sequence[Translation] = ()
) -> Language:
    """Makes or updates the language's file. No translation is lost, not even that of a deleted line.

    `texts` are translations of the present words, by id, to put in as well. `earlier` are put back.
    """
    return LanguageUpdater(chart, path).update(name, texts, earlier)


class LanguageUpdater:
    """Updates several of a chart's languages, and works out only once what they have in common."""

    def __init__(self, chart: Chart, path: Path) -> None:
        self._chart, self._path = chart, path
        self.originals = originals_of(chart, load_shared(path))

    @cached_property
    def _hints(self) -> list[tuple[str, ...]]:
        return [_hints(each) for each in self.originals]

    def update(
        self, name: str, texts: Mapping[str, str] = {}, earlier: Sequence[Translation] = ()
    ) -> Language:
        file, originals = file_for(self._chart, self._path, name), self.originals
        exists = file.exists()
        po = PoFile.read(file) if exists else PoFile.new(self._chart.key, language_name(name))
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
        for present, hints in zip(translations, self._hints, strict=True):
            if (original := present.original).can_be_translated:
                entry = _entry(back.get(original.id, present), texts.get(original.id), hints, locale)
                # An obsolete entry with the words of a live one would make the file invalid.
                replaced = unused.pop((original.id, original.words), None) if unused else None
                entries.append(_with_remarks(entry, present.entry, replaced))
        spare = [each for each in unused.values() if each.text or each.comments or each.flags]
        data = po.to_bytes([*entries, *(each._replace(obsolete=True) for each in spare)])
        if not exists or data != read_bytes(file).replace(b"\r\n", b"\n"):
            require_few_lines(data, file)
            write_atomically(file, data)
            # A second update changes nothing, unless an entry that was set aside may then be preferred.
            if {each.id for each in spare}.isdisjoint(
                each.id for each in entries if not each.text or each.fuzzy
            ):
                file_digest.foresee((file,), digest_of(data))
        return Language(language_name(name), file, match_all(originals, entries, locale), locale=locale)


def _hints(original: Original) -> tuple[str, ...]:
    who = _WHO.get(original.kind) or original.speaker or "Narration"
    # Only a line's note is direction. That of a speaker or of a choice's arrow is for the team.
    direction = original.note if original.kind == "line" else ""
    place = f"{who}: {original.context}" if original.context else who
    return _on_one_line(place, direction)


def _on_one_line(*hints: str) -> tuple[str, ...]:
    return tuple([" ".join(each.split()) for each in hints if each.strip()])


def _entry(
    translation: Translation, text: str | None, hints: tuple[str, ...], locale: Locale | None
) -> PoEntry:
    original, old = translation.original, translation.entry
    words = translation.text if text is None else text
    if original.is_plain or "{" not in original.words + words:
        entry = PoEntry(original.id, original.words, words, hints=hints)
    else:
        names, advice = name_ids(original.scope, original.words, words), form_advice(original, locale)
        hints += _on_one_line(*advice)
        entry = PoEntry(original.id, original.words, words, original.keys, names, hints=hints)
    if text is not None or not (translation.was or (old and old.fuzzy)):
        return entry
    if old and old.unconfirmed:
        return entry._replace(fuzzy=True, was=old.was, was_id=old.was_id)
    return entry._replace(fuzzy=True, was=translation.was, was_id=original.id)


def _with_remarks(entry: PoEntry, *replaced: PoEntry | None) -> PoEntry:
    """Gives an entry the comments and flags of those that it replaces."""
    for old in replaced:
        if old and (old.comments or old.flags):
            comments = tuple(each for each in old.comments if each not in entry.comments)
            flags = tuple(each for each in old.flags if each not in entry.flags)
            entry = entry._replace(comments=entry.comments + comments, flags=entry.flags + flags)
    return entry
