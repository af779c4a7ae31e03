"""A machine as plain JSON data. Everything in it goes by permanent id."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.cues import Broadcast, Command, Line
from model.engine.effects import generator_of
from model.engine.upkeep import is_done, timers_of

if TYPE_CHECKING:
    from collections.abc import Iterable

    from model.engine.stepping import Core
    from model.engine.tables import Data, StateRow, Tables

SNAPSHOT_FORMAT = 2


def snapshot_of(m: Core) -> Data:
    tables, data, configuration = m._tables, m._data, m._configuration
    running = {timer[1] for timer in m._timers}
    offered = dict(m._offered)
    owners = [tables.root] + configuration.states
    done = [state for state in configuration.states if is_done(state, configuration.active)]
    tried = configuration.always + [each for s in done for each in s.transitions if each.kind == "done"]
    return {
        "format": SNAPSHOT_FORMAT,
        "chart": tables.key,
        "shape": tables.shape,
        "clock": m._now,
        "chance": generator_of(m),
        "states": paths_of(configuration.leaves),
        "variables": {each.id: data[each.key] for s in owners for each in s.variables if each.key in data},
        "constants": {each.id: each.constant for s in owners for each in s.variables if each.constant},
        "assigned": [id for id, _ in kept_under(data, "assigned:")],
        "done": [state.id for state in done],
        "tried": {each.id: each.stamp for each in tried},
        "history": {id: paths_of(states) for id, states in kept_under(data, "history:")},
        "visits": dict(kept_under(data, "visits:")),
        "elapsed": {id: m._now - since for id, since in kept_under(data, "since:")},
        "used": dict(kept_under(data, "used:")),
        "rolls": dict(kept_under(data, "roll:")),
        "timers": [
            dict(saved_cause(tables, cause, fields), left=due - m._now) for due, cause, fields in m._timers
        ],
        "spent": [each.id for s in configuration.states for each in timers_of(s) if each not in running],
        "choices": [
            {
                "id": each.id,
                "stamp": each.stamp,
                "offered": each in offered,
                "values": dict(zip(tables.phrases[each.id].keys, offered.get(each, ()))),
            }
            for each in configuration.choices
        ],
        "stale": m._stale,
        "cues": [
            saved_cue(tables, cue)
            for waiting in (m._cues, m._outbox or ())
            for cue in waiting
            if isinstance(cue, (Line, Command))
        ],
    }


def kept_under(data: Data, prefix: str) -> list[tuple[str, Any]]:
    return [(key[len(prefix) :], data[key]) for key in sorted(data) if key.startswith(prefix)]


def paths_of(states: Iterable[StateRow]) -> list[list[str]]:
    """Each state with its ancestors, outermost first: they are the fallback if it is ever deleted."""
    return [[each.id for each in state.ancestors[-2::-1]] + [state.id] for state in states]


def saved_cause(tables: Tables, cause: Any, fields: Data | None) -> Data:
    if fields is None:
        return {"transition": cause.id}
    event = next(each for each in tables.events if each.name == cause)
    return {
        "event": event.id,
        "name": cause,
        "fields": {id: fields[name] for id, name, _ in event.parameters},
    }


def saved_cue(tables: Tables, cue: Line | Command) -> Data:
    if isinstance(cue, Line):
        return {"line": cue.id, "values": dict(zip(cue.phrase.keys, cue.values))}
    if isinstance(cue, Broadcast):
        return saved_cause(tables, cue.event, cue.fields)
    signature = tables.commands[cue.name]
    return {
        "command": signature.id,
        "fields": {each[0]: arg for each, arg in zip(signature.parameters, cue.args)},
    }
