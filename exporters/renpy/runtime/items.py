"""Cues and choices as the game gets them. The engine's own refer to code, which a save must not."""

from __future__ import annotations

from typing import Any

ITEM_FIELDS = (
    "kind",
    "id",
    "speaker",
    "text",
    "spans",
    "name",
    "args",
    "task",
    "event",
    "fields",
    "available",
    "reason",
    "expression",
    "tags",
    "subject",
    "attributes",
    "place",
)


class Item(object):
    """A cue or a choice as plain data, which the game may keep and save."""

    def __init__(self, source: Any) -> None:
        vars(self).update((name, getattr(source, name)) for name in ITEM_FIELDS if hasattr(source, name))

    def __repr__(self) -> str:
        return "Item(%r)" % vars(self)
