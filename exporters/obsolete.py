"""Finds and withdraws the exports of deleted charts, changed keys and removed targets."""

import hashlib
import os
from pathlib import Path

from exporters.manifest import ExportedFile, load_manifest, save_manifest
from exporters.shared_runtime import dependents
from exporters.targets import SHARED_STEM, Export, Job
from exporters.writing import is_generated
from model.errors import InputError
from model.storage.chart_file import find_charts
from model.storage.files import write_atomically
from model.storage.library import SAVED


class ExportRun:
    """One export of some or all of a project's charts to the project's own targets."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._recorded = load_manifest(root)
        self._current: dict[str, ExportedFile] = {}
        self._finished: dict[str, str] = {}
        """The keys of the charts that went to every target, by path."""

    @property
    def has_manifest(self) -> bool:
        return bool(self._recorded)

    def add(self, job: Job, target: str, export: Export) -> None:
        assert job.path is not None
        chart = self._relative(Path(os.path.realpath(job.path)))
        for name, data in export.files.items():
            file, digest = self._relative(job.folder / name), _digest(data) if export.recognise else ""
            owner = {} if name in export.shared else {"chart": chart, "key": job.chart.key}
            self._current[file] = ExportedFile(file=file, to=target, sha256=digest, **owner)

    def finish(self, path: Path, key: str) -> None:
        """Says that all of this chart's files have been added. One that failed keeps its old exports."""
        self._finished[self._relative(Path(os.path.realpath(path)))] = key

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
        self._save([each for each in self._recorded if each not in obsolete])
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
        try:
            return {SAVED.chart(path).key for path in find_charts(self._root)}
        except InputError:
            return None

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
        return data if (_digest(data) == exported.sha256 if exported.sha256 else is_generated(data)) else None

    def _path(self, exported: ExportedFile) -> Path:
        return Path(os.path.normpath(self._root / exported.file))

    def _relative(self, path: Path) -> str:
        """A path on another drive stays absolute."""
        return Path(
            os.path.relpath(path, self._root) if path.anchor == self._root.anchor else path
        ).as_posix()


def _digest(data: bytes) -> str:
    """Git may change the line endings."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def _withdraw(path: Path, exported: ExportedFile, data: bytes) -> None:
    if exported.to == "renpy":
        from exporters.renpy.placeholder import placeholder

        write_atomically(path, placeholder(exported.key, data))
        return
    try:
        path.unlink()
    except OSError as error:
        raise InputError(f"is obsolete, but cannot be removed ({error.strerror})", path) from error
