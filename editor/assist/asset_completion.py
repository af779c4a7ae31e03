"""Completion of the images and sounds of the project's Ren'Py game."""

import re
from collections.abc import Iterator
from pathlib import Path

from editor.assist.completion import Completion, matching
from model.project.renpy_assets import project_assets, speaker_tag

_DIRECTION = re.compile(r"\s*(background|show|hide|music|sound)\s+((?!\s)[^#=:(]*)")
_PLAIN = re.compile(r"[\w./-]+")
_PLACES = ("left", "center", "right")


def complete_direction(before: str, path: Path | None) -> tuple[int, list[Completion]] | None:
    """None unless the cursor is in a stage direction. `path` is the chart's file."""
    match = _DIRECTION.fullmatch(before)
    if not match:
        return None
    verb, typed = match.groups()
    if verb == "show" and " at " in typed:
        place = typed.rpartition(" at ")[2]
        return len(before) - len(place), matching(place, (Completion(x, "keyword", x) for x in _PLACES))
    return match.start(2), matching(typed, _names(verb, path))


def _names(verb: str, path: Path | None) -> Iterator[Completion]:
    assets = project_assets(path)
    if assets and verb in ("music", "sound"):
        yield from (Completion(name, "sound", _quoted(name)) for name in sorted(assets.audio))
    elif assets:
        for name in sorted({each.split()[0] if verb == "hide" else each for each in assets.images}):
            yield Completion(name, "image", " ".join(map(_quoted, name.split())))
    if verb == "music":
        yield Completion("stop", "keyword", "stop")


def _quoted(word: str) -> str:
    return word if _PLAIN.fullmatch(word) and word not in ("at", "stop") else f'"{word}"'


def drawn_expressions(speaker: str, path: Path | None) -> list[str]:
    """Those that the game has an image for."""
    assets = project_assets(path)
    names = (name.partition(" ") for name in sorted(assets.images if assets else ()))
    return [rest for tag, _, rest in names if tag == speaker_tag(speaker) and rest]
