"""Plays several characters in the engine's own world, with one game and one transcript."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import Any, Literal, NamedTuple

from model.chart import Command as CommandDeclaration
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.readings import for_a_world
from model.engine.errors import Fault
from model.engine.facade.cues import Cue, Line, TaskCue
from model.engine.inspection import SECOND
from model.engine.world_inspection import InspectedWorld
from model.simulation.actor import Actor, Part
from model.simulation.enabled_transitions import finishing_input
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import AdvanceTime, Choose, EndTask, NextLine, Send, SetVariable, Tick
from model.simulation.stage_game import StageGame
from model.simulation.stage_inputs import ActorInput, SetGameValue, SetOwnAnswer, SetTaskTime, StageInput
from model.simulation.tasks import AwaitedTask
from model.simulation.wording import cue_text, event_text, value_text

MOST_ENTRIES = 10_000
"""The transcript drops its oldest entries beyond this."""
_SHORTEST_TASK = SECOND // 100
EntryKind = Literal["input", "line", "command", "broadcast", "problem"]


class TranscriptEntry(NamedTuple):
    clock: int
    time: int
    """In microseconds."""
    actor: str
    kind: EntryKind
    text: str
    speaker: str = ""


class Stage:
    def __init__(self, cast: Mapping[str, PlayableChart], variants: Mapping[str, str] | None = None) -> None:
        """Both are by the actor's name, which is how the other charts know it. A variant is an id."""
        self.world = InspectedWorld(self._note_broadcast)
        self.game = StageGame(self._refresh_users_of)
        self.transcript: list[TranscriptEntry] = []
        self.problem_count = 0
        self.actors: dict[str, Actor] = {}
        self.task_times: dict[str, float] = {}
        self.playables = list(dict.fromkeys(cast.values()))
        self.uses_seconds = any(each.program.uses_seconds for each in self.playables)
        self._seconds_given = 0.0
        parts = {x: Part(x, LoadedProgram(for_a_world(x.program)).tables) for x in self.playables}
        for name, playable in cast.items():
            self.game.declare(name, playable)
        for seed, (name, playable) in enumerate(cast.items()):
            warn = partial(self._add_entry, name, "problem")
            actor = Actor(parts[playable], self.game, partial(self._take_cue, name), warn, seed)
            self.actors[name] = actor
            with self._reporting(name):
                actor.character.select_variant((variants or {}).get(name, ""))
                actor.character.start()
                self.world.add(actor.character, name)
        self._settle()

    @property
    def tasks(self) -> dict[str, CommandDeclaration]:
        """Those that any of the cast can await, by name."""
        return {x.name: x for each in self.playables for x in each.program.commands.values() if x.task}

    def apply(self, input: StageInput) -> None:
        """An input that an edit has made impossible does nothing."""
        match input:
            case Tick(count) if self.uses_seconds:
                with self._reporting():
                    self.world.tick(count)
            case Tick(count):
                self._pass_time(count, self.world.tick)
            case AdvanceTime(seconds) if self.uses_seconds:
                before, self._seconds_given = self._seconds_given, self._seconds_given + seconds
                length = round(self._seconds_given * SECOND) - round(before * SECOND)
                self._pass_time(length, lambda part: self.world.advance_time(part / SECOND))
            case SetGameValue(name, value) if name in self.game.declared:
                self._add_entry("", "input", f"{name} = {value_text(value)}")
                for each in self.actors.values():
                    each.answers.pop(name, None)
                self.game.set(name, value)
                self._refresh_users_of(name)
                self._settle()
            case SetOwnAnswer(name, query, value) if name in self.actors:
                self._add_entry(name, "input", f"{query} = {value_text(value)}")
                self.actors[name].answers[query] = value
                self.world.ask_to_refresh(name)
                self._settle()
            case SetTaskTime(task, length):
                self.task_times[task] = length
            case ActorInput("", Send() as send):
                self._send_to_all(send)
            case ActorInput(name, given):
                for actor in [x for x in self.world.names if name in ("", x)]:
                    self._give(actor, given)

    def _send_to_all(self, send: Send) -> None:
        self._add_entry("", "input", event_text(send.name, dict(send.fields)))
        entry, before = self.transcript[-1], [each.transitions for each in self.actors.values()]
        with self._reporting():
            self.world.send(send.name, **dict(send.fields))
        if all(each.transitions is was for each, was in zip(self.actors.values(), before, strict=True)):
            self._mark_ignored(entry)

    def _give(self, name: str, input: Send | Choose | NextLine | EndTask | SetVariable) -> None:
        entry = None
        if text := _describe(self.actors[name], input):
            self._add_entry(name, "input", text)
            entry = self.transcript[-1]
        with self._reporting(name):
            if not self.actors[name].perform(input) and entry:
                self._mark_ignored(entry)

    def _mark_ignored(self, entry: TranscriptEntry) -> None:
        if self.transcript[-1] is entry:
            self.transcript[-1] = entry._replace(text=f"{entry.text} was ignored")

    @property
    def _now(self) -> int:
        """By the clock that times tasks."""
        return self.world.time if self.uses_seconds else self.world.ticks

    def _length_of(self, task: str) -> int:
        length = self.task_times[task]
        return max(_SHORTEST_TASK, round(length * SECOND)) if self.uses_seconds else ceil(length)

    def _timed_tasks(self) -> Iterator[tuple[int, str, AwaitedTask]]:
        """Each task that finishes by itself, after how long it has left and whose it is."""
        for name, actor in self.actors.items():
            running = actor.tasks if actor.task_starts else []
            actor.task_starts = {each.ticket: actor.task_starts.get(each.ticket, 0) for each in running}
            for task in (each for each in running if self.task_times.get(each.name)):
                yield actor.task_starts[task.ticket] + self._length_of(task.name) - self._now, name, task

    def _pass_time(self, left: int, advance: Callable[[int], None]) -> None:
        """No part is longer than the shortest task, so one that starts inside a part cannot end in it."""
        lengths = [self._length_of(name) for name, length in self.task_times.items() if length]
        while left > 0:
            waits = [wait for wait, _, _ in self._timed_tasks()] if lengths else []
            part = max(0, min([left, *lengths, *waits]))
            with self._reporting():
                advance(part)
            left -= part
            if part in lengths or any(wait <= part for wait in waits):
                self._finish_due_tasks()

    def _finish_due_tasks(self) -> None:
        for name, ticket in [(name, task.ticket) for wait, name, task in self._timed_tasks() if wait <= 0]:
            actor = self.actors[name]
            # If the answer faults and is undone, the task gets its whole time again.
            actor.task_starts[ticket] = self._now
            for task in [each for each in actor.tasks if each.ticket == ticket]:
                with self._reporting(name):
                    actor.perform(finishing_input(actor.playable, task, {}))

    def _settle(self) -> None:
        with self._reporting():
            self.world.tick(0)

    def _refresh_users_of(self, value: str) -> None:
        for name, actor in self.actors.items():
            if value in actor.needs:
                self.world.ask_to_refresh(name)

    def _note_broadcast(self, sender: str, event: str, fields: dict[str, Any]) -> None:
        """As the world's audience, it lets everyone hear."""
        self._add_entry(sender, "broadcast", event_text(event, fields))

    def _take_cue(self, name: str, cue: Cue) -> None:
        if isinstance(cue, TaskCue) and cue.effect.task:
            self.actors[name].task_starts[cue.effect.task.ticket] = self._now
        if isinstance(cue, Line):
            self._add_entry(name, "line", cue.text, cue.speaker or "")
        else:
            self._add_entry(name, "command", cue_text(cue))

    @contextmanager
    def _reporting(self, name: str = "") -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            who = fault.chart if name in self.world or not name else name
            self._add_entry(who, "problem", f"{fault.expression}: {fault.reason}")
        except ValueError as error:
            self._add_entry(name, "problem", str(error))

    def _add_entry(self, actor: str, kind: EntryKind, text: str, speaker: str = "") -> None:
        self.problem_count += kind == "problem"
        self.transcript.append(TranscriptEntry(self.world.ticks, self.world.time, actor, kind, text, speaker))
        del self.transcript[:-MOST_ENTRIES]


def _describe(actor: Actor, input: Send | Choose | NextLine | EndTask | SetVariable) -> str:
    program = actor.playable.program
    match input:
        case Send():
            return event_text(input.name, dict(input.fields))
        case Choose(choice):
            return next((f"“{each.text}”" for each in actor.menu if each.id == choice), "a choice")
        case EndTask(command, failed=failed) if command in program.commands:
            return f"{program.commands[command].name} {'failed' if failed else 'is done'}"
        case SetVariable(key, value) if key in program.variables:
            return f"{program.variables[key].name} = {value_text(value)}"
    return ""
