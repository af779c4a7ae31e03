"""Reads the files of one story: those that were named, or all of its kind in a folder."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from model import limits
from model.errors import InputError
from model.importers.registry import ImportJob, files_in
from model.storage.files import read_bytes
from model.storage.spreadsheets.encodings import decode, guess_notices

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


class StoryFile(NamedTuple):
    name: str
    """Its path from the folder that is imported, or that holds the file that is."""
    text: str
    """Its lines end in `\\n`."""
    notices: tuple[str, ...] = ()


def story_files(job: ImportJob, suffix: str, limits_lines: bool = True) -> list[StoryFile]:
    """`limits_lines` is whether a very long line is refused."""
    if not job.path.is_dir():
        return within_limits([decode_file(job.path.name, job.data, job.encoding, limits_lines)])
    paths = job.files or [each for each in files_in(job.path) if each.suffix.lower() == suffix]
    return read_files(paths, job.path, job.encoding, limits_lines)


def read_files(
    paths: Iterable[Path], folder: Path, encoding: str, limits_lines: bool = True
) -> list[StoryFile]:
    return within_limits(read_file(each, folder, encoding, limits_lines) for each in paths)


def read_file(path: Path, folder: Path, encoding: str, limits_lines: bool = True) -> StoryFile:
    name = path.relative_to(folder).as_posix()
    try:
        return decode_file(name, read_bytes(path), encoding, limits_lines)
    except InputError as error:
        raise InputError(error.cause, None, ", ".join(filter(None, [name, error.place]))) from error


def decode_file(name: str, data: bytes, encoding: str, limits_lines: bool = True) -> StoryFile:
    if len(data) > limits.STORY_BYTES:
        raise _too_large()
    text, used = decode(data, encoding or ("utf-8" if _is_utf8(data) else ""))
    text = re.sub(r"\r\n?", "\n", text)
    if odd := _CONTROL.search(text):
        place = f"line {text.count(chr(10), 0, odd.start()) + 1}"
        raise InputError(f"holds the character U+{ord(odd[0]):04X}, which is not text", None, place)
    for number, line in enumerate(text.split("\n"), 1):
        if limits_lines and len(line) > limits.STORY_LINE_LENGTH:
            cause = f"is longer than the limit of {limits.STORY_LINE_LENGTH:,} characters"
            raise InputError(cause, None, f"line {number}")
    return StoryFile(name, text, tuple(f"{name}: {each}" for each in guess_notices(text, used)))


def _is_utf8(data: bytes) -> bool:
    """Every story format asks for UTF-8, so only a file that is not has its encoding guessed."""
    return b"\0" not in data and data.decode("utf-8", "ignore").encode() == data


def within_limits(files: Iterable[StoryFile]) -> list[StoryFile]:
    kept, size, lines = [], 0, 0
    for each in files:
        size, lines = size + len(each.text), lines + each.text.count("\n")
        if size > limits.STORY_BYTES or lines > limits.STORY_LINES:
            raise _too_large()
        kept.append(each)
    return kept


def _too_large() -> InputError:
    most = f"{limits.STORY_BYTES // 2**20} MiB or {limits.STORY_LINES:,} lines"
    return InputError(f"is past the limit of {most} for one story; import it in parts")
