"""Several characters on one clock, with one set of game variables and one transcript."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from model.chart import Query, Value, Variable
from model.compiler.declarations import given_default
from model.engine.facade.cues import Broadcast, Command, Line
from model.errors import InputError
from model.simulation.playable import Playable
from model.simulation.player import Player
from model.simulation.playthrough import Answer, Choose, Input, Refresh, Send, SetVariable, Start, Tick
from model.simulation.steps import Step
from model.simulation.wording import call_text, event_text, value_text

MOST_BROADCASTS = 1000
"""In answer to one input. Past this the characters are taken to be answering each other for ever."""


class Tell(NamedTuple):
    """An event by its name, or a choice, for one character or with no name for all."""

    actor: str
    input: Send | Choose


class SetGame(NamedTuple):
    """A game variable's value, or a query's answer."""

    name: str
    value: Value


StageInput = Tell | Tick | SetGame
EntryKind = Literal["input", "line", "command", "broadcast", "problem"]


class Entry(NamedTuple):
    clock: int
    actor: str
    kind: EntryKind
    text: str
    speaker: str = ""


@dataclass
class Actor:
    name: str
    player: Player
    seen: dict[str, Value] = field(default_factory=dict)
    """The game's values as it last had them."""
    arrows: list[str] = field(default_factory=list)
    """The arrows that it took last."""


class Stage:
    """Characters act in the order of the cast. Broadcasts wait until the input that caused them is over."""

    def __init__(self, cast: dict[str, Playable], seed: int = 0) -> None:
        self.clock = 0
        self.transcript: list[Entry] = []
        self.actors: dict[str, Actor] = {}
        self.declared: dict[str, Variable | Query] = {}
        """The game variables and queries of the whole cast, by name."""
        self.game: dict[str, Value] = {}
        self._waiting: deque[tuple[Actor, Broadcast]] = deque()
        for name, playable in cast.items():
            self._declare(name, playable)
        before = dict(self.game)
        for number, (name, playable) in enumerate(cast.items()):
            player = Player(playable, Start(seed + number, tuple(self._settings(playable))))
            self.actors[name] = Actor(name, player)
            self._take(self.actors[name], player.opening)
        self._settle(before)

    def give(self, input: StageInput) -> None:
        before = dict(self.game)
        match input:
            case Tick(count):
                for _ in range(count):
                    self.clock, before = self.clock + 1, dict(self.game)
                    for actor in self.actors.values():
                        self._act(actor, Tick())
                    self._settle(before)
                return
            case SetGame(name, value) if name in self.declared:
                self.game[name] = value
                self._note("", "input", f"{name} = {value_text(value)}")
            case Tell(name, told):
                self._tell(name, told)
        self._settle(before)

    def _tell(self, name: str, input: Send | Choose) -> None:
        if hearers := [each for each in self.actors.values() if name in ("", each.name)]:
            self._note(name, "input", _describe(hearers[0], input))
            steps = [self._act(each, input) for each in hearers]
            if all(each.quiet for each in steps):
                self.transcript[-1] = self.transcript[-1]._replace(
                    text=f"{self.transcript[-1].text} was ignored"
                )

    def _declare(self, name: str, playable: Playable) -> None:
        chart = playable.chart
        shared: list[Variable | Query] = [each for each in chart.variables.values() if each.game]
        for each in shared + list(chart.queries.values()):
            first = self.declared.setdefault(each.name, each)
            self.game.setdefault(each.name, given_default(each))
            if (type(first), first.type) != (type(each), each.type):
                raise InputError(f"{name} declares {each.name} with another type than the rest of the cast.")

    def _settings(self, playable: Playable) -> Iterable[SetVariable | Answer]:
        chart = playable.chart
        yield from (SetVariable(v.id, self.game[v.name]) for v in chart.variables.values() if v.game)
        yield from (Answer(each.id, None, self.game[each.name]) for each in chart.queries.values())

    def _act(self, actor: Actor, input: Input) -> Step:
        if actor.seen != self.game:
            for setting in self._settings(actor.player.playable):
                actor.player.give(setting)
        self._take(actor, step := actor.player.give(input))
        return step

    def _take(self, actor: Actor, step: Step) -> None:
        for microstep in step.microsteps:
            for change in microstep.changes:
                variable = actor.player.playable.chart.variables.get(change.variable)
                if variable and variable.game:
                    self.game[variable.name] = change.after
        actor.seen, actor.arrows = dict(self.game), step.arrows or actor.arrows
        for cue in step.cues:
            if isinstance(cue, Line):
                self._note(actor.name, "line", cue.text, cue.speaker or "")
            elif isinstance(cue, Broadcast):
                self._note(actor.name, "broadcast", event_text(cue.event, cue.fields))
                self._waiting.append((actor, cue))
            elif isinstance(cue, Command):
                self._note(actor.name, "command", call_text(cue.name, cue.args))
        if step.problem:
            self._note(actor.name, "problem", step.problem)

    def _settle(self, before: dict[str, Value]) -> None:
        """If the game has changed, everyone looks at it again, so that choices are not out of date."""
        self._pass_on()
        if self.game != before:
            for actor in self.actors.values():
                self._act(actor, Refresh())
            self._pass_on()

    def _pass_on(self) -> None:
        for _ in range(MOST_BROADCASTS):
            if not self._waiting:
                return
            sender, cue = self._waiting.popleft()
            for actor in self.actors.values():
                if actor is not sender:
                    self._act(actor, Send("", tuple(cue.fields.items()), cue.event))
        for sender, cue in list(self._waiting)[:1]:
            self._note(sender.name, "problem", f"the broadcasts never end; {cue.event} was not passed on")
        self._waiting.clear()

    def _note(self, actor: str, kind: EntryKind, text: str, speaker: str = "") -> None:
        self.transcript.append(Entry(self.clock, actor, kind, text, speaker))


def _describe(actor: Actor, input: Send | Choose) -> str:
    if isinstance(input, Send):
        return event_text(input.name, dict(input.fields))
    return next(
        (f"“{each.text}”" for each in actor.player.character.choices if each.id == input.choice), "a choice"
    )
