"""Lets one character read another's states and outputs.

A script finds each reading in a variable of its own, which the world keeps up to date. So a reading is saved
and recorded like any variable, and a character in no world simply keeps the values that it has.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.cast import SharedReading, Subscription, ask_to_refresh, keep_failure, mark_changed
from model.engine.core.failures import take_failure
from model.engine.core.machine import NO_FIELDS
from model.engine.core.queries import preview_value
from model.engine.core.values import ZEROS, as_type
from model.engine.core.variables import store_variable
from model.engine.core.waking import wake_member

if TYPE_CHECKING:
    from model.engine.core.cast import CastMember, WorldState
    from model.engine.core.tables import ReadingRow
    from model.engine.primitives import Value


def _shared_reading(member: CastMember, row: ReadingRow) -> SharedReading:
    kind = member.machine.tables.variables[row.variable].type
    key = f"{row.character} {kind} {row.output} {row.state}"
    reading = member.world.readings_by_key.get(key)
    if reading is None:
        reading = SharedReading(row=row, readers={}, type=kind, value=ZEROS[kind], unserved=[])
        member.world.readings_by_key[key] = reading
        member.world.readings.append(reading)
    return reading


def subscribe(member: CastMember) -> None:
    for row in member.machine.tables.readings:
        reading = _shared_reading(member, row)
        reader = Subscription(member, member.machine.tables.variables[row.variable])
        reading.readers[member.rank] = reader
        reading.unserved.append(reader)


def unsubscribe(member: CastMember) -> None:
    for row in member.machine.tables.readings:
        _shared_reading(member, row).readers.pop(member.rank, None)


def publish_readings(world: WorldState) -> None:
    """Gives each changed value to its readers. The work is for each reading, however many read it."""
    for reading in world.readings:
        value = _present_value(world, reading)
        if value != reading.value:
            reading.value = value
            reading.unserved = []
            for rank in sorted(reading.readers):
                reading.unserved.append(reading.readers[rank])
        if reading.unserved and not reading.is_failing:
            readers = reading.unserved
            reading.unserved = []
            for reader in readers:
                _give_reading(reader, value)


def renew_readings(member: CastMember) -> None:
    """Before a direct input, since the others may have changed in the middle of the world's own step."""
    for row in member.machine.tables.readings:
        reading = _shared_reading(member, row)
        reader = reading.readers.get(member.rank)
        value = _present_value(member.world, reading)
        if reader is not None and not reading.is_failing and _give_reading(reader, value):
            reading.unserved.append(reader)


def _present_value(world: WorldState, reading: SharedReading) -> Value:
    """The type's zero if there is no such character, state or output.

    While an output faults, the reading `is_failing`, and nobody is given this. That is reported only once.
    """
    source = world.by_name.get(reading.row.character)
    if source is not None and source.machine.busy:
        return reading.value
    was_failing = reading.is_failing
    reading.is_failing = False
    if source is None:
        return ZEROS[reading.type]
    m = source.machine
    state = m.tables.by_id.get(reading.row.state)
    if state is not None:
        return state.index in m.configuration.active
    if reading.row.output not in m.tables.outputs:
        return ZEROS[reading.type]
    value = as_type(preview_value(m, m.tables.outputs[reading.row.output], NO_FIELDS), reading.type)
    failure = take_failure(m)
    if failure is not None and not was_failing:
        keep_failure(source, failure)
    reading.is_failing = failure is not None
    return ZEROS[reading.type] if value is None else value


def _give_reading(reader: Subscription, value: Value) -> bool:
    """True if the reader held another value, or had never been given one."""
    member = reader.member
    m = member.machine
    is_known = reader.variable.game or reader.variable.id in m.assigned
    if not member.is_present or (is_known and m.variables[reader.variable.slot] == value):
        return False
    wake_member(member)
    mark_changed(member)
    ask_to_refresh(member)
    store_variable(m, reader.variable, value)
    return True
