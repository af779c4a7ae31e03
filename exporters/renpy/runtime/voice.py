"""Lets `config.auto_voice` find a line's recording under each name that the editor accepts."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.core.tables import Phrase

    renpy: Any


class VoiceFinder(object):
    """Takes the place of a `config.auto_voice` that is a pattern. A game's own function is left alone."""

    def __init__(self, key: str, phrase: Callable[[str], Phrase | None]) -> None:
        self.prefix, self.phrase = key + "_", phrase
        self.voice_pattern = ""
        self.other_charts: Any = None

    def install(self) -> None:
        present = renpy.config.auto_voice
        pattern = getattr(present, "voice_pattern", present)
        if pattern and not callable(pattern) and not self.voice_pattern:
            self.voice_pattern, self.other_charts = pattern, present if callable(present) else None
            renpy.config.auto_voice = self

    def __call__(self, identifier: str) -> Any:
        line = self.phrase(identifier[len(self.prefix) :]) if identifier.startswith(self.prefix) else None
        if line is None and self.other_charts:
            return self.other_charts(identifier)
        for name in self._names(line) if line else ():
            file = self.voice_pattern.format(id=name)
            if renpy.loadable(file) or renpy.loadable("audio/" + file):
                return file
        return self.voice_pattern.format(id=identifier)

    def _names(self, line: Phrase) -> list[str]:
        own = re.sub(r'[<>:"\\|?*]', "_", line.id.split("/")[-1])
        names = [self.prefix + own, own]
        for tag in line.tags or ():
            if tag.startswith("voice:"):
                parts = re.sub(r"(?i)\.(ogg|opus|mp3|wav|flac)$", "", tag[len("voice:") :]).split("/")
                names = ["/".join(parts[start:]) for start in range(len(parts))]
                break
        language = renpy.store._preferences.language
        return [language + "/" + name for name in names if language] + names
