"""A chart that gets a new folder or key takes copies of its translations with it."""

from pathlib import Path

from editor.document import Document
from model.storage.files import read_bytes, write_atomically
from model.translation.files import file_for, language_files


def copy_translations(document: Document, old_path: Path, old_key: str) -> None:
    """Leaves alone any that are there already."""
    for language, file in language_files(document.chart.but(key=old_key), old_path).items():
        if document.path and not (copy := file_for(document.chart, document.path, language)).exists():
            write_atomically(copy, read_bytes(file))
