"""The kinds of file that can be imported. Each importer's module is loaded on first use."""

import os
import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from model import limits
from model.chart import Chart
from model.errors import InputError

if TYPE_CHECKING:
    from model.importers.imported import Imported


@dataclass(frozen=True)
class ImportJob:
    """One file, or the folder of one story, on its way to being a chart."""

    path: Path
    data: bytes
    """Empty for a folder."""
    key: str
    """For the new chart."""
    encoding: str = ""
    """What the user chose for a text file, if anything."""
    previous: Chart | None = None
    """An earlier import of the file, whose ids are to be kept."""
    files: tuple[Path, ...] = ()
    """The story's files, if only some of those in the folder were chosen."""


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
    is_story: bool = False
    """Whether a folder of such files is imported as one chart."""
    beginning: re.Pattern[bytes] | None = None
    """Finds where a story starts, if files that are chosen together make one story."""

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (*self.text_suffixes, *self.other_suffixes)

    def import_file(self, job: ImportJob) -> "Imported":
        result: Imported = import_module(self.module).import_file(job)
        return result


SCENE_SUFFIX = ".scene.txt"
YARN_PROJECT_SUFFIX = ".yarnproject"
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
    "renpy": Importer(
        "Ren'Py",
        "model.importers.renpy.story",
        text_suffixes=(".rpy",),
        is_story=True,
        beginning=re.compile(rb"\blabel +start *:"),
    ),
    "yarn": Importer(
        "Yarn",
        "model.importers.yarn.story",
        text_suffixes=(".yarn", YARN_PROJECT_SUFFIX),
        is_story=True,
        beginning=re.compile(rb"\btitle: *Start\s"),
    ),
    "ink": Importer("ink", "model.importers.ink.story", text_suffixes=(".ink",), is_story=True),
}
SUFFIXES = tuple(suffix for importer in IMPORTERS.values() for suffix in importer.suffixes)
SCRIPT_SUFFIXES = tuple(each.suffixes[0] for each in IMPORTERS.values() if each.is_story)


def importer_for(path: Path, data: bytes = b"") -> Importer:
    """By the file's signature, or else by the longest suffix that fits. Any other file is read as a table."""
    if path.is_dir():
        return _importer_for_folder(path)
    for importer in IMPORTERS.values():
        # Prose may start with anything.
        if (importer.is_story or importer is IMPORTERS["scene"]) and path.name.lower().endswith(
            importer.suffixes
        ):
            return importer
    for importer in IMPORTERS.values():
        if importer.signature and importer.signature.match(data):
            return importer
    by_suffix = {suffix: importer for importer in IMPORTERS.values() for suffix in importer.suffixes}
    fitting = [suffix for suffix in by_suffix if path.name.lower().endswith(suffix)]
    return by_suffix[max(fitting, key=len)] if fitting else IMPORTERS["table"]


def _importer_for_folder(folder: Path) -> Importer:
    stories = [each for each in IMPORTERS.values() if each.is_story]
    present = {each.suffix.lower() for each in files_in(folder)}
    found = [each for each in stories if each.suffixes[0] in present]
    if len(found) == 1:
        return found[0]
    kinds = ", ".join(each.suffixes[0] for each in found or stories)
    cause = f"holds stories of several kinds ({kinds}); import one file or a folder of one kind"
    raise InputError(cause if found else f"holds no story's files ({kinds})")


def files_in(folder: Path) -> list[Path]:
    """At any depth, in order of their paths. Hidden files and folders are left out."""
    found, seen = [], 0
    for parent, folders, names in os.walk(folder):
        folders[:] = [each for each in folders if not each.startswith(".")]
        if (seen := seen + len(names) + len(folders)) > limits.STORY_FOLDER_ENTRIES:
            raise InputError(
                f"holds over {limits.STORY_FOLDER_ENTRIES:,} files; choose the story's own folder"
            )
        found += [Path(parent, each) for each in names if not each.startswith(".")]
    return sorted(each for each in found if each.is_file())


def source_stem(path: Path) -> str:
    """`talk` for `talk.csv`, for `talk.scene.txt` and for the folder `talk`."""
    if path.is_dir():
        return path.resolve().name
    return path.name[: -len(SCENE_SUFFIX)] if path.name.lower().endswith(SCENE_SUFFIX) else path.stem


def can_choose_encoding(path: Path) -> bool:
    return path.is_dir() or not path.name.lower().endswith(importer_for(path).other_suffixes)
