"""What the game's script calls its characters, by a breadth-first search of the variables that it saves."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from exporters.renpy.runtime.npc import SavedCharacter

if TYPE_CHECKING:
    renpy: Any
    RollbackObject = object

_MOST_SEARCHED = 5000
_HOLDERS = (list, tuple, dict, RollbackObject)


def _parts_of(name: str, holder: Any) -> list[tuple[str, Any]]:
    if isinstance(holder, dict):
        return [("%s[%r]" % (name, key), each) for key, each in holder.items() if isinstance(each, _HOLDERS)]
    if isinstance(holder, (list, tuple)):
        return [("%s[%d]" % (name, at), each) for at, each in enumerate(holder) if isinstance(each, _HOLDERS)]
    members = sorted(getattr(holder, "__dict__", {}).items())
    return [("%s.%s" % (name, key), each) for key, each in members if isinstance(each, _HOLDERS)]


def store_names() -> dict[SavedCharacter, str]:
    """Such as `npc_mira` or `party[0]`. One that only the play label holds has an empty name."""
    roots = [(path[len("store.") :], each) for path, each in renpy.game.log.get_roots().items()]
    own = sorted(
        (name, each) for name, each in roots if not name.startswith("_") and name != "current_cuechart"
    )
    names: dict[SavedCharacter, str] = {}
    queue, seen = [(name, each) for name, each in own if isinstance(each, _HOLDERS)], set()
    for name, holder in queue:
        if isinstance(holder, SavedCharacter):
            names.setdefault(holder, name)
        elif id(holder) not in seen and len(queue) < _MOST_SEARCHED:
            seen.add(id(holder))
            queue.extend(_parts_of(name, holder))
    playing = getattr(renpy.store, "current_cuechart", None)
    if isinstance(playing, SavedCharacter):
        names.setdefault(playing, "")
    return names
