"""A world: a discrete-event scheduler for a cast. Each call reports its own failure.

Time jumps from one instant at which someone is due to the next, so how it is sliced makes no difference.
After each instant, and after each direct input to a character, the world settles: readings are brought up to
date, broadcasts are passed on, and those whose readings changed are refreshed.
"""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING

from model.engine.core.advancing import warn_of_lost_time
from model.engine.core.broadcasts import collect_broadcasts, pass_broadcast
from model.engine.core.cast import (
    NOT_DUE,
    CastMember,
    ClockPosition,
    PendingBroadcast,
    WorldState,
    is_in_call,
    keep_failure,
    keep_world_failure,
    list_as_touched,
    mark_changed,
)
from model.engine.core.clock import END_OF_TIME, HALF, SECOND
from model.engine.core.failures import refuse
from model.engine.core.inputs import refresh_machine
from model.engine.core.machine import Failure, watch_timers
from model.engine.core.readings import publish_readings, renew_readings, subscribe, unsubscribe
from model.engine.core.schedule import earliest_due, set_due
from model.engine.core.tables import Site
from model.engine.core.turns import run_due_members
from model.engine.core.values import LARGEST, as_int, as_text
from model.engine.core.waking import (
    SECONDS_CLOCK,
    TICK_CLOCK,
    new_world_clocks,
    reschedule_touched,
    run_member,
    switch_clock,
    update_member_clocks,
    wake_member,
)
from model.engine.primitives import describe, is_bool, number_in, report, text_in

if TYPE_CHECKING:
    from model.engine.core.cast import Audience
    from model.engine.core.machine import Fields, Machine
    from model.engine.primitives import Host, Json

_MOST_ROUNDS: int = 1000
_BROADCASTS_EACH: int = 10


def new_world(audience: Audience | None) -> WorldState:
    return WorldState(
        clocks=new_world_clocks(),
        audience=audience,
        on_input=_before_direct_input,
        on_look=update_member_clocks,
        on_return=_after_direct_call,
    )


def add_member(world: WorldState, m: Machine, character: Host, name: Json) -> None:
    """With no name, it takes its chart's key. What it has broadcast waits for the rest of the cast."""
    if join_world(world, m, character, name) is not None:
        notice_arrival(world)


def notice_arrival(world: WorldState) -> None:
    if _can_settle(world):
        run_world(world, _settle_arrival, 0)


def join_world(world: WorldState, m: Machine, character: Host, given: Json) -> CastMember | None:
    """Adds a character, and runs nothing."""
    name = m.tables.key if given is None else as_text(given)
    if name is None or name == "":
        refuse("value", f"a character's name in a world is a text, not {describe(given)}")
        return None
    if name in world.by_name:
        refuse("value", f"the world already has a character called {describe(name)}; give this one a name")
        return None
    if m.member is not None and m.member.is_present:
        refuse("value", f"this character is already in a world, as {describe(m.member.name)}")
        return None
    member = CastMember(
        name=name, rank=world.next_rank, machine=m, character=character, world=world, positions=[]
    )
    for clock in world.clocks:
        member.positions.append(ClockPosition(clock.now, NOT_DUE))
    world.members[member.rank] = member
    world.by_name[name] = member
    if m.tables.ticks_per_second > 0:
        world.paced[member.rank] = member
    world.next_rank += 1
    world.size += 1
    m.member = member
    watch_timers(m)
    subscribe(member)
    collect_broadcasts(member)
    list_as_touched(member)
    return member


def remove_member(world: WorldState, name: Json) -> None:
    """It keeps its state, and what it last read of the others. One that is in mid-step finishes that step."""
    member = required_member(world, name)
    if member is None:
        return
    update_member_clocks(member)
    member.is_present = False
    world.members.pop(member.rank, None)
    world.by_name.pop(member.name, None)
    world.paced.pop(member.rank, None)
    world.noticing.pop(member.rank, None)
    world.size -= 1
    for clock in world.clocks:
        set_due(clock, member, NOT_DUE)
    unsubscribe(member)
    list_as_touched(member)
    if _can_settle(world):
        run_world(world, settle_world, 0)


def find_member(world: WorldState, given: Json) -> CastMember | None:
    name = text_in(given)
    return None if name is None else world.by_name.get(name)


def required_member(world: WorldState, name: Json) -> CastMember | None:
    member = find_member(world, name)
    if member is None:
        refuse("key", f"the world has no character called {describe(name)}")
    return member


def member_names(world: WorldState) -> list[str]:
    names: list[str] = []
    for rank in sorted(world.members):
        names.append(world.members[rank].name)
    return names


def send_to_all(world: WorldState, given: Json, fields: Fields) -> None:
    """From inside a command, the event takes its turn behind the waiting broadcasts."""
    event = text_in(given)
    if event is None:
        refuse("type", f"an event is sent by its name, not as {describe(given)}")
        return
    world.broadcasts.append(PendingBroadcast(sender="", event=event, fields=fields.copy()))
    if _can_settle(world):
        run_world(world, settle_world, 0)


def tick_world(world: WorldState, given: Json) -> None:
    count = as_int(given)
    if count is None or count < 0 or count > LARGEST - world.clocks[TICK_CLOCK].now:
        refuse("value", f"ticks are counted in whole numbers from 0 up, not {describe(given)}")
    elif _can_pass_time(world):
        run_world(world, _pass_world_ticks, count)


def _pass_world_ticks(world: WorldState, count: int) -> None:
    _pass_world_time(world, TICK_CLOCK, count)


def advance_world(world: WorldState, given: Json) -> None:
    seconds = None if is_bool(given) else number_in(given)
    if seconds is None or not seconds >= 0:
        refuse("value", f"time passes by a number of seconds from 0 up, not {describe(given)}")
    elif seconds > (END_OF_TIME - world.clocks[SECONDS_CLOCK].now) / 1000000.0:
        refuse("value", f"the clock ends after about 250 years, so {describe(given)} seconds cannot pass")
    elif _can_pass_time(world):
        whole_seconds = floor(seconds)
        part = (seconds - whole_seconds) * 1000000.0 + world.carry
        rounded = floor(part + HALF)
        world.carry = part - rounded
        run_world(world, _pass_world_microseconds, whole_seconds * SECOND + rounded)


def _pass_world_microseconds(world: WorldState, count: int) -> None:
    _pass_world_time(world, SECONDS_CLOCK, count)


def _can_pass_time(world: WorldState) -> bool:
    is_asking = False
    for member in world.touched:
        is_asking = is_asking or member.machine.busy
    if world.busy or is_asking:
        refuse("order", "time cannot be given to a world in the middle of its own step, or of a query")
    return not (world.busy or is_asking or world.is_paused)


def _pass_world_time(world: WorldState, index: int, amount: int) -> None:
    latest = world.clocks[world.moving]
    if latest.now in latest.groups:
        # It was saved in the middle of this instant.
        run_due_members(latest, NOT_DUE)
    settle_world(world, 0)
    if world.moving != index:
        switch_clock(world, index)
    clock = world.clocks[index]
    start = clock.now
    due = earliest_due(clock)
    while due != NOT_DUE and due <= start + amount:
        clock.now = due
        exhausted = run_due_members(clock, start)
        settle_world(world, 0)
        if exhausted is not None and index == SECONDS_CLOCK:
            warn_of_lost_time(exhausted.machine)
            return
        due = earliest_due(clock)
    clock.now = start + amount


def _can_settle(world: WorldState) -> bool:
    """If not, the call that is under way settles the world when it ends."""
    if world.busy:
        return False
    for member in world.touched:
        if is_in_call(member):
            return False
    return True


def run_world(world: WorldState, work: Callable[[WorldState, int], None], amount: int) -> None:
    """Reports the first failure, once everyone has had their turn."""
    world.busy = True
    try:
        work(world, amount)
    except BaseException as thrown:
        world.failure = Failure(kind="host", reason="", error=thrown)
    world.busy = False
    failure = world.failure
    if failure is not None:
        world.failure = None
        world.failed = {}
        report(failure)


def settle_world(world: WorldState, _unused: int) -> None:
    """Characters who answer each other without end are stopped, with a fault."""
    most = len(world.broadcasts) + _MOST_ROUNDS + _BROADCASTS_EACH * world.size
    rounds = 0
    publish_readings(world)
    while world.passed < len(world.broadcasts) or world.noticing:
        if len(world.broadcasts) > most or rounds >= _MOST_ROUNDS:
            _stop_endless_exchange(world)
        elif world.passed < len(world.broadcasts):
            pass_broadcast(world, world.broadcasts[world.passed])
            world.passed += 1
        else:
            _refresh_noticing(world)
            rounds += 1
    if world.passed > 0:
        world.broadcasts = []
        world.passed = 0
    if world.touched:
        reschedule_touched(world)


def _settle_arrival(world: WorldState, _unused: int) -> None:
    """As `settle_world`, but keeps broadcasts until the next input, when the whole cast may have come."""
    publish_readings(world)
    for _round in range(_MOST_ROUNDS):
        if not world.noticing:
            break
        _refresh_noticing(world)
    reschedule_touched(world)


def _refresh_noticing(world: WorldState) -> None:
    for rank in sorted(world.noticing):
        member = world.noticing.get(rank)
        if member is not None:
            world.noticing.pop(rank, None)
            wake_member(member)
            mark_changed(member)
            run_member(member, _refresh_in_full, 0)
    publish_readings(world)


def _refresh_in_full(m: Machine, _unused: int) -> None:
    refresh_machine(m, False)


def _stop_endless_exchange(world: WorldState) -> None:
    name = ""
    cause = "what it reads of others"
    if world.passed < len(world.broadcasts):
        name = world.broadcasts[-1].sender
        cause = f"broadcast {world.broadcasts[-1].event}"
    else:
        name = world.noticing[sorted(world.noticing)[0]].name
    world.passed = len(world.broadcasts)
    world.noticing = {}
    reason = "the characters answer each other without end"
    keep_world_failure(world, Failure(kind="unsettled", reason=reason, chart=name, site=Site("", "", cause)))


def _before_direct_input(member: CastMember) -> None:
    if member.is_present and not member.is_running:
        wake_member(member)
        mark_changed(member)
        if member.machine.tables.readings:
            renew_readings(member)
    elif is_in_call(member):
        # Its own command is changing it, so the next tick must try its guards.
        mark_changed(member)


def _after_direct_call(member: CastMember, failure: Failure | None) -> None:
    world = member.world
    if failure is not None:
        # If the host threw, the cues behind were left waiting.
        collect_broadcasts(member)
    if failure is not None and member.is_running and not is_in_call(member):
        keep_failure(member, failure)
    elif member.is_listed and not member.is_running and _can_settle(world):
        if failure is not None:
            keep_failure(member, failure)
        run_world(world, settle_world, 0)
    elif failure is not None:
        report(failure)
