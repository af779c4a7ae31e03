"""Simulates several characters with one clock, one set of game variables and one transcript."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from model.chart import Query, Value, Variable
from model.compiler.declarations import given_default
from model.engine.facade.cues import Broadcast, Command, Line
from model.errors import InputError
from model.simulation.conversation import can_read_on
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import (
    Answer,
    Choose,
    Input,
    NextLine,
    Refresh,
    Send,
    SetVariable,
    Start,
    Tick,
)
from model.simulation.runner import ChartRunner
from model.simulation.steps import Step
from model.simulation.wording import cue_text, event_text, value_text

MAX_BROADCASTS = 1000
"""The limit for one input. Beyond it the characters are assumed to answer each other endlessly."""


class ActorInput(NamedTuple):
    """An event, a choice or the next line for the named character, or for all if the name is empty."""

    actor: str
    input: Send | Choose | NextLine


class SetGameValue(NamedTuple):
    """Sets a game variable or a query's answer for the whole cast."""

    name: str
    value: Value


StageInput = ActorInput | Tick | SetGameValue
EntryKind = Literal["input", "line", "command", "broadcast", "problem"]


class TranscriptEntry(NamedTuple):
    clock: int
    actor: str
    kind: EntryKind
    text: str
    speaker: str = ""


@dataclass
class Actor:
    name: str
    runner: ChartRunner
    seen: dict[str, Value] = field(default_factory=dict)
    """The game's values when this character last ran."""
    transitions: list[str] = field(default_factory=list)
    """The transitions that it took last."""


class Stage:
    """Runs characters in cast order. Broadcasts are queued until the input that caused them has ended."""

    def __init__(self, cast: dict[str, PlayableChart], seed: int = 0) -> None:
        self.clock = 0
        self.transcript: list[TranscriptEntry] = []
        self.actors: dict[str, Actor] = {}
        self.declared: dict[str, Variable | Query] = {}
        """The game variables and queries of the whole cast, by name."""
        self.game: dict[str, Value] = {}
        self._broadcasts: deque[tuple[Actor, Broadcast]] = deque()
        for name, playable in cast.items():
            self._declare(name, playable)
        before = dict(self.game)
        for number, (name, playable) in enumerate(cast.items()):
            runner = ChartRunner(playable, Start(seed + number, tuple(self._settings(playable))))
            self.actors[name] = Actor(name, runner)
            self._record_step(self.actors[name], runner.opening)
        self._settle(before)

    def apply(self, input: StageInput) -> None:
        before = dict(self.game)
        match input:
            case Tick(count):
                for _ in range(count):
                    self.clock = self.clock + 1
                    before = dict(self.game)
                    for actor in self.actors.values():
                        self._run(actor, Tick())
                    self._settle(before)
                return
            case SetGameValue(name, value) if name in self.declared:
                self.game[name] = value
                self._add_entry("", "input", f"{name} = {value_text(value)}")
            case ActorInput(name, actor_input):
                self._send_to_actors(name, actor_input)
        self._settle(before)

    def _send_to_actors(self, name: str, input: Send | Choose | NextLine) -> None:
        if recipients := [each for each in self.actors.values() if name in ("", each.name)]:
            if isinstance(input, NextLine):
                for each in recipients:
                    if can_read_on(each.runner):
                        self._run(each, input)
                return
            self._add_entry(name, "input", _describe(recipients[0], input))
            steps = [self._run(each, input) for each in recipients]
            if all(each.quiet for each in steps):
                self.transcript[-1] = self.transcript[-1]._replace(
                    text=f"{self.transcript[-1].text} was ignored"
                )

    def _declare(self, name: str, playable: PlayableChart) -> None:
        chart = playable.chart
        shared: list[Variable | Query] = [each for each in chart.variables.values() if each.game]
        for each in shared + list(chart.queries.values()):
            first = self.declared.setdefault(each.name, each)
            self.game.setdefault(each.name, given_default(each))
            if (type(first), first.type) != (type(each), each.type):
                raise InputError(f"{name} declares {each.name} with another type than the rest of the cast.")

    def _settings(self, playable: PlayableChart) -> Iterable[SetVariable | Answer]:
        chart = playable.chart
        yield from (SetVariable(v.id, self.game[v.name]) for v in chart.variables.values() if v.game)
        yield from (Answer(each.id, None, self.game[each.name]) for each in chart.queries.values())

    def _run(self, actor: Actor, input: Input) -> Step:
        if actor.seen != self.game:
            for setting in self._settings(actor.runner.playable):
                actor.runner.apply(setting)
        step = actor.runner.apply(input)
        self._record_step(actor, step)
        return step

    def _record_step(self, actor: Actor, step: Step) -> None:
        for microstep in step.microsteps:
            for change in microstep.changes:
                variable = actor.runner.playable.chart.variables.get(change.variable)
                if variable and variable.game:
                    self.game[variable.name] = change.after
        actor.seen = dict(self.game)
        actor.transitions = step.transitions or actor.transitions
        for cue in step.cues:
            if isinstance(cue, Line):
                self._add_entry(actor.name, "line", cue.text, cue.speaker or "")
            elif isinstance(cue, Broadcast):
                self._add_entry(actor.name, "broadcast", event_text(cue.event, cue.fields))
                self._broadcasts.append((actor, cue))
            elif isinstance(cue, Command):
                self._add_entry(actor.name, "command", cue_text(cue))
        if step.problem:
            self._add_entry(actor.name, "problem", step.problem)

    def _settle(self, before: dict[str, Value]) -> None:
        """Delivers broadcasts. If the game's values changed, refreshes every character's choices."""
        self._deliver_broadcasts()
        if self.game != before:
            for actor in self.actors.values():
                self._run(actor, Refresh())
            self._deliver_broadcasts()

    def _deliver_broadcasts(self) -> None:
        for _ in range(MAX_BROADCASTS):
            if not self._broadcasts:
                return
            sender, cue = self._broadcasts.popleft()
            for actor in self.actors.values():
                if actor is not sender:
                    self._run(actor, Send("", tuple(cue.fields.items()), cue.event))
        if self._broadcasts:
            sender, cue = self._broadcasts[0]
            self._add_entry(
                sender.name, "problem", f"the broadcasts never end; {cue.event} was not passed on"
            )
        self._broadcasts.clear()

    def _add_entry(self, actor: str, kind: EntryKind, text: str, speaker: str = "") -> None:
        self.transcript.append(TranscriptEntry(self.clock, actor, kind, text, speaker))


def _describe(actor: Actor, input: Send | Choose) -> str:
    if isinstance(input, Send):
        return event_text(input.name, dict(input.fields))
    return next(
        (f"“{each.text}”" for each in actor.runner.character.choices if each.id == input.choice), "a choice"
    )
