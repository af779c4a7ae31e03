"""A cast of characters who share time and broadcasts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.world import (
    add_member,
    advance_world,
    find_member,
    member_names,
    new_world,
    remove_member,
    required_member,
    send_to_all,
    tick_world,
)
from model.engine.core.world_saves import begin_world_restore, rejoin_world, world_snapshot

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Self

    from model.engine.core.cast import Audience


class World(object):
    def __init__(self, audience: Audience | None = None) -> None:
        """`audience(sender, event, fields)` names those who hear a broadcast. None is everyone."""
        self._state = new_world(audience)

    def add(self, character: Any, name: str | None = None) -> Any:
        """Gives the character back. Other charts know it by its name, which is by default its chart's key."""
        add_member(self._state, character._machine, character, name)
        return character

    def remove(self, name: str) -> None:
        remove_member(self._state, name)

    def __getitem__(self, name: str) -> Any:
        member = required_member(self._state, name)
        return member and member.character

    def __contains__(self, name: object) -> bool:
        return find_member(self._state, name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(member_names(self._state))

    @property
    def names(self) -> list[str]:
        """In the order in which they were added."""
        return member_names(self._state)

    def send(self, _event: str, **fields: Any) -> None:
        """Sends an event to everyone."""
        send_to_all(self._state, _event, fields)

    def tick(self, count: int = 1) -> None:
        """Gives everyone ticks. A character who is only waiting costs nothing."""
        tick_world(self._state, count)

    def advance_time(self, seconds: float) -> None:
        """Lets seconds pass for everyone. How they are sliced into calls never changes a run."""
        advance_world(self._state, seconds)

    def snapshot(self) -> dict[str, Any]:
        """Plain JSON data for a saved game, with the whole cast."""
        return world_snapshot(self._state)

    @classmethod
    def restore(
        cls, data: Any, make: Callable[[str, str, Any], Any], audience: Audience | None = None
    ) -> Self:
        """`make(name, chart, snapshot)` restores one character, or gives None to leave it out."""
        world = cls(audience)
        for saved in begin_world_restore(world._state, data) or ():
            character = make(saved.name, saved.chart, saved.snapshot)
            if character is not None:
                rejoin_world(world._state, character._machine, character, saved)
        return world

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a world cannot be pickled or copied; save its snapshot(), and use World.restore")

    def __repr__(self) -> str:
        return "<World of %d>" % self._state.size
