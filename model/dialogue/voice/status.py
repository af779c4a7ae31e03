"""Whether each spoken line has a recording that was made for its present words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from typing import Literal

from model.chart import Chart
from model.dialogue.translation.files import language_files
from model.dialogue.translation.loading import languages_of
from model.dialogue.translation.pseudo import PSEUDO
from model.dialogue.voice.folder import AudioFiles, file_stems, take_of, voice_folder_of
from model.dialogue.voice.lines import VoiceLine, readable_words, variation_in, voice_lines
from model.dialogue.voice.take_log import TakeLog
from model.project.loader import load_shared

VoiceStatus = Literal["recorded", "stale", "missing", "untranslated"]

_log_lock = Lock()
"""The window reads and writes take logs on more than one thread."""


@dataclass(frozen=True, slots=True)
class VoiceRow:
    chart: Path
    key: str
    line: VoiceLine
    status: VoiceStatus
    folder: Path
    """That of its language."""
    file: Path | None = None
    take: str = ""
    recorded_as: str = ""
    """If it is stale, what the take says."""

    @property
    def needs_recording(self) -> bool:
        return self.status in ("stale", "missing")

    @property
    def remark(self) -> str:
        was = f"Recorded as: {self.recorded_as}" if self.recorded_as else ""
        return "\n".join(filter(None, [was, variation_in(self.line.words)]))


def voice_languages(charts: Mapping[Path, Chart]) -> list[str]:
    """The languages that any of the charts is translated into."""
    return sorted({name for path, chart in charts.items() for name in language_files(chart, path)} - {PSEUDO})


def voice_rows(charts: Mapping[Path, Chart], language: str = "", save: bool = True) -> list[VoiceRow]:
    """With `save`, takes that are seen for the first time go into the log."""
    rows: list[VoiceRow] = []
    folders: dict[Path, tuple[AudioFiles, TakeLog]] = {}
    with _log_lock:
        for path, chart in charts.items():
            if (folder := voice_folder_of(path) / language) not in folders:
                folders[folder] = AudioFiles(folder), TakeLog(folder)
            texts = _translations(chart, path, language) if language else None
            for line in voice_lines(chart, load_shared(path), texts):
                rows.append(_row(path, chart.key, line, folder, *folders[folder]))
        for _, log in folders.values() if save else ():
            log.save()
    return rows


def log_new_takes(charts: Mapping[Path, Chart]) -> None:
    """In every language. Do it before rewording, so that a take is not logged for the new words."""
    voiced = {path: chart for path, chart in charts.items() if voice_folder_of(path).is_dir()}
    for language in ("", *voice_languages(voiced)):
        voice_rows({x: voiced[x] for x in voiced if (voice_folder_of(x) / language).is_dir()}, language)


def _translations(chart: Chart, path: Path, name: str) -> dict[str, str]:
    """Those that ship."""
    language = next((each for each in languages_of(chart, path) if each.name == name), None)
    if language and language.refusal:
        raise language.refusal
    shipped = (x for x in (language.translations if language else ()) if x.status in ("current", "stale"))
    return {each.original.id: each.text for each in shipped}


def _row(path: Path, key: str, line: VoiceLine, folder: Path, files: AudioFiles, log: TakeLog) -> VoiceRow:
    file = next(filter(None, map(files.find, file_stems(key, line))), None)
    if not (file and line.words):
        return VoiceRow(path, key, line, "missing" if line.words else "untranslated", folder, file)
    facts = log.made_for(line, take := take_of(file))
    if any(each.fits(line) for each in facts):
        return VoiceRow(path, key, line, "recorded", folder, file, take)
    last = facts[-1]
    was = ("" if last.speaker_id == line.speaker_id else f"{last.actor}: ") + readable_words(last.words)
    return VoiceRow(path, key, line, "stale", folder, file, take, was)


def update_logs(rows: Iterable[VoiceRow], change: Callable[[TakeLog, VoiceLine, str], None]) -> None:
    """`change` is `TakeLog.confirm`, `withdraw` or `request`."""
    by_folder = defaultdict[Path, list[VoiceRow]](list)
    for row in rows:
        by_folder[row.folder].append(row)
    with _log_lock:
        for folder, own in by_folder.items():
            log = TakeLog(folder)
            for row in own:
                change(log, row.line, row.take)
            log.save()


def voice_summary(rows: Sequence[VoiceRow]) -> str:
    counts = Counter(each.status for each in rows)
    unfinished: tuple[VoiceStatus, ...] = ("stale", "missing", "untranslated")
    rest = (f"{counts[each]:,} {each}" for each in unfinished if counts[each])
    return ", ".join([f"{counts['recorded']:,} of {len(rows):,} recorded", *rest])
