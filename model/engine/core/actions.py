"""What compiled scripts call to speak, to give commands, and to read and raise events."""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.enums import zero_of
from model.engine.core.failures import fail, present_site
from model.engine.core.host import checked
from model.engine.core.machine import PendingEffect, RaisedEvent, add_effect
from model.engine.core.values import LONGEST, TOO_LONG, show
from model.engine.primitives import is_longer

if TYPE_CHECKING:
    from model.engine.core.machine import Fields, Machine
    from model.engine.core.tables import Phrase
    from model.engine.core.values import ValueType
    from model.engine.primitives import Json, Value


def is_active(m: Machine, label: str) -> bool:
    return m.tables.by_label[label].index in m.configuration.active


def event_field(m: Machine, name: str, kind: ValueType, site: int) -> Value:
    given = m.fields.get(name)
    if given is None:
        fail(m, "missing field", f"the event has no field {name}", m.tables.sites[site])
        return zero_of(m.tables, kind)
    return checked(m, given, kind, site)


def shown_values(m: Machine, phrase: Phrase) -> list[str]:
    values: list[str] = []
    if phrase.values is not None:
        for value in phrase.values(m, m.variables):
            values.append(show(value))
        if is_longer("".join(values), LONGEST):
            fail(m, "fault", TOO_LONG, present_site(m, "a line"))
    return values


def say(m: Machine, id: str) -> None:
    values = shown_values(m, m.tables.phrases[id])
    add_effect(m, PendingEffect(kind="line", name=id, values=values))


def give_direction(m: Machine, id: str) -> None:
    add_effect(m, PendingEffect(kind="direction", name=id))


def command(m: Machine, name: str, arguments: list[Json]) -> None:
    add_effect(m, PendingEffect(kind="command", name=name, arguments=arguments))


def broadcast(m: Machine, event: str, fields: Fields) -> None:
    add_effect(m, PendingEffect(kind="broadcast", name=event, fields=fields))


def raise_event(m: Machine, event: str, fields: Fields) -> None:
    if m.raised is None:
        m.raised = []
    m.raised.append(RaisedEvent(event, fields))
