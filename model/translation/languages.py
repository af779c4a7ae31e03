"""One language of one chart: how it stands, and bringing its file up to date."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from model.chart import Chart
from model.refusal import Refusal
from model.storage.files import read_bytes, write_atomically
from model.translation.files import file_for, language_files, language_name
from model.translation.matching import Translation, match_all
from model.translation.originals import Original, originals_of
from model.translation.po import Entry, PoFile, require_few_lines


@dataclass(frozen=True)
class Language:
    name: str
    file: Path
    translations: Sequence[Translation]
    refusal: Refusal | None = None
    """Why the file cannot be read. Then there are no translations."""

    @property
    def summary(self) -> str:
        counts = Counter(each.status for each in self.translations)
        rest = (f"{counts[each]} {each}" for each in ("stale", "broken", "missing") if counts[each])
        return ", ".join([f"{counts['current']} of {len(self.translations)} done", *rest])


def read_language(name: str, file: Path, originals: Sequence[Original]) -> Language:
    try:
        return Language(name, file, match_all(originals, PoFile.read(file).entries))
    except Refusal as refusal:
        return Language(name, file, (), refusal)


def read_languages(chart: Chart, path: Path | None) -> list[Language]:
    originals = originals_of(chart, path)
    return [read_language(name, file, originals) for name, file in language_files(chart, path).items()]


def update_language(
    chart: Chart, path: Path, name: str, texts: Mapping[str, str] = {}, earlier: Sequence[Translation] = ()
) -> Language:
    """Makes or updates the language's file. No translation is lost, not even that of a deleted line.

    `texts` are translations of the present words, by id, to put in as well. `earlier` are put back.
    """
    file, originals = file_for(chart, path, name), originals_of(chart, path)
    exists = file.exists()
    po = PoFile.read(file) if exists else PoFile.new(chart.key, language_name(name))
    translations = match_all(originals, po.entries)
    used = {id(each.entry) for each in translations}
    back = {each.original.id: each for each in earlier}
    entries = [_entry(back.get(each.original.id, each), texts.get(each.original.id)) for each in translations]
    # An obsolete entry with the words of a live one would make the file invalid.
    live = {(each.id, each.original) for each in entries}
    spare = [e for e in po.entries if e.text and id(e) not in used and (e.id, e.original) not in live]
    data = po.spelled([*entries, *(replace(each, obsolete=True) for each in spare)])
    if not exists or data != read_bytes(file).replace(b"\r\n", b"\n"):
        require_few_lines(data, file)
        write_atomically(file, data)
    return Language(language_name(name), file, match_all(originals, entries))


def _entry(translation: Translation, text: str | None) -> Entry:
    original, old = translation.original, translation.entry
    doubted = bool(translation.was or (old and old.fuzzy)) and text is None and bool(translation.text)
    who = {"name": "A speaker's name", "choice": "The player", "line": original.speaker or "Narration"}
    return Entry(
        id=original.id,
        original=original.words,
        text=translation.text if text is None else text,
        keys=original.keys,
        fuzzy=doubted,
        was=translation.was if doubted else "",
        hints=(": ".join(filter(None, (who[original.kind], original.context))), original.note),
        comments=old.comments if old else (),
    )
