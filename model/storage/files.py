"""Bounded reads and atomic writes, for every kind of file."""

import os
import secrets
import shutil
from pathlib import Path

from model import limits
from model.refusal import Refusal


def read_bytes(path: Path) -> bytes:
    """A file's contents, or a refusal if it cannot be read or is past the size limit."""
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"cannot be read ({error.strerror})", path) from error
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"is larger than the limit of {limits.FILE_BYTES // 2**20} MiB", path)
    return data


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of the new data or, whatever went wrong, all of the old."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        if real.exists() and not os.access(real, os.W_OK):
            raise Refusal("cannot be written (the file is read-only)", path)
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
