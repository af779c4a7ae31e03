"""A chart that gets a new folder, name or key takes copies of its translations and scenarios with it."""

from pathlib import Path

from editor.document import Document
from model.storage.chart_file import stem_of
from model.storage.files import read_bytes, write_atomically
from model.translation.files import file_for, language_files


def copy_companions(document: Document, old_path: Path, old_key: str) -> None:
    """Leaves alone any that are there already."""
    from model.scenarios.files import scenario_files

    chart, path = document.chart, document.path
    assert path
    translations = language_files(chart.but(key=old_key), old_path)
    copies = {file: file_for(chart, path, language) for language, file in translations.items()}
    for file in scenario_files(old_path):
        copies[file] = path.with_name(stem_of(path) + file.name[len(stem_of(old_path)) :])
    for file, copy in copies.items():
        if not copy.exists():
            write_atomically(copy, read_bytes(file))
