"""Writes a new table as xlsx or CSV, and keeps a copy of a file that it replaces."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from model.errors import InputError
from model.storage.files import write_atomically
from model.storage.spreadsheets.delimited import csv_bytes


def table_bytes(path: Path, title: str, rows: Sequence[Sequence[str]], widths: Sequence[int]) -> bytes:
    """In the format that the path's suffix names. The first row is the header."""
    try:
        if path.suffix.lower() == ".csv":
            return csv_bytes(rows)
        if path.suffix.lower() != ".xlsx":
            raise InputError("a sheet's name ends in .xlsx or .csv")
        from model.storage.spreadsheets.workbook import xlsx_bytes

        return xlsx_bytes(title, rows, widths)
    except InputError as error:
        raise error.about(path) from error


def back_up(data: bytes, path: Path) -> Path:
    """Beside the file, under a name such as `lines (old 1).xlsx`."""
    names = (path.with_stem(f"{path.stem} (old {number})") for number in count(1))
    write_atomically(backup := next(name for name in names if not name.exists()), data)
    return backup
