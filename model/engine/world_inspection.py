"""The engine's interface for the stage: a world whose clocks can be read, and characters with a real host."""

from collections.abc import Callable

from model.engine.core import machine as machines
from model.engine.core.cast import ask_to_refresh
from model.engine.core.inputs import new_machine
from model.engine.core.machine import Facade, Machine, Observers, PendingEffect, Tracer
from model.engine.core.tables import Tables
from model.engine.core.waking import SECONDS_CLOCK, TICK_CLOCK
from model.engine.facade.cues import Cue, public_cue
from model.engine.facade.world import World
from model.engine.inspection import InspectedCharacter


class InspectedWorld(World):
    @property
    def ticks(self) -> int:
        return self._state.clocks[TICK_CLOCK].now

    @property
    def time(self) -> int:
        """The clock of seconds, in microseconds. Inside a call, it is the instant that is being played."""
        return self._state.clocks[SECONDS_CLOCK].now

    def ask_to_refresh(self, name: str) -> None:
        """The character is refreshed when the world next settles, which is at the end of each instant."""
        if member := self._state.by_name.get(name):
            ask_to_refresh(member)


class HostedCharacter(InspectedCharacter):
    """It has its queries and game variables from `host`, and gives `take` every cue but a broadcast."""

    __slots__ = ()

    def __init__(
        self,
        tables: Tables,
        host: object,
        take: Callable[[Cue], None],
        warn: Callable[[str], None],
        tracer: Tracer,
        seed: int,
    ) -> None:
        def deliver(m: Machine, effect: PendingEffect) -> bool:
            if effect.kind != "broadcast":
                take(public_cue(m, effect))
            return effect.kind != "broadcast"

        self.holds_commands = False
        facade = Facade(deliver=deliver, stand_in=lambda m: host, warn=warn)
        self._machine = new_machine(tables, facade, host, seed)
        machines.observe(self._machine, Observers([], None, tracer))
