"""Bounded reads and atomic writes, for every kind of file."""

import os
import re
import secrets
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from model import limits
from model.errors import InputError
from model.storage.cache.tracing import Query, digest_of, is_tracing, never_reuse, or_error, unless_error
from model.storage.stamps import once_settled

_DRAFT = re.compile(r"\.cuechart-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 10
_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)
DEVICE_NAME = re.compile(r"(?:con|prn|aux|nul|com[1-9]|lpt[1-9]) *(?:\..*)?", re.IGNORECASE)
"""Windows takes a file of this name for a device, whatever its extension."""


def read_bytes(path: Path) -> bytes:
    """A file's contents, or a refusal if it cannot be read or is past the size limit."""
    if not is_tracing():
        return _read(path)
    found = or_error(lambda: _read(path))
    file_digest.note((path,), found if isinstance(found, InputError) else digest_of(found))
    if os.path.exists(path) and not os.path.isfile(path):
        never_reuse()  # A pipe cannot be read twice.
    return unless_error(found)


def _read(path: Path) -> bytes:
    require_file_name(path)
    try:
        with path.open("rb") as file:
            # Asking for the limit at once would reserve that much memory for every small file.
            data = file.read(expected := min(os.fstat(file.fileno()).st_size, limits.FILE_BYTES) + 1)
            if len(data) == expected:
                data += file.read(limits.FILE_BYTES + 1 - expected)
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", path) from error
    require_size(len(data), path)
    return data


@Query
def file_digest(path: Path) -> str:
    """Each process reads a file afresh, so no kept result rests on its time of change."""
    return _digest(path)


@once_settled
def _digest(path: Path) -> str:
    return digest_of(_read(path))


def require_size(size: int, file: Path | str | None) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB", file)


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of the new data or, whatever went wrong, all of the old."""
    require_file_name(path)
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".cuechart-{secrets.token_hex(6)}.tmp")
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise InputError("cannot be written (the file is read-only)", path)
        _remove_abandoned(real.parent)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            _replace(draft, real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot be written ({error.strerror})", path) from error


def require_file_name(path: Path) -> None:
    if sys.platform == "win32" and DEVICE_NAME.fullmatch(path.name):
        raise InputError("has a name that Windows keeps for a device; choose another", path)


def _replace(draft: Path, real: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner does for a moment."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(real)
            return
        time.sleep(pause)
    draft.replace(real)


def _remove_abandoned(folder: Path) -> None:
    """What a process that was killed in the middle of a write left behind."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            if time.time() - (folder / name).stat().st_mtime > _ABANDONED_SECONDS:
                (folder / name).unlink()
