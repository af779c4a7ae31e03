"""Lets `config.auto_voice` find a line's recording under each name that the editor accepts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.core.tables import Phrase

    renpy: Any


class VoiceFinder(object):
    """Takes the place of `config.auto_voice`, unless that is a function of the game's own."""

    def __init__(self, key: str, phrase: Callable[[str], Phrase | None]) -> None:
        self.prefix, self.phrase = key + "_", phrase
        self.voice_pattern: str | None = None
        self.other_charts: Any = None

    def install(self) -> None:
        present = renpy.config.auto_voice
        pattern = getattr(present, "voice_pattern", present)
        if self.voice_pattern is None and not callable(pattern):
            self.voice_pattern, self.other_charts = pattern or "", present if callable(present) else None
            renpy.config.auto_voice = self

    def __call__(self, identifier: str) -> Any:
        line = self.phrase(identifier[len(self.prefix) :]) if identifier.startswith(self.prefix) else None
        if line is None and self.other_charts:
            return self.other_charts(identifier)
        for file in self._files(line) if line else ():
            if renpy.loadable(file) or renpy.loadable("audio/" + file):
                return file
        return self.voice_pattern.format(id=identifier) if self.voice_pattern else None

    def _files(self, line: Phrase) -> list[str]:
        """A tag names its file as a voice statement would, so it needs no pattern."""
        tagged = [tag[len("voice:") :] for tag in line.tags or () if tag.startswith("voice:")][:1]
        names = self._tagged_names(tagged[0]) if tagged else self._own_names(line)
        language = renpy.store._preferences.language
        names = [language + "/" + name for name in names if language] + names
        files = [self.voice_pattern.format(id=name) for name in names] if self.voice_pattern else []
        return files + [renpy.config.voice_filename_format.format(filename=each) for each in tagged]

    def _own_names(self, line: Phrase) -> list[str]:
        own = "".join("_" if each in '<>:"\\|?*' else each for each in line.id.split("/")[-1])
        return [self.prefix + own, own]

    def _tagged_names(self, file: str) -> list[str]:
        has_suffix = file.lower().endswith((".ogg", ".opus", ".mp3", ".wav", ".flac"))
        parts = (file.rpartition(".")[0] if has_suffix else file).split("/")
        return ["/".join(parts[start:]) for start in range(len(parts))]
