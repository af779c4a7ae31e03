"""Gives inputs to the real engine, and says what each one did."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from model.chart import ZERO, Value
from model.engine.entry import Entry
from model.engine.faults import Fault
from model.engine.planning import Route, assemble
from model.engine.restoring import Restorer, compatible
from model.engine.values import DICE, as_type
from model.engine.views import set_variable
from model.simulation.playable import Playable, Simulated
from model.simulation.playthrough import (
    FAIL,
    FIXED_MENUS,
    SUCCEED,
    Answer,
    Choose,
    Dice,
    Input,
    Meanwhile,
    Playthrough,
    Refresh,
    Send,
    SetVariable,
    Start,
    Tick,
)
from model.simulation.steps import Answers, Moment, Step
from model.simulation.tracing import Trace

if TYPE_CHECKING:
    from model.engine.tables import Code


class _FixedMenus(Simulated):
    """The engine of a format 1 recording, in which no command renewed a menu."""

    __slots__ = ()

    def _commands_delivered(self) -> None:
        pass

    def _current_offers(self) -> tuple[Any, ...]:
        return self._offered


class Player:
    """Never raises for what a chart or an input does: a step holds its fault or refusal."""

    def __init__(self, playable: Playable, start: Start | None = None) -> None:
        self.playable, start = playable, start or Start()
        kind = playable.kind
        if start.snapshot and start.snapshot.get(FIXED_MENUS):
            kind = type(kind.__name__, (_FixedMenus, kind), {"__slots__": ()})
        self.machine = machine = kind.__new__(kind)
        machine.player = self
        machine._prepare(None, start.seed)
        self.answers: Answers = {}
        self._pending: tuple[Meanwhile, ...] = ()
        self._due: dict[int, list[Input]] = {}
        self._calls = 0
        self.opening = self._traced(None, lambda: self._begin(start))
        """The step that entered the first states."""

    @property
    def moment(self) -> Moment:
        """Costs the same however long the run. Assign to it to go back, or forward again."""
        return Moment._make((*self.machine._mark(), self.answers, self._pending))

    @moment.setter
    def moment(self, moment: Moment) -> None:
        self.machine._return_to(moment[:-2])
        self.answers, self._pending = moment.answers, moment.pending

    @property
    def forced(self) -> Dice:
        """The forced rolls that are still to come."""
        dice = self.moment.dice
        if not isinstance(dice, tuple):
            return Dice()
        return Dice(
            tuple({1: SUCCEED, DICE: FAIL}.get(each, (each - 0.5) / DICE) for each in dice[0]), dice[1]
        )

    def give(self, input: Input) -> Step:
        return self._traced(input, lambda: self._perform(input))

    def attempt(self, input: Input) -> Step:
        """What the input would do. The run stays where it is."""
        step = self.give(input)
        self.moment = step.before
        return step

    @contextmanager
    def at(self, moment: Moment) -> Iterator[None]:
        """Looks at another moment for a while."""
        present, self.moment = self.moment, moment
        try:
            yield
        finally:
            self.moment = present

    def preview(self, code: Code, fields: dict[str, Any] | None = None) -> Any:
        """Works out an expression, leaving no trace. Raises `Fault`."""
        self.trace = Trace(self)
        return self.machine._preview(code, fields or {})

    def answer(self, query: str, args: tuple[Value, ...] | None) -> Value:
        tables, name = self.playable.tables, self.playable.program.queries[query].name
        given = self.answers.get((query, args), self.answers.get((query, None)))
        typed = as_type(given, tables.queries[name].type)
        answer: Value = tables.queries[name].default if typed is None else typed
        return answer

    def game_called(self, cue: bool) -> None:
        self._calls += 1
        for input in self._due.get(self._calls, ()):
            # A game may give an input when it gets a cue, but not when it is asked a query.
            if cue or isinstance(input, Answer):
                self._perform(input)

    def _traced(self, input: Input | None, work: Callable[[], str]) -> Step:
        machine, before = self.machine, self.moment
        if isinstance(input, Send | Tick | Choose | Refresh):
            for each in self._pending:
                self._due.setdefault(each.call, []).append(each.input)
            self._pending, self._calls = (), 0
        trace = self.trace = Trace(self)
        fault, refused = None, ""
        machine._watchers = (trace,)
        try:
            refused = work()
        except Fault as raised:
            fault = raised.with_traceback(None)
        except ValueError as error:
            refused = str(error)
        finally:
            machine._watchers, self._due = (), {}
        cues = tuple(machine.take_cues())
        machine._stale = False  # What the game does about a cue is among the inputs.
        return Step(
            input, before, self.moment, tuple(trace.microsteps), cues, tuple(trace.asked), fault, refused
        )

    def _begin(self, start: Start) -> str:
        machine, tables = self.machine, self.playable.tables
        own = {key for key, row in tables.variables.items() if row.state or start.snapshot is not None}
        later = [each for each in start.settings if isinstance(each, SetVariable) and each.variable in own]
        early = [each for each in start.settings if each not in later]
        if start.snapshot is not None:
            refusals = [self._perform(each) for each in early if isinstance(each, Answer)]
            machine._data = machine._data.copy()
            Restorer(machine, {**start.snapshot, "chart": tables.key}).restore().run()
            refusals += [self._perform(each) for each in early if isinstance(each, Dice)]
        else:
            refusals = [self._perform(each) for each in early]
            refusals.append(self._enter(start.states))
        return next(filter(None, refusals + [self._perform(each) for each in later]), "")

    def _enter(self, states: tuple[str, ...]) -> str:
        machine, tables = self.machine, self.playable.tables
        wanted = compatible(tables, [[each] for each in states])
        if not wanted:
            machine._start()
        else:
            entry = Entry(tables, {})
            entry.add(wanted, tables.root)
            # No event led here, so enter actions that read an event's fields get zeros.
            fields = {f.name: ZERO[f.type] for each in self.playable.program.events for f in each.fields}
            plan = assemble(machine._configuration, [], [], entry, {})
            machine._step(Route(machine._configuration, None, plan), fields)
            machine._publish()
        return "the state to start in has been deleted" if set(states) - set(tables.states) else ""

    def _perform(self, input: Input) -> str:
        """Gives the reason if the input cannot be given."""
        machine, tables = self.machine, self.playable.tables
        if isinstance(input, Send | Tick | Choose | Refresh) and not machine._configuration.states:
            return "the chart did not start"
        match input:
            case Send():
                name, fields = spelled_event(self.playable, input)
                if not name:
                    return "this event has been deleted"
                machine.send(name, **fields)
            case Tick(count):
                machine.tick(count)
            case Choose(choice):
                if all(row.id != choice for row, _ in machine._current_offers()):
                    return "this choice is not on offer"
                machine.choose(choice)
            case Refresh(choices_only):
                machine.refresh(choices_only)
            case SetVariable(variable, value):
                if variable not in tables.variables:
                    return "this variable has been deleted"
                if tables.variables[variable].key not in machine._data:
                    return f"{tables.variables[variable].name} exists only while its state is active"
                set_variable(machine, tables.variables[variable], value)
            case Answer(query, args, value):
                self.answers = {**self.answers, (query, args): value}
            case Dice(rolls, repeat):
                machine.force_rolls(rolls, repeat)
            case Meanwhile():
                self._pending += (input,)
        return ""


def spelled_event(playable: Playable, send: Send) -> tuple[str, dict[str, Value]]:
    """The event's name and fields as a game would give them today."""
    event = playable.events.get(send.event) or playable.events_by_name.get(send.name)
    if event is None:
        return send.name, {} if send.event else dict(send.fields)
    given = dict(send.fields)
    return event.name, {
        each.name: value
        for each in event.fields
        if (value := given.get(each.id, given.get(each.name))) is not None
    }


def fields_of(playable: Playable, step: Step) -> dict[str, Value]:
    return spelled_event(playable, step.input)[1] if isinstance(step.input, Send) else {}


def replay(playable: Playable, playthrough: Playthrough) -> Iterator[Step]:
    """The opening step, then one for each input."""
    player = Player(playable, playthrough.start)
    yield player.opening
    yield from map(player.give, playthrough.inputs)
