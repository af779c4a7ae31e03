"""Passes a world's broadcasts on, oldest first, each to its hearers in the order of the cast."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.cast import PendingBroadcast, keep_thrown, keep_world_failure, mark_changed
from model.engine.core.delivery import host_takes_broadcasts
from model.engine.core.dispatch import dispatch_event
from model.engine.core.inputs import event_name, send_event
from model.engine.core.machine import Failure, watch_timers
from model.engine.core.readings import publish_readings
from model.engine.core.waking import wake_member
from model.engine.primitives import describe, list_in, text_in

if TYPE_CHECKING:
    from model.engine.core.cast import Audience, CastMember, WorldState
    from model.engine.core.machine import PendingEffect
    from model.engine.primitives import Json


def collect_broadcasts(member: CastMember) -> None:
    """Takes those that a character made before it joined, which are waiting among its cues."""
    m = member.machine
    if m.cues is None:
        return
    kept: list[PendingEffect] = []
    for cue in m.cues:
        if cue.kind == "broadcast" and cue.fields is not None and not host_takes_broadcasts(m):
            member.world.broadcasts.append(
                PendingBroadcast(sender=member.name, event=cue.name, fields=cue.fields)
            )
        else:
            kept.append(cue)
    m.cues = kept if kept else None


def pass_broadcast(world: WorldState, message: PendingBroadcast) -> None:
    hearers = _hearers_of(world, message) if message.hearers is None else message.hearers
    message.hearers = hearers
    while len(hearers) > 0:
        member = world.by_name.get(hearers.pop(len(hearers) - 1))
        if member is not None and _is_listening(member, message):
            _tell_member(member, message)
            publish_readings(world)


def _is_listening(member: CastMember, message: PendingBroadcast) -> bool:
    """One that has no transition for the event is left asleep."""
    m = member.machine
    if message.sender == "":
        event_name(m, message.event)
    dispatch = dispatch_event(m.tables, m.configuration, message.event)
    return dispatch.first is not None or len(dispatch.chains) > 0


def _tell_member(member: CastMember, message: PendingBroadcast) -> None:
    wake_member(member)
    mark_changed(member)
    member.is_running = True
    try:
        send_event(member.machine, message.event, message.fields)
    except BaseException as thrown:
        keep_thrown(member, thrown)
    member.is_running = False
    watch_timers(member.machine)


def _hearers_of(world: WorldState, message: PendingBroadcast) -> list[str]:
    """Last first."""
    chosen = world.members
    if world.audience is not None and message.sender != "":
        chosen = _chosen_by_game(world, world.audience, message)
    names: list[str] = []
    for rank in sorted(chosen)[::-1]:
        if chosen[rank].name != message.sender:
            names.append(chosen[rank].name)
    return names


def _chosen_by_game(
    world: WorldState, audience: Audience, message: PendingBroadcast
) -> dict[int, CastMember]:
    """By rank. Nobody hears a broadcast for which the game's function fails."""
    chosen: dict[int, CastMember] = {}
    given: Json = False
    try:
        given = audience(message.sender, message.event, message.fields)
    except BaseException as thrown:
        keep_world_failure(world, Failure(kind="host", reason="", error=thrown))
    if given is None:
        return world.members
    names = list_in(given)
    if names is None:
        _refuse_audience(world, given)
        return chosen
    for each in names:
        name = text_in(each)
        if name is None:
            _refuse_audience(world, each)
        elif name in world.by_name:
            chosen[world.by_name[name].rank] = world.by_name[name]
    return chosen


def _refuse_audience(world: WorldState, given: Json) -> None:
    reason = f"an audience is a list of names, but {describe(given)} was given"
    keep_world_failure(world, Failure(kind="type", reason=reason))
