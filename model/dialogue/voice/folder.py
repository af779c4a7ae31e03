"""Finds a line's audio file in the voice folder, and tells one take from another by its contents."""

import hashlib
import os
import re
from functools import lru_cache
from pathlib import Path

from model.dialogue.voice.lines import VoiceLine
from model.errors import InputError
from model.project.project_file import Project, load_project, named_folder, project_root
from model.storage.stamps import Stamp, stamp_of

AUDIO_SUFFIXES = (".ogg", ".opus", ".mp3", ".wav", ".flac")
"""In order of preference, where a line has several files."""
_LFS_POINTER = re.compile(rb"version \S+git-lfs\S+\r?\noid sha256:([0-9a-f]{64})\s")
_TAKE_LENGTH = 16


def voice_folder_of(chart: Path) -> Path:
    """The one that the chart's project names, or `voice` beside a chart that has no project."""
    root = project_root(chart)
    named = (load_project(root) if root else Project()).voice
    return named_folder(named, root or chart.resolve().parent)


def file_stems(key: str, line: VoiceLine) -> list[str]:
    """The names that the line's file may have, without a suffix. The first that exists counts."""
    if line.tagged_file:
        stem, suffix = os.path.splitext(line.tagged_file)
        name = stem if suffix.lower() in AUDIO_SUFFIXES else line.tagged_file
        parts = [_safe(each) for each in re.split(r"[/\\]", name) if each.strip(".")]
        # A tag may start at the game's folder, above the voice folder.
        if parts:
            return ["/".join(parts[start:]) for start in range(len(parts))]
    return [f"{key}_{_safe(line.id)}", _safe(line.id)]


def _safe(name: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)


class AudioFiles:
    """The audio in one language's folder. Each folder is listed once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._listings: dict[str, dict[str, Path]] = {}

    def find(self, stem: str) -> Path | None:
        subfolder, _, name = stem.rpartition("/")
        if subfolder not in self._listings:
            self._listings[subfolder] = _audio_in(self._folder / subfolder)
        return self._listings[subfolder].get(name)


def _audio_in(folder: Path) -> dict[str, Path]:
    try:
        with os.scandir(folder) as entries:
            named = (each for each in entries if Path(each.name).suffix.lower() in AUDIO_SUFFIXES)
            # A copy or an export that failed leaves an empty file.
            audio = [Path(each.path) for each in named if each.is_file() and each.stat().st_size]
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", folder) from error
    audio.sort(key=lambda each: AUDIO_SUFFIXES.index(each.suffix.lower()), reverse=True)
    return {each.stem: each for each in audio}


def take_of(file: Path) -> str:
    """A digest of the audio. A Git LFS pointer gives that of the audio which it stands for."""
    return _digest(file, stamp_of(file))


@lru_cache(maxsize=131072)
def _digest(file: Path, stamp: Stamp) -> str:
    try:
        with file.open("rb") as stream:
            if pointer := _LFS_POINTER.match(stream.read(200)):
                return pointer[1].decode()[:_TAKE_LENGTH]
            stream.seek(0)
            return hashlib.file_digest(stream, "sha256").hexdigest()[:_TAKE_LENGTH]
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", file) from error
