"""Lets a world's characters sleep. One is given the time that it has missed when it is due, or is touched."""

from __future__ import annotations

from collections.abc import Callable
from math import floor
from typing import TYPE_CHECKING

from model.engine.core.advancing import pass_microseconds, pass_ticks
from model.engine.core.cast import NOT_DUE, WorldClock, is_in_call, keep_thrown
from model.engine.core.clock import TICK_SLACK, time_until
from model.engine.core.machine import STALLED, watch_timers
from model.engine.core.schedule import set_due
from model.engine.core.timers import first_in_seconds
from model.engine.core.values import LARGEST

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, WorldState
    from model.engine.core.machine import Machine

TICK_CLOCK: int = 0
SECONDS_CLOCK: int = 1
"""It counts microseconds."""
RETRY_PAUSE: int = 10000
"""The fewest microseconds between two tries of something that fails."""
_LONGEST_SLEEP: float = 1000000000000.0


def new_world_clocks() -> list[WorldClock]:
    return [
        WorldClock(index=TICK_CLOCK, advance=pass_ticks, wait=_ticks_to_wait),
        WorldClock(index=SECONDS_CLOCK, advance=pass_microseconds, wait=_microseconds_to_wait),
    ]


def _next_busy_tick(member: CastMember) -> int:
    """How many ticks away the first one is that may do something."""
    m = member.machine
    if not m.configuration.idle and (member.needs_tick or m.configuration.restless or _watches_game(m)):
        return 1
    if STALLED in m.variables:
        return 1
    return max(1, m.timers[0].due - m.now) if m.timers and m.timers[0].due < LARGEST else NOT_DUE


def _ticks_to_wait(member: CastMember) -> int:
    ticks = _next_busy_tick(member)
    # A character who is between two ticks reaches a timer in seconds one tick sooner.
    return ticks - 1 if ticks > 1 and member.machine.timers[0].in_seconds else ticks


def _microseconds_to_wait(member: CastMember) -> int:
    m = member.machine
    wait = 1 if STALLED in m.variables else NOT_DUE
    if m.tables.ticks_per_second > 0:
        ticks = _next_busy_tick(member)
        if ticks != NOT_DUE:
            wait = max(1, floor(min(ticks * m.tables.tick_length - m.lead - TICK_SLACK, _LONGEST_SLEEP)) + 1)
    timer = first_in_seconds(m) if m.timers else None
    if timer is not None:
        left = max(1, time_until(m, timer.moment))
        wait = left if wait == NOT_DUE else min(wait, left)
    return wait


def _watches_game(m: Machine) -> bool:
    """Whether a tick may see that the game has changed one of its variables."""
    for transition in m.configuration.always:
        if transition.asks_host:
            return m.host is not None
    if m.configuration.live_choices and m.host is not None:
        for variable in m.tables.states[0].variables:
            if variable.game:
                return True
    return False


def run_member(member: CastMember, call: Callable[[Machine, int], None], amount: int) -> None:
    """Only while the world itself is calling may a member take the quick ways, which tell nobody."""
    m = member.machine
    member.is_running = True
    watch_timers(m)
    try:
        call(m, amount)
    except BaseException as thrown:
        keep_thrown(member, thrown)
    member.is_running = False
    watch_timers(m)


def _advance_member(member: CastMember, clock: WorldClock, moment: int) -> None:
    place = member.positions[clock.index]
    missed = moment - place.given
    if missed > 0:
        place.given = moment
        run_member(member, clock.advance, missed)


def wake_member(member: CastMember) -> None:
    """Brings it up to the world's time. Only the clock that is moving can have made anything due."""
    world = member.world
    for clock in world.clocks:
        if clock.index != world.moving:
            _advance_member(member, clock, clock.now)
    _advance_member(member, world.clocks[world.moving], world.clocks[world.moving].now)


def update_member_clocks(member: CastMember) -> None:
    """As `wake_member`, but stops short of anything that is due, so that nothing runs."""
    if member.is_present and not member.is_running and not is_in_call(member):
        for clock in member.world.clocks:
            due = member.positions[clock.index].due
            _advance_member(member, clock, clock.now if due == NOT_DUE else min(clock.now, due - 1))


def reschedule(member: CastMember) -> None:
    is_paced = member.machine.tables.ticks_per_second > 0
    for clock in member.world.clocks:
        place = member.positions[clock.index]
        wait = NOT_DUE if is_paced and clock.index != member.world.moving else clock.wait(member)
        if member.has_failed and clock.index == SECONDS_CLOCK and wait != NOT_DUE:
            place.given = max(place.given, clock.now + RETRY_PAUSE - wait)
        set_due(clock, member, NOT_DUE if wait == NOT_DUE else place.given + wait)
    member.has_failed = False


def switch_clock(world: WorldState, index: int) -> None:
    """Those with ticks per second wait on one clock at a time, since each of the two moves both of theirs."""
    for rank in sorted(world.paced):
        update_member_clocks(world.paced[rank])
    world.moving = index
    for rank in sorted(world.paced):
        reschedule(world.paced[rank])


def reschedule_touched(world: WorldState) -> None:
    """One that is still inside a call stays on the list, since it may change again."""
    touched = world.touched
    kept = 0
    for index in range(len(touched)):
        member = touched[index]
        if member.is_present:
            reschedule(member)
        if is_in_call(member):
            touched[kept] = member
            kept += 1
        else:
            member.is_listed = False
            if not member.is_present and member.machine.member is member:
                member.machine.member = None
                watch_timers(member.machine)
    while len(touched) > kept:
        touched.pop(len(touched) - 1)
