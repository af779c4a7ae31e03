"""Spell-checking with Hunspell dictionaries, and a project's own word list."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart
from model.chart.elements import LANGUAGE_PATTERN
from model.dialogue.readable_text import runs_in_line
from model.errors import InputError
from model.project.project_file import project_root
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import tokenize_line
from model.storage.files import read_bytes, write_atomically

DEFAULT_LANGUAGE = "en_US"
WORD_LIST = "cuechart.words.txt"
DICTIONARIES = "dictionaries"
"""The folder of a project, or of Cuechart's home, that holds dictionaries."""
# `\w` leaves out combining marks, which Indic scripts, Arabic, Hebrew and decomposed accents need.
_LETTER = "[\\w\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0966-\u0dff]"
_WORD = re.compile(f"{_LETTER}+(?:['’]{_LETTER}+)*")
_CONDITION = re.compile(r"\{\s*(?:el)?if\b")
_JOINERS = ("", "'", "’")
_LONGEST_WORD = 60
_MOST_SUGGESTIONS = 6


class Misspelling(NamedTuple):
    word: str
    start: int
    end: int


def set_language(chart: Chart, typed: str) -> Chart:
    """`en-gb` is stored as `en_GB`. Nothing means the default."""
    parts = re.split("[-_]", typed.strip())
    language = "_".join([parts[0].lower(), *(x.upper() if len(x) == 2 else x for x in parts[1:])])
    if not re.fullmatch(LANGUAGE_PATTERN, language):
        raise InputError("Write the language as a code, such as en_GB, fr or pt_BR.")
    return chart.but(language=language)


def require_hunspell() -> None:
    """Cuechart is installed without it where it would have to be compiled."""
    if find_spec("hunspell") is None:
        raise InputError("It needs the Python package chunspell, which is not installed.")


def system_dictionary_folders() -> list[Path]:
    """Those of the system and of LibreOffice, and last the one that comes with the library."""
    if sys.platform == "win32":
        office = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LibreOffice/share/extensions")
        folders = sorted(office.glob("dict-*"))
    elif sys.platform == "darwin":
        office = Path("/Applications/LibreOffice.app/Contents/Resources/extensions")
        folders = [
            Path.home() / "Library/Spelling",
            Path("/Library/Spelling"),
            *sorted(office.glob("dict-*")),
        ]
    else:
        folders = [Path("/usr/share/hunspell"), Path("/usr/share/myspell")]
    library = find_spec("hunspell")
    return [*folders, *([Path(library.origin).parent / DICTIONARIES] if library and library.origin else [])]


def find_dictionaries(folders: Iterable[Path]) -> dict[str, Path]:
    """Each `.dic` file that has its `.aff`, by language. An earlier folder wins."""
    found: dict[str, Path] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("*.dic"))):
        if os.path.isfile(path.with_suffix(".aff")):
            found.setdefault(path.stem.replace("-", "_"), path)
    return found


def dictionary_for(language: str, dictionaries: dict[str, Path]) -> Path | None:
    """`de` may take `de_DE`, and `fr_CA` may take `fr`, but `en_GB` never takes `en_US`."""
    base = language.partition("_")[0]
    wider = (name for name in dictionaries if name.startswith(f"{language}_"))
    names = (language, f"{language}_{language.upper()}", *wider, base)
    return next((dictionaries[name] for name in names if name in dictionaries), None)


class SpellingDictionary:
    def __init__(self, path: Path) -> None:
        from hunspell import Hunspell

        try:
            self._hunspell = Hunspell(path.stem, hunspell_data_dir=str(path.parent))
        except OSError as error:
            raise InputError("cannot be read as a dictionary", path) from error

    def knows(self, word: str) -> bool:
        try:
            return len(word) <= _LONGEST_WORD and bool(self._hunspell.spell(_normalised(word)))
        except UnicodeError:  # It has letters that the dictionary's encoding lacks.
            return False

    def suggest(self, word: str) -> list[str]:
        try:
            found: list[str] = list(self._hunspell.suggest(_normalised(word)[:_LONGEST_WORD]))
        except UnicodeError:
            return []
        return [each.replace("'", "’") if "’" in word else each for each in found[:_MOST_SUGGESTIONS]]


def _normalised(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'")


def known_words(texts: Iterable[str]) -> frozenset[str]:
    return frozenset(_normalised(word).casefold() for text in texts for word in _WORD.findall(text))


def speaker_names(*charts: Chart) -> tuple[str, ...]:
    return tuple(name for chart in charts for x in chart.speakers.values() for name in (x.name, x.display))


def misspellings(line: str, dictionary: SpellingDictionary, known: frozenset[str]) -> Iterator[Misspelling]:
    """In the words that players read. Letters that are joined to a value, as in `{count}th`, are no word."""
    for run in runs_in_line(line):
        for match in _WORD.finditer(run.text):
            word, (start, end) = match[0], run.span(*match.span())
            plain = _normalised(word).casefold()
            is_known = plain in known or plain.removesuffix("'s") in known or re.search(r"[\d_]", word)
            if not (is_known or dictionary.knows(word) or _touches_value(line, start, end)):
                yield Misspelling(word, start, end)


def _touches_value(line: str, start: int, end: int) -> bool:
    values = (token.source for token in tokenize_line(parse_line(line)) if token.kind == "value")
    shown = (each for each in values if not _CONDITION.match(each.text))
    return any(
        each.start == end or (each.end <= start and line[each.end : start] in _JOINERS) for each in shown
    )


def word_list_path(chart_file: Path) -> Path:
    """In the chart's project, or else beside the chart."""
    return (project_root(chart_file) or chart_file.parent) / WORD_LIST


def read_word_list(path: Path) -> list[str]:
    try:
        return read_bytes(path).decode("utf-8-sig").splitlines() if os.path.exists(path) else []
    except UnicodeDecodeError as error:
        raise InputError("is not UTF-8 text; save it as UTF-8", path) from error


def add_word(path: Path, word: str) -> None:
    """The list is kept sorted, so that two writers' additions seldom meet in a merge."""
    words = sorted({*filter(None, read_word_list(path)), word}, key=lambda each: (each.casefold(), each))
    write_atomically(path, "".join(f"{each}\n" for each in words).encode())
