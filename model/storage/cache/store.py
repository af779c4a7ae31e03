"""The cache's entries: in memory, and as one checksummed JSON file each in the user's own cache folder.

The folder is never in a project, so a project cannot bring entries with it. An entry is replaced in one
step, so runs may share the folder without locks. One that cannot be read is only missing.
"""

import json
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from model.storage.cache.code_version import code_version
from model.storage.cache.tracing import Dependency, digest_of, to_json

MOST_BYTES = 256 * 2**20
MOST_ENTRIES = 20_000
_SUFFIX = ".entry"
_DAY = 24 * 60 * 60
_TRIM_MARK = "trimmed"
_TRIM_SECONDS = 600
_TRIM_SHARE = 50
"""A run that adds less than a fiftieth of the limits leaves trimming to a later one, for some minutes."""


class Entry(NamedTuple):
    trace: list[Dependency]
    value: Any
    """As JSON would give it."""


def cache_folder() -> Path | None:
    """None if `CUECHART_CACHE` is `off`."""
    if chosen := os.environ.get("CUECHART_CACHE"):
        return None if chosen == "off" else Path(chosen).absolute() / "results"
    if home := os.environ.get("CUECHART_HOME"):
        return Path(home).absolute() / "cache" / "results"
    from platformdirs import user_cache_path

    return user_cache_path("Cuechart", appauthor=False) / "results"


class Store:
    """One that lives long, as the window's does, stays quick even where nothing can be written."""

    def __init__(self) -> None:
        self.in_memory: dict[str, Entry] = {}
        self.added: dict[str, bytes] = {}
        """By question, the entries that are new since `open`."""
        self._folder: Path | None = None
        self._version = ""

    def open(self) -> None:
        folder = cache_folder()
        version = code_version() if folder else None
        self._folder, self._version = folder if version else None, version or ""
        self.added = {}

    def read(self, question: str) -> Entry | None:
        """From the disk."""
        if self._folder is None:
            return None
        try:
            with open(file := self._file(question), "rb") as stream:
                status = os.fstat(stream.fileno())
                checksum, _, data = stream.read(min(status.st_size, MOST_BYTES)).partition(b"\n")
        except OSError:
            return None
        if checksum != self._checksum(question, data):
            return None
        if time.time() - status.st_mtime > _DAY:
            with suppress(OSError):
                os.utime(file)
        return _entry(data)

    def write(self, question: str, trace: list[Dependency], value: object) -> None:
        self.adopt({question: (data := to_json([trace, value]).encode())})
        if self._folder is None:
            return
        draft = self._folder / f"{secrets.token_hex(8)}{_SUFFIX}"
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            draft.write_bytes(self._checksum(question, data) + b"\n" + data)
            draft.replace(self._file(question))
        except OSError:
            with suppress(OSError):
                draft.unlink()

    def adopt(self, added: dict[str, bytes]) -> None:
        """Takes what a worker's store has added."""
        self.added |= added
        for question, data in added.items():
            self.keep(question, _entry(data))

    def keep(self, question: str, entry: Entry) -> None:
        if len(self.in_memory) >= MOST_ENTRIES:
            self.in_memory.clear()
        self.in_memory[question] = entry

    def close(self) -> None:
        """Removes the entries that have gone unused the longest, if the folder is past its limits."""
        added, self.added = self.added, {}
        if self._folder is None or not added:
            return
        share = max(len(added) / MOST_ENTRIES, sum(map(len, added.values())) / MOST_BYTES)
        mark = self._folder / _TRIM_MARK
        with suppress(OSError):
            if (
                share * _TRIM_SHARE >= 1
                or not mark.exists()
                or abs(time.time() - mark.stat().st_mtime) > _TRIM_SECONDS
            ):
                mark.touch()
                _trim(self._folder)

    def _file(self, question: str) -> str:
        return f"{self._folder}/{digest_of((self._version + question).encode())}{_SUFFIX}"

    def _checksum(self, question: str, data: bytes) -> bytes:
        return digest_of((self._version + question).encode() + data).encode()


def _entry(data: bytes) -> Entry:
    trace, value = json.loads(data)
    return Entry([(question, digest) for question, digest in trace], value)


def _trim(folder: Path) -> None:
    found = []
    with os.scandir(folder) as entries:
        for each in (each for each in entries if each.name.endswith(_SUFFIX)):
            with suppress(OSError):
                status = each.stat()
                found.append((status.st_mtime_ns, status.st_size, each.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(found, reverse=True), 1):
        if (total := total + size) > MOST_BYTES or count > MOST_ENTRIES:
            with suppress(OSError):
                os.unlink(path)
