"""Loads the lines and choices that a game pickled with an export of format 1."""

from __future__ import annotations

from typing import Any

from model.engine.core.tables import Phrase, Tables
from model.engine.facade.cues import Words


def _restore_phrase(self: Phrase, state: Any) -> None:
    """Format 1 has a dict of the fields that are not at their defaults. Slots come second in a pair."""
    fields = state[1] if isinstance(state, tuple) else state
    Phrase.__init__(self, fields["id"], [])
    for name in fields:
        setattr(self, name, fields[name])


def _restore_words(self: Words, state: dict[str, Any]) -> None:
    """Format 1 has the translations of one language, in place of the chart's tables."""
    self.__dict__.update(state)
    if "translations" in state:
        self.tables, self.language = Tables(key="", shape=""), "pickled"
        self.tables.languages["pickled"] = self.__dict__.pop("translations")


Phrase.__setstate__ = _restore_phrase  # type: ignore[attr-defined]
Words.__setstate__ = _restore_words  # type: ignore[attr-defined]
