"""Bounded reads and atomic writes, for every kind of file."""

import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from model import limits
from model.refusal import Refusal

_DRAFT = re.compile(r"\.cuechart-[0-9a-f]{12}\.tmp")
_ABANDONED_SECONDS = 10


def read_bytes(path: Path) -> bytes:
    """A file's contents, or a refusal if it cannot be read or is past the size limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror})", path) from error
    require_size(len(data), path)
    return data


def require_size(size: int, file: Path | str | None) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB", file)


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of the new data or, whatever went wrong, all of the old."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".cuechart-{secrets.token_hex(6)}.tmp")
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise Refusal("cannot be written (the file is read-only)", path)
        _remove_abandoned(real.parent)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"cannot be written ({error.strerror})", path) from error


def _remove_abandoned(folder: Path) -> None:
    """What a process that was killed in the middle of a write left behind."""
    with suppress(OSError):
        for name in filter(_DRAFT.fullmatch, os.listdir(folder)):
            if time.time() - (folder / name).stat().st_mtime > _ABANDONED_SECONDS:
                (folder / name).unlink()
