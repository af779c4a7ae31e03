"""Applies inputs to the real engine, and returns each one's effects as a `Step`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from model.chart import Value
from model.engine.errors import Fault
from model.engine.facade.cues import Choice, Cue, TaskCue
from model.engine.inspection import (
    DICE,
    Evaluator,
    InspectedCharacter,
    Tracer,
    as_declared,
    compatible_survivors,
    zero_of,
)
from model.script.option_values import marked
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    FAIL,
    FIXED_MENUS,
    SUCCEED,
    AdvanceTime,
    Answer,
    Choose,
    EndTask,
    ForceRolls,
    HoldCommands,
    Input,
    NestedInput,
    NextLine,
    Playthrough,
    Refresh,
    Send,
    SetVariable,
    ShutDown,
    Start,
    SteppingInput,
    Tick,
)
from model.simulation.simulated_game import SimulatedGame
from model.simulation.steps import Answers, RunState, Step
from model.simulation.tasks import AwaitedTask, running_tasks, task_ended_by
from model.simulation.trace import Trace


class ChartRunner:
    """Runs one character. A fault or a refused input is stored in the step, and is never raised."""

    def __init__(self, playable: PlayableChart, start: Start | None = None) -> None:
        self.playable = playable
        start = start or Start()
        tracer = Tracer(
            on_tick=lambda _: self.trace.count_work(),
            on_microstep=lambda _, dispatch, plan: self.trace.microstep(dispatch, plan),
            on_step_end=lambda _: self.trace.step_ended(),
            on_cue=lambda _: self.game_called(cue=True),
        )
        self.character = InspectedCharacter(playable.tables, SimulatedGame(self), tracer, start.seed)
        self.answers: Answers = {}
        self._pending: tuple[NestedInput, ...] = ()
        self._task_starts: Mapping[int, RunState] = {}
        self._due: dict[int, list[Input]] = {}
        self._calls = 0
        self.opening = self._traced(None, lambda: self._begin(start))
        """The step that entered the first states."""

    @property
    def run_state(self) -> RunState:
        """The current state of the run, in constant time. Assign to it to rewind or go forward."""
        return RunState(
            self.character.checkpoint(),
            self.answers,
            self._pending,
            self.character.holds_commands,
            self.character.time,
            self.playable.tables.ticks_per_second,
            self._task_starts,
        )

    @run_state.setter
    def run_state(self, run_state: RunState) -> None:
        self.character.rewind(run_state.checkpoint)
        self.answers = run_state.answers
        self._pending = run_state.pending
        self._task_starts = run_state.task_starts
        self.character.holds_commands = run_state.holds_commands

    @property
    def forced(self) -> ForceRolls:
        """The forced rolls that are still to come."""
        forced = self.run_state.checkpoint.forced
        if forced is None:
            return ForceRolls()
        fractions = ({1: SUCCEED, DICE: FAIL}.get(each, (each - 0.5) / DICE) for each in forced.rolls)
        return ForceRolls(tuple(fractions), forced.repeats)

    @property
    def tasks(self) -> list[AwaitedTask]:
        """Those that are running."""
        return running_tasks(self.playable.tables, self.character.machine)

    def apply(self, input: Input) -> Step:
        return self._traced(input, lambda: self._perform(input))

    def dry_run(self, input: Input) -> Step:
        """Returns the step that the input would cause, and leaves the run unchanged."""
        step = self.apply(input)
        self.run_state = step.before
        return step

    @contextmanager
    def at(self, run_state: RunState) -> Iterator[None]:
        """Switches to another run state for the duration of a `with` block."""
        present = self.run_state
        self.run_state = run_state
        try:
            yield
        finally:
            self.run_state = present

    def preview(self, code: Evaluator, fields: dict[str, Any] | None = None) -> Any:
        """Evaluates an expression without side effects. Raises `Fault`."""
        self.trace = Trace(self)
        return self.character.evaluate(code, fields or {})

    def enabled_by(self, event: str | None, fields: dict[str, Any]) -> list[str]:
        """The transitions that an event would take now; for None, the always-transitions. Raises `Fault`."""
        self.trace = Trace(self)
        return [each.id for each in self.character.enabled_by(event, fields)]

    def full_menu(self, language: str) -> list[Choice]:
        """The offered choices and the locked ones. Raises `Fault`."""
        self.trace = Trace(self)
        return self.character.full_menu(language)

    def answer(self, query: str, args: tuple[Value, ...] | None) -> Value:
        tables = self.playable.tables
        name = self.playable.program.queries[query].name
        given = self.answers.get((query, args), self.answers.get((query, None)))
        converted = as_declared(tables, given, tables.queries[name].type)
        answer: Value = marked(
            tables.queries[name].default if converted is None else converted, tables.queries[name].type
        )
        return answer

    def game_called(self, cue: bool) -> None:
        self._calls += 1
        self.trace.cues_given += cue
        for input in self._due.get(self._calls, ()):
            # A game may give an input when it gets a cue, but not when it is asked a query.
            if cue or isinstance(input, Answer):
                self._perform(input)

    def _traced(self, input: Input | None, work: Callable[[], str]) -> Step:
        character, before = self.character, self.run_state
        if isinstance(input, SteppingInput):
            for each in self._pending:
                self._due.setdefault(each.call, []).append(each.input)
            self._pending = ()
            self._calls = 0
        trace = self.trace = Trace(self)
        fault, refused = None, ""
        try:
            refused = work()
        except Fault as raised:
            fault = raised.with_traceback(None)
        except ValueError as error:
            refused = str(error)
        finally:
            self._due = {}
        cues = tuple(character.take_given_cues())
        character.accept_menu()  # What the game does about a cue is among the inputs.
        cancelled = self._follow_tasks(before, cues) if self.playable.tasks else ()
        microsteps, asked = tuple(trace.microsteps), tuple(trace.asked)
        return Step(input, before, self.run_state, microsteps, cues, asked, fault, refused, cancelled)

    def _follow_tasks(self, before: RunState, cues: tuple[Cue, ...]) -> tuple[str, ...]:
        """Notes when new tasks started. Returns the names of those that are over with no answer."""
        now = self.run_state._replace(task_starts={})
        self._task_starts = {each.ticket: self._task_starts.get(each.ticket, now) for each in self.tasks}
        names = {each.ticket: each.name for each in running_tasks(self.playable.tables, before.checkpoint)}
        names |= {x.effect.task.ticket: x.name for x in cues if isinstance(x, TaskCue) and x.effect.task}
        kept = {*self._task_starts, *(task.ticket for _, task, _ in self.trace.answered)}
        return tuple(name for ticket, name in names.items() if ticket not in kept)

    def _begin(self, start: Start) -> str:
        character = self.character
        tables = self.playable.tables
        own = {key for key, row in tables.variables.items() if row.owner or start.snapshot is not None}
        after_entry = [
            each for each in start.settings if isinstance(each, SetVariable) and each.variable in own
        ]
        before_entry = [each for each in start.settings if each not in after_entry]
        if start.snapshot is not None:
            reasons = [
                self._perform(each) for each in before_entry if isinstance(each, Answer | HoldCommands)
            ]
            character.start_from({**start.snapshot, "chart": tables.key}, not start.snapshot.get(FIXED_MENUS))
            reasons += [self._perform(each) for each in before_entry if isinstance(each, ForceRolls)]
        else:
            character.select_variant(start.variant)
            is_known = not start.variant or start.variant in self.playable.program.variants
            reasons = ["" if is_known else "the variant has been deleted"]
            reasons += [self._perform(each) for each in before_entry]
            reasons.append(self._enter(start.states, start.line))
        return next(filter(None, reasons + [self._perform(each) for each in after_entry]), "")

    def _enter(self, states: tuple[str, ...], line: str) -> str:
        character = self.character
        tables = self.playable.tables
        beat = self.playable.starting_beat(line)
        scenes = [self.playable.scene_lines[line].scene] if beat else []
        wanted = compatible_survivors(tables, [[each] for each in (*scenes, *states)])
        if not wanted:
            character.start()
        else:
            # No event led here, so enter actions that read an event's fields get zeros.
            fields = {
                f.name: zero_of(tables, f.type) for each in self.playable.program.events for f in each.fields
            }
            character.start_in(wanted, dict(fields), beat)
        if line and not beat:
            return "the line to start at has been deleted"
        return "the state to start in has been deleted" if set(states) - set(tables.by_id) else ""

    def _perform(self, input: Input) -> str:
        """Passes the input to the engine. Returns the reason if it is refused, and otherwise ""."""
        character = self.character
        tables = self.playable.tables
        if isinstance(input, SteppingInput) and not (character.configuration.states or character.finished):
            return "the chart did not start"
        match input:
            case Send():
                name, fields = resolve_event(self.playable, input)
                if not name:
                    return "this event has been deleted"
                character.send(name, **fields)
            case Tick(count):
                character.tick(count)
            case AdvanceTime(seconds):
                character.advance_time(seconds)
            case Choose(choice):
                if all(each.choice.id != choice for each in character.offers()):
                    return "this choice is not on offer"
                character.choose(choice)
            case NextLine():
                if not character.next_line():
                    return "no scene is waiting to go on"
            case EndTask(failed=failed, value=value):
                task = task_ended_by(input, tables, character.machine)
                if not task or character.has_yet_to_give(task.ticket):
                    return "this task is not running"
                self.trace.answered.append((input, task, self.trace.cues_given))
                character.end_task(task.ticket, failed, value)
            case ShutDown():
                character.shut_down()
            case Refresh(choices_only):
                character.refresh(choices_only)
            case SetVariable(variable, value):
                if variable not in tables.variables:
                    return "this variable has been deleted"
                if tables.variables[variable].slot not in character.variables:
                    return f"{tables.variables[variable].name} exists only while its state is active"
                character.assign(tables.variables[variable], value)
                self.trace.variables_were_set()
            case Answer(query, args, value):
                self.answers = {**self.answers, (query, args): value}
            case ForceRolls(rolls, repeat):
                character.force_rolls(rolls, repeat)
            case HoldCommands(held):
                character.holds_commands = held
            case NestedInput():
                self._pending += (input,)
        return ""


def resolve_event(playable: PlayableChart, send: Send) -> tuple[str, dict[str, Value]]:
    """The event's current name, and its fields by their current names."""
    event = playable.events.get(send.event) or playable.events_by_name.get(send.name)
    if event is None:
        return send.name, {} if send.event else dict(send.fields)
    given = dict(send.fields)
    return event.name, {
        each.name: marked(value, each.type)
        for each in event.fields
        if (value := given.get(each.id, given.get(each.name))) is not None
    }


def fields_of(playable: PlayableChart, step: Step) -> dict[str, Value]:
    return resolve_event(playable, step.input)[1] if isinstance(step.input, Send) else {}


def replay(playable: PlayableChart, playthrough: Playthrough) -> Iterator[Step]:
    """Yields the opening step, and then one step for each input."""
    runner = ChartRunner(playable, playthrough.start)
    yield runner.opening
    yield from map(runner.apply, playthrough.inputs)
