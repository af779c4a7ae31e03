"""What a file held before its last few saves, kept outside the project."""

import os
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from model.chart.ids import derived_id
from model.storage.chart_file import SUFFIX
from model.storage.files import write_atomically
from model.storage.folders import make_folder

KEPT = 10


@dataclass(frozen=True)
class Version:
    file: Path
    saved: datetime


class EarlierVersions:
    def __init__(self, folder: Path, path: Path) -> None:
        """`folder` holds the versions of all files; `path` is the file whose versions these are."""
        self._folder = folder / derived_id(os.path.normcase(os.path.realpath(path)))

    def all(self) -> list[Version]:
        """The most recently replaced comes first."""
        files = sorted(self._folder.glob(f"{'[0-9]' * 20}-{'[0-9]' * 12}{SUFFIX}"), reverse=True)
        return [Version(each, datetime.fromtimestamp(int(each.name[21:33]))) for each in files]

    def keep(self, data: bytes, saved: float) -> None:
        """Keeps contents that were replaced, with the time at which they were saved."""
        make_folder(self._folder)
        write_atomically(self._folder / f"{time.time_ns():020}-{max(int(saved), 0):012}{SUFFIX}", data)
        for version in self.all()[KEPT:]:
            version.file.unlink(missing_ok=True)
