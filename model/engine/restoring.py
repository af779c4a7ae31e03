"""Puts a snapshot back, also into a chart that has been edited since. No action runs here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.catching_up import CatchUp
from model.engine.cues import Broadcast, Command, Line
from model.engine.effects import roll, start_timer, values_of
from model.engine.entry import Entry
from model.engine.faults import Fault, SnapshotError
from model.engine.planning import configuration_of, distinct
from model.engine.saving import SNAPSHOT_FORMAT
from model.engine.tables import in_order
from model.engine.upkeep import timers_of
from model.engine.values import DICE, LARGEST, ZEROS, as_type, converted, show

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from model.engine.cues import Cue
    from model.engine.stepping import Core
    from model.engine.tables import Data, Phrase, Signature, StateRow, Tables, VariableRow

PATHS = [["text"]]
VALUES = {"*": "value"}
SNAPSHOT = {
    "shape": "text", "clock": (0, LARGEST), "chance": (1, DICE), "states": PATHS, "variables": VALUES,
    "history": {"*": PATHS}, "visits": {"*": (0, LARGEST)}, "elapsed": {"*": (0, LARGEST)},
    "used": {"*": (1, 2)}, "rolls": {"*": (1, DICE)}, "spent": ["text"],
    "timers": [{"left": (-LARGEST, LARGEST)}], "cues": [{}],
    "choices": [{"id": "text", "stamp": "text", "offered": "bool", "values": {"*": "text"}}],
}  # fmt: skip
SINCE_FORMAT_2 = {
    "constants": {"*": "text"}, "assigned": ["text"], "done": ["text"], "tried": {"*": "text"},
    "stale": "bool",
}  # fmt: skip
ENTRIES = {
    "transition": {"transition": "text"},
    "event": {"event": "text", "name": "text", "fields": VALUES},
    "command": {"command": "text", "fields": VALUES},
    "line": {"line": "text", "values": {"*": "text"}},
}


def conform(value: Any, form: Any, place: str) -> Any:
    """A clean copy of the value. Lua cannot tell an empty list from an empty object, so neither do we."""
    result: Any = None
    empty = value == [] or value == {}
    if hasattr(form, "items"):
        if empty or hasattr(value, "items"):
            result = dict(value)
            for key in list(result) if "*" in form else form:
                inner = form.get("*") or form[key]
                result["%s" % key] = conform(result.pop(key, None), inner, "%s/%s" % (place, key))
    elif hasattr(form, "append"):
        if empty or hasattr(value, "append") or isinstance(value, tuple):
            result = [conform(each, form[0], place) for each in value]
    elif isinstance(form, tuple):
        result = as_type(value, "int")
        result = result if result is not None and form[0] <= result <= form[1] else None
    elif form == "value":
        result = as_type(value, "text") if as_type(value, "float") is None else value
    else:
        result = as_type(value, form)
    if result is None:
        raise SnapshotError("the snapshot is damaged: %s is missing or wrong" % place.lstrip("/"))
    return result


def read_snapshot(tables: Tables, given: Any) -> Data:
    if not hasattr(given, "items") or "chart" not in given or as_type(given.get("format"), "int") is None:
        raise SnapshotError("this is not a snapshot")
    if given["format"] > SNAPSHOT_FORMAT:
        raise SnapshotError("the snapshot has format %s, which is newer than this export" % given["format"])
    if given["chart"] != tables.key:
        raise SnapshotError("the snapshot is of the chart %.80s, not %s" % (given["chart"], tables.key))
    saved: Data = conform(given, SNAPSHOT, "")
    if saved["format"] > 1:
        saved = conform(saved, SINCE_FORMAT_2, "")
    else:
        # The game may have set any of them.
        saved.update(constants={}, assigned=list(saved["variables"]), stale=False)
    for name, kinds in (("timers", ("transition", "event")), ("cues", ("line", "command", "event"))):
        for entry in saved[name]:
            kind = next((each for each in kinds if each in entry), kinds[0])
            entry.update(conform(entry, ENTRIES[kind], name), kind=kind)
    if not saved["states"] or not all(saved["states"]):
        raise SnapshotError("the snapshot is damaged: it names no state")
    return saved


def survivor(tables: Tables, path: Sequence[str]) -> StateRow:
    """The state itself, or where it was redirected, or else the same for its nearest ancestor."""
    for id in reversed(path):
        state = tables.states.get(id) or tables.states.get(tables.redirects.get(id, ""))
        if state and "history" not in state.kind:
            return state
    return tables.root


def compatible(tables: Tables, paths: Sequence[Sequence[str]]) -> list[StateRow]:
    """The innermost of the survivors that can be active together. Those that are still themselves win."""
    survivors = [(survivor(tables, path), path) for path in paths if path]
    chosen: dict[StateRow, StateRow] = {}  # a parent, and one child of it that is taken
    kept = []
    for state, _ in sorted(survivors, key=lambda pair: pair[0].id != pair[1][-1]):
        chain = ((state,) + state.ancestors)[:-1]
        if chain and all(s.parent.kind == "parallel" or chosen.get(s.parent, s) is s for s in chain):
            chosen.update((each.parent, each) for each in chain)
            kept.append(state)
    return in_order({state for state in kept if state not in chosen})


def as_declared(value: Any, kind: str, default: Any) -> Any:
    result = converted(value, kind)
    return default if result is None else result


def unless_faulty(work: Callable[[], Any], fallback: Any) -> Any:
    """New parts of a chart may read an event's fields, and a restore has no event."""
    try:
        return work()
    except Fault:
        return fallback


class Restorer(object):
    def __init__(self, machine: Core, snapshot: Any) -> None:
        self.m, self.tables, self.v = machine, machine._tables, machine._data
        self.saved = read_snapshot(self.tables, snapshot)
        self.reshaped = self.saved["shape"] != self.tables.shape
        self.altered = False  # a state or a value is not as it was saved
        self.evaluated = False  # an expression was worked out, which may have asked the game

    def restore(self) -> CatchUp:
        """The caller runs the result, once the machine has its host."""
        m, saved = self.m, self.saved
        m._now, m._roll = saved["clock"], saved["chance"]
        self.v.update(("used:" + id, mark) for id, mark in saved["used"].items())
        for id, count in saved["visits"].items():
            if id in self.tables.states:
                self.v["visits:" + id] = count
        self._restore_history()
        self._restore_states()
        if not m._configuration.finished:
            self._restore_timers()
            self._restore_choices()
        m._cues = [cue for cue in map(self._cue, saved["cues"]) if cue]
        m._stale = saved["stale"]
        return CatchUp(m, saved, self.reshaped, self.altered)

    def _evaluate(self, work: Callable[[], Any], fallback: Any) -> Any:
        self.evaluated = True
        return unless_faulty(work, fallback)

    def _infer_past(self) -> None:
        """Marks what the character must have entered and chosen to be where it is."""
        tables, v = self.tables, self.v
        pending = [state.id for state in self.m._configuration.states] + list(self.saved["visits"])
        pending += [path[-1] for paths in self.saved["history"].values() for path in paths if path]
        pending += list(self.saved["used"])
        seen = set()
        while pending:
            id = pending.pop()
            if id in seen:
                continue
            seen.add(id)
            if id in tables.states:
                v.setdefault("visits:" + id, 1)
                pending.extend(tables.states[id].implies + (tables.states[id].parent.id,))
            elif id in tables.transitions:
                pending.append(tables.transitions[id].source.id)
                if self.saved["format"] == 1:
                    v["used:" + id] = 1

    def _restore_history(self) -> None:
        for id, paths in self.saved["history"].items():
            history = self.tables.states.get(id)
            if history and "history" in history.kind:
                kept = [each for each in compatible(self.tables, paths) if history.parent in each.ancestors]
                if history.kind == "history":
                    kept = [((s,) + s.ancestors)[s.ancestors.index(history.parent)] for s in kept]
                if kept:
                    self.v["history:" + id] = distinct(kept)

    def _restore_states(self) -> None:
        m, tables, saved = self.m, self.tables, self.saved
        entry = Entry(tables, self.v)
        start = [tables.states[each] for each in tables.root.initial]
        entry.add(compatible(tables, saved["states"]) or start, tables.root)
        m._configuration = configuration_of(tables, entry.states)
        leaves = sorted(state.id for state in m._configuration.leaves)
        self.altered = leaves != sorted(path[-1] for path in saved["states"])
        if self.altered and not self.reshaped:
            raise SnapshotError("the snapshot is damaged: its states cannot be active together in this chart")
        if self.reshaped or saved["format"] == 1:
            self._infer_past()
        shared = self.v.copy()
        for _ in range(100):
            self.v.clear()
            self.v.update(shared)
            for state in [tables.root] + m._configuration.states:
                self._restore_data(state)
            decisions = [each for each in m._configuration.always if each.source.kind == "decision"]
            if not decisions:
                return
            branch = next(each for each in decisions if self._holds(each.guard))
            m._configuration = m._configuration.plan((branch,), self.v).target

    def _holds(self, guard: Any) -> bool:
        return guard is None or self._evaluate(lambda: guard(self.m, self.v), False)

    def _restore_data(self, state: StateRow) -> None:
        v, saved = self.v, self.saved
        for each in state.variables:
            if self.m._host is None or not each.game:
                self._restore_variable(each)
        if state.parent:
            v.setdefault("visits:" + state.id, 1)
            v["since:" + state.id] = self.m._now - saved["elapsed"].get(state.id, 0)
        for transition in state.transitions:
            for key in transition.rolls:
                v[key] = saved["rolls"].get(key[len("roll:") :]) or roll(self.m)

    def _restore_variable(self, variable: VariableRow) -> None:
        v, before = self.v, self.saved["variables"].get(variable.id)
        value = converted(before, variable.type)
        assigned = variable.id in self.saved["assigned"] and not variable.game
        if assigned and value is not None:
            v["assigned:" + variable.id] = True
        elif value is None or self.saved["constants"].get(variable.id, "") != variable.constant:
            value, argument = variable.default, variable.argument
            if argument:
                v[variable.key] = value
                value = as_type(self._evaluate(lambda: argument(self.m, v), value), variable.type)
        v[variable.key] = variable.clamp(value)
        if before is not None and show(before) != show(v[variable.key]):
            self.altered = True

    def _restore_timers(self) -> None:
        m = self.m
        wanted = [each for state in m._configuration.states for each in timers_of(state)]
        waiting = {each.id: each for each in wanted}
        timers: list[Any] = []
        for entry in self.saved["timers"]:
            if entry["kind"] == "event":
                event = self._event(entry)
                if event:
                    timers.append((m._now + entry["left"], event.name, self._fields(event, entry)))
            elif entry["transition"] in waiting:
                timers.append((m._now + entry["left"], waiting.pop(entry["transition"]), None))
        m._timers = tuple(sorted(timers, key=lambda timer: timer[0]))
        for each in wanted:
            if each.id in waiting and each.id not in self.saved["spent"]:
                start_timer(m, self._delay(each.delay), each, None)

    def _delay(self, delay: Any) -> Any:
        return self._evaluate(lambda: delay(self.m, self.v), 1) if callable(delay) else delay

    def _restore_choices(self) -> None:
        verdicts = {each["id"]: each for each in self.saved["choices"]}
        offers = [self._offer(each, verdicts.get(each.id)) for each in self.m._configuration.choices]
        self.m._offered = tuple(offer for offer in offers if offer)

    def _offer(self, choice: Any, verdict: Data | None) -> Any:
        kept = None
        if verdict and verdict["stamp"] == choice.stamp:
            kept = verdict["offered"] and (choice, self._values(self.tables.phrases[choice.id], verdict))
            if not self.altered:
                return kept
        return self._evaluate(lambda: self.m._offer_of(choice, self.v, False), kept)

    def _values(self, phrase: Phrase, entry: Data) -> tuple[str, ...]:
        saved, fresh = entry["values"], ("",) * len(phrase.keys)
        if not all(key in saved for key in phrase.keys):
            fresh = self._evaluate(lambda: values_of(self.m, self.v, phrase), fresh)
        return tuple(saved.get(key, value) for key, value in zip(phrase.keys, fresh))

    def _event(self, entry: Data) -> Signature | None:
        events = self.tables.events
        found = [e for e in events if e.id == entry["event"]] or [
            e for e in events if e.name == entry["name"]
        ]
        return found[0] if found else None

    def _fields(self, signature: Signature, entry: Data) -> Data:
        given = entry["fields"]
        return {
            name: as_declared(given.get(id), kind, ZEROS[kind]) for id, name, kind in signature.parameters
        }

    def _cue(self, entry: Data) -> Cue | None:
        """None if what it stood for has been deleted."""
        if entry["kind"] == "line":
            phrase = self.tables.phrases.get(entry["line"])
            return Line(phrase, self._values(phrase, entry), self.m._translations) if phrase else None
        if entry["kind"] == "event":
            event = self._event(entry)
            return Broadcast(event.name, self._fields(event, entry)) if event else None
        for each in self.tables.commands.values():
            if each.id == entry["command"]:
                fields = self._fields(each, entry)
                return Command(each.name, tuple(fields[name] for _, name, _ in each.parameters))
        return None
