"""What could happen next: which arrows an event would take, and which input fires an arrow."""

from collections.abc import Mapping
from contextlib import suppress

from model.chart import ZERO, Event, Value
from model.engine.core.values import as_type
from model.engine.errors import Fault
from model.script.syntax.triggers import hears
from model.simulation.clock import countdowns
from model.simulation.playable import Playable
from model.simulation.player import Player, spelled_event
from model.simulation.playthrough import Choose, Input, Refresh, Send, Tick

Typed = Mapping[str, Value]
"""The values that the designer has put in for events' fields, by field id."""


def sending(event: Event, typed: Typed) -> Send:
    given = ((each, as_type(typed.get(each.id), each.type)) for each in event.fields)
    return Send(event.id, tuple((f.id, ZERO[f.type] if v is None else v) for f, v in given), event.name)


def sendings(playable: Playable, arrow: str, typed: Typed) -> list[Send]:
    """The events that an arrow listens for."""
    listened = playable.program.transitions[arrow].events
    heard = [each for each in playable.program.events if any(hears(name, each.name) for name in listened)]
    unknown = [name for name in listened if name not in playable.events_by_name]
    return [*(sending(each, typed) for each in heard), *(Send("", (), name) for name in unknown)]


def selected(player: Player, send: Send | None) -> list[str]:
    """The arrows that an event would take now, or for None the always-arrows. Raises `Fault`."""
    return player.enabled_by(*spelled_event(player.playable, send) if send else (None, {}))


def takers(player: Player, typed: Typed) -> dict[str, list[str]]:
    """The arrows that each game event would take, by its id, and under "" the ready always-arrows."""
    listened = {name for s in player.moment.configuration.states for t in s.transitions for name in t.events}
    events = [e for e in player.playable.game_events if any(hears(name, e.name) for name in listened)]
    found = {}
    for key, send in (("", None), *((each.id, sending(each, typed)) for each in events)):
        with suppress(Fault):
            if arrows := selected(player, send):
                found[key] = arrows
    return found


def firing(player: Player, arrow: str, typed: Typed) -> Input | None:
    """The input that would take this arrow from here, if one would. It may be ticks up to its timer."""
    playable = player.playable
    row = playable.program.transitions[arrow]
    if row.kind == "after":
        return next((Tick(each.left) for each in countdowns(player.moment) if each.arrow == arrow), None)
    sends = [each for each in sendings(playable, arrow, typed) if each.name not in playable.internal_events]
    tries: list[Input] = [Choose(arrow)] if row.kind == "choice" else [*sends]
    if not tries:
        tries = [Refresh(), Tick(), *(Choose(each) for each in player.moment.offered)]
        tries += [sending(playable.events[key], typed) for key in takers(player, typed) if key]
    return next((each for each in tries if arrow in player.attempt(each).arrows), None)
