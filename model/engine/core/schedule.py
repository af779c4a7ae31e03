"""Who is due when: a binary heap of times, each with the members that are due then."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.cast import NOT_DUE, DueGroup

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, WorldClock


def set_due(clock: WorldClock, member: CastMember, due: int) -> None:
    place = member.positions[clock.index]
    if place.due == due:
        return
    if place.due != NOT_DUE:
        former = clock.groups[place.due]
        former.members.pop(member.rank, None)
        former.count -= 1
        if former.count == 0:
            clock.groups.pop(place.due, None)
            clock.spare.append(former)
    place.due = due
    if due == NOT_DUE:
        return
    group = clock.groups.get(due)
    if group is None:
        group = clock.spare.pop(len(clock.spare) - 1) if clock.spare else DueGroup({}, 0)
        _add_group(clock, group, due, member.world.size)
    group.members[member.rank] = member
    group.count += 1


def postpone_group(clock: WorldClock, due: int, cast_size: int) -> None:
    """Makes all who are due now due at a later time."""
    group = clock.groups[clock.now]
    clock.groups.pop(clock.now, None)
    index = clock.index
    members = group.members
    for rank in sorted(members):
        members[rank].positions[index].due = due
    others = clock.groups.get(due)
    if others is not None:
        for rank in sorted(others.members):
            members[rank] = others.members[rank]
            others.members.pop(rank, None)
        group.count += others.count
        others.count = 0
        clock.spare.append(others)
    _add_group(clock, group, due, cast_size)


def _add_group(clock: WorldClock, group: DueGroup, due: int, cast_size: int) -> None:
    clock.groups[due] = group
    if len(clock.times) > 2 * cast_size + 64:
        # Most are left over from timers that were cancelled. A sorted list is a heap.
        while clock.times:
            clock.times.pop(len(clock.times) - 1)
        for time in sorted(clock.groups):
            clock.times.append(time)
    else:
        _push_time(clock.times, due)


def earliest_due(clock: WorldClock) -> int:
    while clock.times and clock.times[0] not in clock.groups:
        _pop_time(clock.times)
    return clock.times[0] if clock.times else NOT_DUE


def _push_time(heap: list[int], time: int) -> None:
    index = len(heap)
    heap.append(time)
    while index > 0 and heap[(index - 1) // 2] > time:
        heap[index] = heap[(index - 1) // 2]
        index = (index - 1) // 2
    heap[index] = time


def _pop_time(heap: list[int]) -> None:
    last = heap.pop(len(heap) - 1)
    size = len(heap)
    index = 0
    child = 1
    while child < size:
        if child + 1 < size and heap[child + 1] < heap[child]:
            child += 1
        if heap[child] >= last:
            break
        heap[index] = heap[child]
        index = child
        child = 2 * index + 1
    if size > 0:
        heap[index] = last
