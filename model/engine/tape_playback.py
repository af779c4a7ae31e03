"""Plays a character's tape, as `link/tapes.py` keeps it, under a recorder. See docs/link-protocol.md."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from model.engine.core.advancing import pass_seconds_in_full, pass_ticks
from model.engine.core.host import as_answer, game_variable, read_game
from model.engine.core.inputs import (
    choose_offer,
    force_dice,
    go_to_next_line,
    new_machine,
    refresh_machine,
    send_event,
)
from model.engine.core.machine import Facade, Machine, Observers, Tap, Tracer, observe
from model.engine.core.recording import LONGEST_RECORDING, Recorder, Segment, record_answer
from model.engine.core.restoring import put_back
from model.engine.core.saving import snapshot_of
from model.engine.core.shutdown import shut_down_machine
from model.engine.core.tables import QueryRow, Tables, VariableRow
from model.engine.core.task_answers import fail_task, finish_task
from model.engine.core.variables import assign_variable
from model.engine.errors import Fault
from model.engine.inspection import awaited_beats

Entry = dict[str, Any]
_SAME_MOMENT = 0.001
"""In microseconds."""
_MOST_TICKS = 500_000
"""That are worked through for one piece."""
_NO_ANSWER = {"wrong": True}


class OutOfStep(Exception):
    """The chart does not do what the game's did."""


class TapedInput(NamedTuple):
    tick: int
    lead: float
    entry: Entry


class TapePlayer:
    def __init__(self, tables: Tables, snapshot: object, is_hosted: bool) -> None:
        """Raises `SnapshotError`."""
        self._inputs = deque[TapedInput]()
        self._answers: dict[str, deque[Any]] = {}
        self._is_held = self._has_moved = False
        self._failures_ahead = self._ticks = 0
        game = _TapedGame(self._answer)
        facade = Facade(lambda m, cue: False, lambda m: game, lambda message: None, lambda m: self._is_held)
        m = self._machine = game.machine = new_machine(tables, facade, None, 0)
        self._is_hosted = False
        put_back(m, snapshot)
        self._is_hosted = is_hosted
        self._recorder = Recorder(LONGEST_RECORDING, Segment(None, []))
        tracer = Tracer(self._count_tick, _ignore, _ignore, on_cue=lambda m: self._follow_cue())
        tap = Tap(0, _ignore, self._note_move, self._note_failure, _ignore)
        observe(m, Observers([], self._recorder, tracer, tap))

    def play(
        self, inputs: Sequence[TapedInput], answers: Mapping[str, Sequence[Any]], tick: int, lead: float
    ) -> list[Entry]:
        """Gives a recording's entries, up to a moment. Raises `OutOfStep`."""
        self._inputs, self._ticks = deque(inputs), 0
        self._answers = {id: deque(given) for id, given in answers.items()}
        entries = list(_with_ticks_joined(self._turns(tick, lead)))
        if any(self._answers.values()) or self._machine.now != tick:
            raise OutOfStep
        return entries

    def agrees_with(self, snapshot: Mapping[str, Any]) -> bool:
        own = snapshot_of(self._machine)
        values: Any = own["variables"]
        theirs = snapshot.get("variables") or {}
        rows = self._machine.tables.variables
        return (
            all(own[key] == (snapshot.get(key) or type(own[key])()) for key in ("states", "clock", "chance"))
            and isinstance(theirs, dict)
            and all(rows[id].game or (theirs.get(id) or 0) == (value or 0) for id, value in values.items())
        )

    def _turns(self, tick: int, lead: float) -> Iterator[tuple[list[Entry], bool]]:
        """Each input's entries, and whether it took a transition."""
        while upcoming := next((each for each in self._inputs if _stands_alone(each.entry)), None):
            is_fault = "fault" in upcoming.entry
            if not (is_fault and self._failures_ahead):
                yield from self._frames_until(upcoming.tick, upcoming.lead)
            while self._inputs and self._inputs.popleft() is not upcoming:
                pass
            if is_fault:
                self._failures_ahead = max(0, self._failures_ahead - 1)
            else:
                self._is_held = bool(upcoming.entry.get("held"))
                yield self._turn(upcoming.entry)
        yield from self._frames_until(tick, lead)

    def _frames_until(self, tick: int, lead: float) -> Iterator[tuple[list[Entry], bool]]:
        """The frames that took the quick way, none of which held more than one tick."""
        m, failures = self._machine, self._failures_ahead
        length = m.tables.tick_length
        while m.now < tick and self._failures_ahead == failures:
            before, is_last = m.now, m.now + 1 == tick
            rest = lead if is_last else 0.0
            if not length or abs(m.lead - rest) < (_SAME_MOMENT if is_last else 0.5):
                is_quiet = m.configuration.idle and not (m.timers and m.timers[0].due < tick)
                yield self._turn({"tick": max(1, tick - m.now - 1) if is_quiet else 1})
            else:
                yield self._turn({"advance": (length - m.lead + min(rest, length - 1)) / 1e6})
            if m.now == before:
                return
        if length and m.now == tick and _SAME_MOMENT < lead - m.lead < length + 1:
            yield self._turn({"advance": (lead - m.lead) / 1e6})

    def _turn(self, entry: Entry) -> tuple[list[Entry], bool]:
        self._has_moved = False
        self._perform(entry)
        self._machine.cues = None
        if self._recorder.overflowed:
            raise OutOfStep
        entries: Any = self._recorder.latest.entries
        self._recorder.latest.entries = []
        return entries, self._has_moved

    def _follow_cue(self) -> None:
        """Does what the game did when it was given this cue."""
        inputs = self._inputs
        while inputs and "fault" in inputs[0].entry and self._failures_ahead:
            inputs.popleft()
            self._failures_ahead -= 1
        if not (inputs and "cue" in inputs[0].entry):
            return
        inputs.popleft()
        while inputs and inputs[0].entry.get("nested"):
            self._perform(inputs.popleft().entry)
        if inputs and inputs[0].entry.keys() == {"held"}:
            inputs.popleft()
            self._is_held = True

    def _perform(self, entry: Entry) -> None:
        m = self._machine
        # The tape has each time that the game renewed the menu.
        m.stale = False
        try:
            with suppress(Fault):
                _give_input(m, entry)
        except (ValueError, LookupError, TypeError) as error:
            raise OutOfStep from error

    def _answer(self, row: QueryRow | VariableRow, entry: Entry) -> Any:
        m = self._machine
        if m.failure is not None or not self._is_hosted:
            return read_game(m, row) if isinstance(row, VariableRow) else row.default
        waiting = self._answers.get(row.id)
        given = waiting.popleft() if waiting else _NO_ANSWER
        if (answer := as_answer(m.tables, given, row.type)) is not None:
            record_answer(m, entry | {"value": answer})
        return given

    def _count_tick(self, _: Machine) -> None:
        self._ticks += 1
        if self._ticks > _MOST_TICKS:
            raise OutOfStep

    def _note_move(self, *_: object) -> None:
        self._has_moved = True

    def _note_failure(self, _: Machine) -> None:
        self._has_moved = True
        self._failures_ahead += 1


class _TapedGame:
    machine: Machine

    def __init__(self, answer: Callable[[QueryRow | VariableRow, Entry], Any]) -> None:
        self._taped_answer = answer

    def __getattribute__(self, name: str) -> Any:
        """A query may have any name."""
        members = object.__getattribute__(self, "__dict__")
        tables, answer = members["machine"].tables, members["_taped_answer"]
        if query := tables.queries.get(name):
            return lambda *arguments: answer(query, {"query": query.id, "args": list(arguments)})
        variable = game_variable(tables, name)
        return answer(variable, {"game": variable.id}) if variable else object.__getattribute__(self, name)


def _ignore(*_: object) -> None:
    pass


def _stands_alone(entry: Entry) -> bool:
    """Whether it is not a part of another input's step."""
    return not (entry.get("nested") or "cue" in entry or entry.keys() == {"held"})


def _give_input(m: Machine, entry: Entry) -> None:
    match entry:
        case {"send": id}:
            fields = entry.get("fields") or {}
            event = next((each for each in m.tables.events if each.id == id), None)
            if event:
                fields = {each.name: fields[each.id] for each in event.parameters if each.id in fields}
            send_event(m, event.name if event else entry["name"], fields)
        case {"tick": count}:
            pass_ticks(m, count)
        case {"advance": seconds}:
            pass_seconds_in_full(m, seconds)
        case {"choose": id}:
            choose_offer(m, id, 0)
        case {"next": True}:
            go_to_next_line(m)
        case {"task": id, "number": number}:
            tickets = [x for _, name, x, _ in awaited_beats(m.tables, m) if m.tables.commands[name].id == id]
            if entry.get("failed"):
                fail_task(m, tickets[number - 1])
            else:
                finish_task(m, tickets[number - 1], entry.get("value"))
        case {"shut_down": True}:
            shut_down_machine(m)
        case {"refresh": True}:
            refresh_machine(m, bool(entry.get("choices_only")))
        case {"set": id, "value": value}:
            assign_variable(m, m.tables.variables[id], value)
        case {"rolls": rolls}:
            force_dice(m, list(rolls), bool(entry.get("repeat")))


def _with_ticks_joined(turns: Iterator[tuple[list[Entry], bool]]) -> Iterator[Entry]:
    """Neighbouring ticks that took no transition and had the same answers become one input."""
    joined: list[Entry] = []
    for entries, has_moved in turns:
        is_quiet = bool(entries) and entries[0].keys() == {"tick"} and not has_moved
        is_quiet = is_quiet and all("query" in each for each in entries[1:])
        if is_quiet and joined and joined[1:] == entries[1:]:
            joined[0]["tick"] += entries[0]["tick"]
            continue
        yield from joined
        joined = entries if is_quiet else []
        if not is_quiet:
            yield from entries
    yield from joined
