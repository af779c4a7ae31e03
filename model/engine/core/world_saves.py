"""A world as plain JSON data: each character's snapshot, and whatever was on its way between them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from model.engine.core.cast import PendingBroadcast, ask_to_refresh
from model.engine.core.failures import refuse
from model.engine.core.json_reading import (
    JsonPart,
    part_named,
    parts_in_order,
    read_bool,
    read_int,
    read_map,
    read_text,
    read_texts,
)
from model.engine.core.saving import snapshot_of
from model.engine.core.values import as_float, as_int
from model.engine.core.waking import RETRY_PAUSE, reschedule_touched, switch_clock
from model.engine.core.world import join_world
from model.engine.primitives import map_in

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, WorldState
    from model.engine.core.machine import Machine
    from model.engine.primitives import Host, Json

WORLD_FORMAT: int = 1


@dataclass(eq=False, slots=True)
class MemberSnapshot:
    name: str
    chart: str
    snapshot: Json
    owed: list[int]
    """By clock, the time that it had yet to be given. That is above 0 only in a save made in mid-step."""
    needs_refresh: bool


def world_snapshot(world: WorldState) -> dict[str, Json]:
    cast: list[Json] = []
    for rank in sorted(world.members):
        cast.append(_saved_member(world.members[rank]))
    return {"world": WORLD_FORMAT, "carry": world.carry, "cast": cast, "broadcasts": saved_broadcasts(world)}


def _saved_member(member: CastMember) -> dict[str, Json]:
    saved: dict[str, Json] = {"name": member.name, "snapshot": snapshot_of(member.machine)}
    saved["owed"] = owed_time(member)
    saved["refresh"] = member.rank in member.world.noticing
    return saved


def owed_time(member: CastMember) -> list[Json]:
    owed: list[Json] = []
    for clock in member.world.clocks:
        owed.append(clock.now - member.positions[clock.index].given)
    return owed


def saved_broadcasts(world: WorldState) -> list[Json]:
    entries: list[Json] = []
    for message in world.broadcasts[world.passed :]:
        entry: dict[str, Json] = {"sender": message.sender, "event": message.event}
        entry["fields"] = message.fields.copy()
        if message.hearers is not None:
            entry["hearers"] = message.hearers[::-1]
        entries.append(entry)
    return entries


def begin_world_restore(world: WorldState, data: Json) -> list[MemberSnapshot] | None:
    """Takes a new world. The facade has the game make each character, and gives it to `rejoin_world`."""
    given = map_in(data)
    number = None if given is None else as_int(given.get("world"))
    if number is None or number < 1:
        refuse("snapshot", "this is not the snapshot of a world")
        return None
    if number > WORLD_FORMAT:
        refuse("snapshot", "this snapshot of a world is from a newer version of Cuechart")
        return None
    root = JsonPart(data, "", [])
    cast: list[MemberSnapshot] = []
    names: dict[str, bool] = {"": True}
    for part in parts_in_order(part_named(root, "cast")):
        saved = _read_member(part, len(world.clocks))
        if saved.name in names:
            root.damaged.append("cast/name")
        names[saved.name] = True
        cast.append(saved)
    carry = as_float(part_named(root, "carry").value)
    if carry is None or abs(carry) > 1:
        root.damaged.append("carry")
    else:
        world.carry = carry
    restore_broadcasts(world, part_named(root, "broadcasts"))
    if root.damaged:
        refuse("snapshot", f"the snapshot of the world is damaged at {root.damaged[0]}")
        return None
    return cast


def _read_member(part: JsonPart, clocks: int) -> MemberSnapshot:
    owed: list[int] = []
    for each in parts_in_order(part_named(part, "owed")):
        owed.append(read_int(each, -RETRY_PAUSE, 1))
    if len(owed) != clocks:
        part.damaged.append("cast/owed")
    snapshot = part_named(part, "snapshot")
    return MemberSnapshot(
        name=read_text(part_named(part, "name")),
        chart=read_text(part_named(snapshot, "chart")),
        snapshot=snapshot.value,
        owed=owed,
        needs_refresh=read_bool(part_named(part, "refresh")),
    )


def restore_broadcasts(world: WorldState, saved: JsonPart) -> None:
    for part in parts_in_order(saved):
        message = PendingBroadcast(
            sender=read_text(part_named(part, "sender")),
            event=read_text(part_named(part, "event")),
            fields=read_map(part_named(part, "fields")),
        )
        if part_named(part, "hearers").value is not None:
            message.hearers = read_texts(part_named(part, "hearers"))[::-1]
        world.broadcasts.append(message)


def rejoin_world(world: WorldState, m: Machine, character: Host, saved: MemberSnapshot) -> None:
    """Runs nothing. What was on its way arrives with the next input."""
    for clock in world.clocks:
        if saved.owed[clock.index] > 0 and world.moving != clock.index:
            switch_clock(world, clock.index)
    member = join_world(world, m, character, saved.name)
    if member is None:
        return
    for clock in world.clocks:
        member.positions[clock.index].given = clock.now - saved.owed[clock.index]
    reschedule_touched(world)
    if saved.needs_refresh:
        ask_to_refresh(member)
