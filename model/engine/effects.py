"""What compiled guards and actions call. `m` is the machine and `v` its data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.cues import Broadcast, Command, Line, Written
from model.engine.faults import Fault, MissingField
from model.engine.values import DICE, as_type, between, show, too_long, wrong_type
from model.engine.watchers import ASKING

if TYPE_CHECKING:
    from collections.abc import Callable

    from model.engine.faults import Site
    from model.engine.stepping import Core
    from model.engine.tables import Data, Phrase

DELAYED = 1000


def roll(m: Core) -> int:
    """Park and Miller's generator: every step of it is exact in doubles."""
    if m._roll.__class__ is tuple:
        forced, repeat, generator = m._roll
        if len(forced) > 1 or not repeat:
            m._roll = (forced[1:], repeat, generator) if len(forced) > 1 else generator
        return int(forced[0])
    value: int = m._roll * 48271 % (DICE + 1)
    m._roll = value
    return value


def generator_of(m: Core) -> Any:
    """Forced rolls are kept in front of the generator, so that undoing a step puts them back too."""
    return m._roll[2] if isinstance(m._roll, tuple) else m._roll


def is_active(m: Core, state: str) -> bool:
    return m._tables.states[state] in m._configuration.active


def checked(value: Any, kind: str, site: Site) -> Any:
    result = as_type(value, kind)
    if result is None:
        raise Fault(wrong_type(value, kind), site)
    return result


def event_field(m: Core, name: str, kind: str, site: Site) -> Any:
    value = m._fields.get(name)
    if kind == "int" and value.__class__ is int and -9007199254740992 <= value <= 9007199254740992:
        return value
    if value is None:
        raise MissingField("the event has no field " + name, site)
    return checked(value, kind, site)


def ask(m: Core, name: str, args: tuple[Any, ...], site: Site) -> Any:
    query, watchers = m._tables.queries[name], m._watchers
    if m._host is None:
        return query.default
    m._watchers = ASKING
    try:
        answer = getattr(m._host, name)(*args)
    finally:
        m._watchers = watchers
    answer = bool(answer) if query.type == "bool" else checked(answer, query.type, site)
    for watcher in watchers:
        watcher.answer(m, {"query": query.id, "args": list(args), "value": answer})
    return answer


def game(m: Core, v: Data, id: str, site: Site) -> Any:
    variable = m._tables.variables[id]
    if m._host is None:
        return v[variable.key]
    value = getattr(m._host, variable.name)
    value = bool(value) if variable.type == "bool" else checked(value, variable.type, site)
    for watcher in m._watchers:
        watcher.answer(m, {"game": id, "value": value})
    return value


def set_game(m: Core, v: Data, id: str, value: Any) -> None:
    variable = m._tables.variables[id]
    if m._host is None:
        v[variable.key] = value
    else:
        before = getattr(m._host, variable.name)
        setattr(m._host, variable.name, value)
        m._news.append(Written(variable.name, before))


def values_of(m: Core, v: Data, phrase: Phrase) -> tuple[str, ...]:
    if phrase.values is None:
        return ()
    values = tuple([show(value) for value in phrase.values(m, v)])
    if too_long("".join(values)):
        raise Fault("the text is past 64 KiB", m._site("a line"))
    return values


def say(m: Core, v: Data, id: str) -> None:
    phrase = m._tables.phrases[id]
    m._news.append(Line(phrase, values_of(m, v, phrase), m._translations))


def vary(m: Core, v: Data, order: str, ids: tuple[str, ...]) -> None:
    """Marks lines by id, so a save keeps its place when lines are added. 2 marks the last of a round."""
    fresh = [id for id in ids if "used:" + id not in v] or [ids[-1]]
    chosen = fresh[between(roll(m), 0, len(fresh) - 1, m._site(order)) if order == "shuffle" else 0]
    for id in ids:
        if v.get("used:" + id) == 2:
            del v["used:" + id]
    v["used:" + chosen] = 1
    if order != "sequence" and all("used:" + id in v for id in ids):
        for id in ids:
            del v["used:" + id]
        if order == "shuffle":
            v["used:" + chosen] = 2
    say(m, v, chosen)


def command(m: Core, name: str, args: tuple[Any, ...]) -> None:
    m._news.append(Command(name, args))


def broadcast(m: Core, event: str, fields: Data) -> None:
    m._news.append(Broadcast(event, fields))


def raise_event(m: Core, event: str, fields: Data) -> None:
    if m._raised is None:
        m._raised = []
    m._raised.append((event, fields))


def start_timer(m: Core, delay: int, cause: Any, fields: Data | None) -> None:
    """Timers are kept in the order they will fire. `cause` is a transition, or an event's name."""
    due, timers = m._now + (delay if delay > 1 else 1), m._timers
    place = len(timers)
    if fields is not None and place >= DELAYED and sum(each[2] is not None for each in timers) >= DELAYED:
        raise Fault("more than 1,000 delayed events are waiting", m._site("raise " + cause))
    while place and timers[place - 1][0] > due:
        place -= 1
    m._timers = timers[:place] + ((due, cause, fields),) + timers[place:]


def write_log(m: Core, values: Callable[[], tuple[Any, ...]]) -> None:
    """A log never faults and is not recorded, since an export would not run it."""
    watchers, m._watchers = m._watchers, ()
    try:
        text = " ".join([show(value) for value in values()]) if watchers else ""
    except Fault as fault:
        text = "%s: %s" % (fault.expression, fault.reason)
    finally:
        m._watchers = watchers
    for watcher in watchers:
        watcher.log(m, text)
