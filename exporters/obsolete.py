"""Finds and withdraws the exports of deleted charts, changed keys and removed targets."""

import os
import posixpath
from pathlib import Path

from exporters.manifest import ExportedFile, load_manifest, save_manifest
from exporters.shared_runtime import dependents
from exporters.targets import SHARED_STEM
from exporters.writing import export_digest
from model.errors import InputError
from model.project.project_file import relative_folder
from model.storage.chart_file import find_charts
from model.storage.disk import real_path
from model.storage.files import write_atomically
from model.storage.generated import is_generated
from model.storage.library import SAVED, key_of


class ExportRun:
    """One export of some or all of a project's charts to the project's own targets."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._recorded = load_manifest(root)
        self._current: dict[str, ExportedFile] = {}
        self._folders: dict[Path, str] = {}
        self._finished: dict[str, str] = {}
        """The keys of the charts that went to every target, by path."""

    @property
    def has_manifest(self) -> bool:
        return bool(self._recorded)

    def add(self, path: Path, key: str, target: str, file: Path, sha256: str, is_shared: bool) -> None:
        """A file of the chart at `path`. It needs a `sha256` only if it cannot say that it is generated."""
        owner = {} if is_shared else {"chart": self._relative(real_path(path)), "key": key}
        name = self._relative(file)
        self._current[name] = ExportedFile(file=name, to=target, sha256=sha256, **owner)

    def finish(self, path: Path, key: str) -> None:
        """Says that all of this chart's files have been added. One that failed keeps its old exports."""
        self._finished[self._relative(real_path(path))] = key

    def obsolete(self) -> list[Path]:
        """Changes nothing."""
        return [
            self._path(each) for each in self._obsolete_entries() if self._contents_if_ours(each) is not None
        ]

    def withdraw(self) -> list[Path]:
        """Removes or empties the obsolete files, gives their paths, and brings the manifest up to date."""
        obsolete, withdrawn = self._obsolete_entries(), []
        # First, so that what was just written is in the manifest even if a file cannot be removed.
        self._save(self._recorded)
        for each in obsolete:
            if (data := self._contents_if_ours(each)) is not None:
                _withdraw(self._path(each), each, data)
                withdrawn.append(self._path(each))
        leaving = set(obsolete)
        self._save([each for each in self._recorded if each not in leaving])
        return withdrawn

    def _save(self, kept: list[ExportedFile]) -> None:
        files = {each.file: each for each in kept} | self._current
        if set(files.values()) != set(self._recorded):
            self._recorded = list(files.values())
            save_manifest(self._root, self._recorded)

    def _obsolete_entries(self) -> list[ExportedFile]:
        candidates = [each for each in self._recorded if each.file not in self._current]
        exported = set(self._finished.values())
        keys = self._keys() if candidates else None

        def is_obsolete(each: ExportedFile) -> bool:
            if each.key in exported:
                return True
            if keys is None or each.key in keys:
                return False
            return each.chart in self._finished or not os.path.lexists(self._root / each.chart)

        obsolete = [each for each in candidates if each.key and is_obsolete(each)]
        leaving = set(map(self._path, obsolete))
        # Another project, or an export that is in no manifest, may need a shared file too.
        unused = [
            each for each in candidates if not each.key and dependents(self._path(each)).keys() <= leaving
        ]
        return obsolete + unused

    def _keys(self) -> set[str] | None:
        """None if a chart cannot be read, since it may have any key."""
        keys = [key_of(SAVED, path) for path in find_charts(self._root)]
        return None if None in keys else set(filter(None, keys))

    def _contents_if_ours(self, exported: ExportedFile) -> bytes | None:
        """None for a file that is gone, that someone has replaced, or that is current under another name."""
        path = self._path(exported)
        has_its_name = path.name.startswith(f"{exported.key}.") if exported.key else SHARED_STEM in path.name
        if not has_its_name or not os.path.isfile(path):
            return None
        # A change of case, or a link between folders, can give one file two names.
        same_key = (
            self._path(each) for each in self._current.values() if each.key.lower() == exported.key.lower()
        )
        try:
            if any(each.exists() and each.samefile(path) for each in same_key):
                return None
            data = path.read_bytes()
        except OSError as error:
            raise InputError(f"is obsolete, but cannot be read ({error.strerror})", path) from error
        return (
            data
            if (export_digest(data) == exported.sha256 if exported.sha256 else is_generated(data))
            else None
        )

    def _path(self, exported: ExportedFile) -> Path:
        return Path(os.path.normpath(self._root / exported.file))

    def _relative(self, path: Path) -> str:
        """A path on another drive stays absolute."""
        if (folder := path.parent) not in self._folders:
            self._folders[folder] = relative_folder(folder, self._root)
        return posixpath.join(self._folders[folder], path.name).removeprefix("./")


def _withdraw(path: Path, exported: ExportedFile, data: bytes) -> None:
    if exported.to == "renpy":
        from exporters.renpy.placeholder import placeholder

        write_atomically(path, placeholder(exported.key, data))
        return
    try:
        path.unlink()
    except OSError as error:
        raise InputError(f"is obsolete, but cannot be removed ({error.strerror})", path) from error
