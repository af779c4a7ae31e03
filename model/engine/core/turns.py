"""Gives a turn to each of a world's characters who is due at one instant.

A busy crowd is due on every frame. Those of it who are in step with the first take a quick way: each runs its
quick tick, and they are then scheduled together.
"""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

from model.engine.core.advancing import MOST_WAKES, end_quick_tick
from model.engine.core.cast import keep_thrown
from model.engine.core.clock import TICK_SLACK
from model.engine.core.machine import watch_timers
from model.engine.core.schedule import postpone_group
from model.engine.core.ticks import run_frames
from model.engine.core.waking import SECONDS_CLOCK, reschedule, update_member_clocks, wake_member

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, WorldClock


def run_due_members(clock: WorldClock, start: int) -> CastMember | None:
    """Returns one that has had too many turns since `start`."""
    now = clock.now
    index = clock.index
    members = clock.groups[now].members
    ranks = sorted(members)
    first = members[ranks[0]]
    length = first.machine.tables.tick_length
    # A tick is in step if it leaves a lead above `lowest` and up to `highest`, in microseconds. The next
    # is then `wait` away.
    unit = length
    wait = 1
    lowest = -TICK_SLACK
    highest = length - 2.0
    if index == SECONDS_CLOCK:
        unit = 1.0
        since_tick = first.machine.lead + (now - first.positions[index].given)
        wait = max(2, floor(2.0 * length - since_tick - TICK_SLACK) + 1)
        highest = length - TICK_SLACK - (wait - 1)
        lowest = max(lowest, highest - 1.0)
    exhausted: CastMember | None = None
    for rank in ranks:
        member = members.get(rank)
        if member is not None:
            if member.turns_since == start:
                member.turns += 1
                exhausted = member if member.turns >= MOST_WAKES else exhausted
            else:
                member.turns = 1
                member.turns_since = start
            m = member.machine
            place = member.positions[index]
            frame = m.configuration.frame
            tick = m.now + 1
            lead = m.lead
            rest = lead + (now - place.given) * unit - length
            if (
                frame is not None
                and rest > lowest
                and rest <= highest
                and tick + 1 < member.quick_until
                and m.tables.tick_length == length
                and m.configuration.restless
            ):
                place.given = now
                m.now = tick
                m.lead = 0.0
                member.is_running = True
                run_frames(m, frame, lead)
                if m.effects is None:
                    m.lead = rest
                    m.quick_until = 0
                    member.is_running = False
                else:
                    _end_eventful_turn(member, rest)
            else:
                _take_turn_in_full(member)
    if now in clock.groups:
        postpone_group(clock, now + wait, first.world.size)
    return exhausted


def _end_eventful_turn(member: CastMember, rest: float) -> None:
    try:
        end_quick_tick(member.machine, rest)
    except BaseException as thrown:
        keep_thrown(member, thrown)
    member.is_running = False
    member.needs_tick = True
    watch_timers(member.machine)
    if member.is_present:
        reschedule(member)


def _take_turn_in_full(member: CastMember) -> None:
    before = member.machine.configuration
    tick = member.machine.now
    if member.world.moving == SECONDS_CLOCK and member.machine.tables.ticks_per_second == 0:
        # A timer that faults undoes all the time that came with it, which must not be the whole sleep.
        update_member_clocks(member)
    wake_member(member)
    if member.is_listed or member.machine.configuration is not before:
        member.needs_tick = True
    elif member.machine.now != tick:
        member.needs_tick = False
    if member.is_present:
        reschedule(member)
