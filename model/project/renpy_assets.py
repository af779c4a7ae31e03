"""The images and sounds of a Ren'Py game, under the names that Ren'Py gives them."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from model.errors import InputError
from model.project.project_file import export_targets, project_root
from model.storage.cache.tracing import Query
from model.storage.disk import is_folder
from model.storage.files import read_bytes
from model.storage.generated import read_header
from model.storage.stamps import Stamp, stamp_of

IMAGE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".avif", ".svg")
AUDIO_SUFFIXES = (".wav", ".mp2", ".mp3", ".ogg", ".opus", ".flac")
TRANSLATION_SUFFIX = ".cuechart.rpy"
"""Ends the name of each file that an export puts in `tl`."""
_DEFINITION = re.compile(
    r"^[ \t]*+(?:(?P<kind>image|layeredimage)[ \t]++(?P<image>[\w -]++)"
    r"|(?:define[ \t]++(?:-?\d++[ \t]++)?|\$[ \t]*+)?audio\.(?P<audio>\w++)[ \t]*+)"
    r"[=:][ \t]*+(?:[\"'](?P<file>[^\"'\n]++)[\"'])?",
    re.MULTILINE,
)


@dataclass(frozen=True)
class RenpyAssets:
    images: Mapping[str, Path | None] = field(default_factory=dict)
    """By name, such as `mira smile`. None for one that a script builds, and is no single file."""
    audio: Mapping[str, Path | None] = field(default_factory=dict)
    layered: frozenset[str] = frozenset()
    """The names of layered images, whose attributes only Ren'Py can work out."""
    files: Mapping[str, Path] = field(default_factory=dict)
    """Every image and sound, by its path within `game`."""

    def find_image(self, words: Sequence[str]) -> str | None:
        """The name of the image with this tag and just these attributes, in any order."""
        tag, *attributes = image_words(words) or [""]
        for name in self.images:
            own_tag, *own = name.split()
            is_part = name in self.layered and set(own) <= set(attributes)
            if own_tag == tag and (is_part or set(own) == set(attributes)):
                return name
        return None

    def image_file(self, words: Sequence[str]) -> Path | None:
        """Takes an image's name, such as `("Mira", "smile")`, or the path of its file."""
        name = self.find_image(words)
        return self.images[name] if name else self.find_file(" ".join(words), "images")

    def can_show(self, words: Sequence[str]) -> bool:
        """Whether it is an image or a file, or may be one with the attributes that are showing already."""
        tag, *attributes = image_words(words) or [""]
        names = (name.split() for name in self.images)
        is_partial = any(name[0] == tag and set(attributes) <= set(name[1:]) for name in names)
        return is_partial or bool(self.find_image(words) or self.image_file(words))

    def has_audio(self, name: str) -> bool:
        return name in self.audio or name.lower() in self.audio or bool(self.find_file(name, "audio"))

    def find_file(self, path: str, folder: str) -> Path | None:
        """Ren'Py looks in `game`, and then in the folder for that kind of file."""
        return self.files.get(path.lower()) or self.files.get(f"{folder}/{path.lower()}")


def image_words(words: Sequence[str]) -> list[str]:
    """The tag and attributes of an image. Ren'Py names a file's image in lower case."""
    return " ".join(words).lower().split()


def speaker_tag(name: str) -> str:
    """The image tag of a speaker: `old_tom` for Old Tom, as a tag is one word."""
    return "_".join(image_words([name])) or "narrator"


@Query
def renpy_folder(path: Path | None) -> Path | None:
    """The `game` folder that the project of a chart or a folder exports to, if it exists."""
    try:
        targets = export_targets(path) if path else []
    except InputError:
        return None
    for folder in (folder for to, folder in targets if to == "renpy"):
        for candidate in (folder / "game", folder, *folder.parents):
            if candidate.name == "game" and os.path.isdir(candidate):
                return candidate
    return None


def project_assets(path: Path | None) -> RenpyAssets | None:
    """None unless the chart or folder is in a project with a Ren'Py folder."""
    game = renpy_folder(path)
    return list_assets(game) if game else None


def scene_pictures(path: Path | None) -> RenpyAssets:
    """Those of the project's Ren'Py folder, or else of an `images` folder beside the chart or its project."""
    if path is None:
        return RenpyAssets()
    if assets := project_assets(path):
        return assets
    for folder in (path.parent, project_root(path)):
        if folder and is_folder(folder / "images"):
            return list_assets(folder, "images")
    return RenpyAssets()


@Query
def list_assets(game: Path, subfolder: str = "") -> RenpyAssets:
    """What a script defines wins over a file of the same name."""
    images: dict[str, Path | None] = {}
    audio: dict[str, Path | None] = {}
    files: dict[str, Path] = {}
    scripts: list[Path] = []
    listed = ((folder, name) for folder, _, names in os.walk(game / subfolder) for name in names)
    for file in sorted(Path(folder, name) for folder, name in listed if _may_matter(name.lower())):
        if (suffix := file.suffix.lower()) == ".rpy":
            scripts.append(file)
        elif suffix in IMAGE_SUFFIXES + AUDIO_SUFFIXES:
            inside = file.relative_to(game).as_posix().lower()
            files[inside] = file
            name = " ".join(image_words([file.stem.partition("@")[0]]))
            if suffix in IMAGE_SUFFIXES and inside.startswith("images/") and name:
                images.setdefault(name, file)
            elif suffix in AUDIO_SUFFIXES and inside.startswith("audio/"):
                audio.setdefault(file.stem.lower(), file)
    found, layered = RenpyAssets(files=files), set[str]()
    for script in scripts:
        for kind, name, source in _definitions(script, stamp_of(script)):
            if kind == "audio":
                audio[name] = found.find_file(source, "audio")
            elif name:
                images[name] = found.find_file(source, "images")
            if kind == "layeredimage":
                layered.add(name)
    return RenpyAssets(images, audio, frozenset(layered), files)


def _may_matter(name: str) -> bool:
    return name.endswith((".rpy", *IMAGE_SUFFIXES, *AUDIO_SUFFIXES)) and not name.endswith(TRANSLATION_SUFFIX)


@lru_cache(maxsize=2048)
def _definitions(script: Path, stamp: Stamp) -> tuple[tuple[str, str, str], ...]:
    """The kind, name and file of each. A script that cannot be read defines nothing, nor does an export."""
    if read_header(script):
        return ()
    try:
        text = read_bytes(script).decode("utf-8-sig", "replace")
    except InputError:
        return ()
    return tuple(
        (each["kind"] or "audio", " ".join((each["image"] or each["audio"]).split()), each["file"] or "")
        for each in _DEFINITION.finditer(text)
    )
