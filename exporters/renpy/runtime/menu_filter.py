"""Narrows a menu statement to the choices that the engine shows, with the locked ones greyed."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable, Collection

    from model.engine.core.tables import Phrase

    renpy: Any


class MenuFilter(object):
    """A menu's `set`, which holds the captions that are left out. Each ends in a tag with its slug."""

    def __init__(self, phrase_of: Callable[[str], Phrase | None], shown: Collection[str]) -> None:
        self._phrase_of, self._shown = phrase_of, shown

    def __contains__(self, caption: str) -> bool:
        phrase = self._phrase_of(caption.rpartition("_")[2].rstrip("}"))
        return phrase is not None and phrase.id not in self._shown

    def append(self, caption: str) -> None:
        pass


def include_disabled_choices() -> None:
    """Ren'Py has only a setting for the whole game, so it is switched back as the menu appears."""
    config = renpy.config

    def switch_back() -> None:
        config.menu_include_disabled = False
        config.start_interact_callbacks = [x for x in config.start_interact_callbacks if x is not switch_back]

    if not config.menu_include_disabled:
        config.menu_include_disabled = True
        config.start_interact_callbacks.append(switch_back)
