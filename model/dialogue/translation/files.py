"""Where a chart's PO files are: beside it, as `KEY.LANGUAGE.po`."""

import os
import re
from pathlib import Path

from model.chart import Chart
from model.errors import InputError
from model.storage.cache.tracing import Query
from model.storage.disk import names_in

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
    names = po_names(path.parent, chart.key) if path and chart.key else ()
    named = ((name[len(chart.key) + 1 : -len(".po")], name) for name in names)
    return {
        language_name(language): path.with_name(name)
        for language, name in named
        if path and _LANGUAGE.fullmatch(language)
    }


@Query
def po_names(folder: Path, key: str) -> list[str]:
    start = os.path.normcase(f"{key}.")
    return [
        name
        for name in names_in(folder)
        if (plain := os.path.normcase(name)).startswith(start) and plain.endswith(".po")
    ]


def file_for(chart: Chart, path: Path, language: str) -> Path:
    """Ignores case in looking for one that exists, as Windows and macOS would."""
    language = language_name(language)
    existing = {name.lower(): file for name, file in language_files(chart, path).items()}
    return existing.get(language.lower(), path.with_name(f"{chart.key}.{language}.po"))
