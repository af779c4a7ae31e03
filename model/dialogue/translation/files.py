"""Where a chart's PO files are: beside it, as `KEY.LANGUAGE.po`."""

import re
from pathlib import Path

from model.chart import Chart
from model.errors import InputError

_LANGUAGE = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}(?:@[A-Za-z0-9_-]{1,20})?")


def language_name(typed: str) -> str:
    """A language is called whatever the game calls it: fr, pt_BR, sr@latin, french."""
    if not _LANGUAGE.fullmatch(typed.strip()):
        raise InputError(
            f'"{typed}" cannot name a language. Use a code such as fr or pt_BR, or a word such as french.'
        )
    return typed.strip().replace("-", "_")


def language_files(chart: Chart, path: Path | None) -> dict[str, Path]:
    """By language, in order. The files go by the chart's key, so renaming its file loses nothing."""
    found: dict[str, Path] = {}
    for file in sorted(path.parent.glob(f"{chart.key}.*.po")) if path and chart.key else ():
        if _LANGUAGE.fullmatch(name := file.name[len(chart.key) + 1 : -len(".po")]):
            found[language_name(name)] = file
    return found


def file_for(chart: Chart, path: Path, language: str) -> Path:
    """Ignores case in looking for one that exists, as Windows and macOS would."""
    language = language_name(language)
    existing = {name.lower(): file for name, file in language_files(chart, path).items()}
    return existing.get(language.lower(), path.with_name(f"{chart.key}.{language}.po"))
