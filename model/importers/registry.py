"""The kinds of file that can be imported. Each importer's module is loaded on first use."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from model.chart import Chart

if TYPE_CHECKING:
    from model.importers.imported import Imported


@dataclass(frozen=True)
class ImportJob:
    """One file on its way to being a chart."""

    path: Path
    data: bytes
    key: str
    """For the new chart."""
    encoding: str = ""
    """What the user chose for a text file, if anything."""
    previous: Chart | None = None
    """An earlier import of the file, whose ids are to be kept."""


@dataclass(frozen=True)
class Importer:
    title: str
    module: str
    """Has `import_file(job: ImportJob) -> Imported`, which raises `InputError` for a bad file."""
    text_suffixes: tuple[str, ...] = ()
    """Of files that do not state their encoding, so that the user may choose one."""
    other_suffixes: tuple[str, ...] = ()
    signature: re.Pattern[bytes] | None = None
    """Matches the start of such a file, whatever it is called."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (*self.text_suffixes, *self.other_suffixes)

    def import_file(self, job: ImportJob) -> "Imported":
        result: Imported = import_module(self.module).import_file(job)
        return result


SCENE_SUFFIX = ".scene.txt"
IMPORTERS = {
    "table": Importer(
        "Tables",
        "model.importers.table_file",
        text_suffixes=(".csv", ".tsv", ".txt", ".md"),
        other_suffixes=(".xlsx",),
    ),
    "scxml": Importer(
        "SCXML",
        "model.importers.scxml.document",
        other_suffixes=(".scxml", ".xml"),
        signature=re.compile(rb"[\xef\xbb\xbf\xfe\xff\s]*<[?!\w]"),
    ),
    "scene": Importer("Scenes", "model.importers.scene_file", text_suffixes=(SCENE_SUFFIX,)),
}
SUFFIXES = tuple(suffix for importer in IMPORTERS.values() for suffix in importer.suffixes)


def importer_for(path: Path, data: bytes = b"") -> Importer:
    """By the file's signature, or else by the longest suffix that fits. Any other file is read as a table."""
    if path.name.lower().endswith(SCENE_SUFFIX):  # Prose may start with anything.
        return IMPORTERS["scene"]
    for importer in IMPORTERS.values():
        if importer.signature and importer.signature.match(data):
            return importer
    by_suffix = {suffix: importer for importer in IMPORTERS.values() for suffix in importer.suffixes}
    fitting = [suffix for suffix in by_suffix if path.name.lower().endswith(suffix)]
    return by_suffix[max(fitting, key=len)] if fitting else IMPORTERS["table"]


def source_stem(path: Path) -> str:
    """`talk` for `talk.csv` and for `talk.scene.txt`."""
    return path.name[: -len(SCENE_SUFFIX)] if path.name.lower().endswith(SCENE_SUFFIX) else path.stem


def can_choose_encoding(path: Path) -> bool:
    return not path.name.lower().endswith(importer_for(path).other_suffixes)
