"""Recording scripts: a spreadsheet of lines for each actor."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from model.chart.ids import derived_id
from model.dialogue.voice.folder import file_stems
from model.dialogue.voice.lines import readable_words
from model.dialogue.voice.status import VoiceRow, update_logs
from model.dialogue.voice.take_log import TakeLog
from model.errors import InputError
from model.storage.files import read_bytes, write_atomically
from model.storage.folders import make_folder
from model.storage.spreadsheets.columns import Columns
from model.storage.spreadsheets.table import read_table
from model.storage.spreadsheets.writing import back_up, table_bytes

_WIDTHS = {
    "file": 22, "line before": 40, "text": 60, "original": 40, "expression": 14, "direction": 30,
    "context": 36, "status": 10, "remark": 40,
}  # fmt: skip
_COLUMNS = Columns("recording script", dict.fromkeys(_WIDTHS, ()), required=("file", "line before", "text"))


class FileNames:
    """What each line's file is called, or is to be called, among the lines of a whole project."""

    def __init__(self, rows: Sequence[VoiceRow]) -> None:
        self._uses = Counter(each.line.id.casefold() for each in rows)
        suffixes = Counter(each.file.suffix for each in rows if each.file)
        self._suffix = suffixes.most_common(1)[0][0] if suffixes else ".ogg"

    def of(self, row: VoiceRow) -> str:
        """The id alone, unless two charts have it, as a chart and its copy do."""
        stems, is_shared = file_stems(row.key, row.line), self._uses[row.line.id.casefold()] > 1
        needs_key = is_shared and not row.line.tagged_file
        if row.file and not (needs_key and row.status == "stale"):
            return row.file.relative_to(row.folder).as_posix()
        return stems[0 if needs_key else -1] + (row.file.suffix if row.file else self._suffix)


def export_recording_scripts(
    rows: Sequence[VoiceRow], names: FileNames, folder: Path, language: str = "", suffix: str = ".xlsx"
) -> dict[Path, int]:
    """Gives each file with its number of lines. The log keeps the words that were asked for."""
    by_actor = defaultdict[str, list[VoiceRow]](list)
    for row in rows:
        if row.status != "untranslated":
            by_actor[row.line.actor].append(row)
    headings = [each for each in _WIDTHS if language or each != "original"]
    files: dict[Path, tuple[bytes, int]] = {}
    for actor, own in by_actor.items():
        path = folder / f"{_file_stem(actor, list(by_actor))} {language or 'lines'}{suffix}"
        table = [headings, *([cells[x] for x in headings] for cells in (_cells(row, names) for row in own))]
        files[path] = table_bytes(path, "Lines", table, [_WIDTHS[each] for each in headings]), len(own)
    for path, (data, _) in files.items():
        make_folder(folder)
        if path.is_file() and not _is_plain_script(earlier := read_bytes(path), path):
            back_up(earlier, path)
        write_atomically(path, data)
    update_logs((each for each in rows if each.needs_recording), TakeLog.request)
    return {path: lines for path, (_, lines) in files.items()}


def _cells(row: VoiceRow, names: FileNames) -> dict[str, str]:
    line = row.line
    return {
        "file": names.of(row),
        "line before": line.before,
        "text": readable_words(line.words),
        "original": readable_words(line.original),
        "expression": line.expression,
        "direction": line.direction,
        "context": f"{row.key}: {line.context}",
        "status": row.status,
        "remark": row.remark,
    }


def _file_stem(actor: str, cast: Sequence[str]) -> str:
    """Two actors never share a file, even where a disk ignores letter case."""

    def plain(name: str) -> str:
        return re.sub(r"[^\w -]+", "_", name)[:60].strip()

    namesakes = sum(plain(each).casefold() == plain(actor).casefold() for each in cast)
    return plain(actor) if namesakes == 1 else f"{plain(actor)} {derived_id(actor)[:4]}"


def _is_plain_script(data: bytes, path: Path) -> bool:
    """Whether it is an earlier script to which nobody has added a column or a worksheet."""
    try:
        return not read_table(data, path, _COLUMNS).notices
    except InputError:
        return False
