"""Copies a chart's translations and scenarios when the chart gets a new folder, name or key."""

from pathlib import Path

from editor.core.document import Document
from model.dialogue.translation.files import file_for, language_files
from model.storage.files import read_bytes, write_atomically


def copy_companions(document: Document, old_path: Path, old_key: str) -> None:
    """Leaves alone any that are there already."""
    from model.scenarios.files import copy_scenarios

    chart, path = document.chart, document.path
    assert path
    for language, file in language_files(chart.but(key=old_key), old_path).items():
        if not (copy := file_for(chart, path, language)).exists():
            write_atomically(copy, read_bytes(file))
    copy_scenarios(old_path, path)
