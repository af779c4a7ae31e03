"""One character on the stage."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from model.chart import Value, Variable
from model.engine.errors import Fault
from model.engine.facade.cues import Choice, Cue
from model.engine.inspection import Dispatch, Machine, Plan, Tables, Tracer
from model.engine.world_inspection import HostedCharacter
from model.script.option_values import marked
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Choose, EndTask, NextLine, Send, SetVariable
from model.simulation.runner import resolve_event
from model.simulation.stage_game import StageGame, host_for
from model.simulation.tasks import AwaitedTask, running_tasks, task_ended_by


class Part(NamedTuple):
    """A chart as the stage plays it. Its actors share it."""

    playable: PlayableChart
    tables: Tables
    """Those of its export, in which a world sets the readings."""


class Actor:
    def __init__(
        self, part: Part, game: StageGame, take: Callable[[Cue], None], warn: Callable[[str], None], seed: int
    ) -> None:
        self.playable, self._tables = part
        self.answers: dict[str, Value] = {}
        """By the query's name, those that differ from the rest of the cast's."""
        self.transitions: list[str] = []
        """Those that it took last."""
        self.task_starts: dict[int, int] = {}
        """By ticket, the stage's time when each task began."""
        self._taken: list[str] = []
        tracer = Tracer(lambda _: None, self._after_microstep, self._after_step, lambda _: None)
        host = host_for(self.playable, game, self.answers)
        self.character = HostedCharacter(self._tables, host, take, warn, tracer, seed)
        program = self.playable.program
        self.needs = {each.name for each in (*program.game_variables, *program.queries.values())}

    def _after_microstep(self, _machine: Machine, _dispatch: Dispatch, plan: Plan) -> None:
        self._taken += (each.id for each in (*plan.transitions, *plan.defaults))

    def _after_step(self, machine: Machine) -> None:
        if self._taken and not machine.failure:
            self.transitions = self._taken
        self._taken = []

    @property
    def active(self) -> list[str]:
        return [each.id for each in self.character.configuration.states]

    @property
    def leaves(self) -> list[str]:
        return [each.id for each in self.character.configuration.leaves]

    @property
    def tasks(self) -> list[AwaitedTask]:
        return running_tasks(self._tables, self.character.machine)

    @property
    def menu(self) -> list[Choice]:
        """With the locked choices, unless the words of one fault."""
        with suppress(Fault):
            return self.character.full_menu("")
        return [Choice(self._tables, x.choice.id, x.values, "") for x in self.character.machine.offers]

    def values(self) -> list[tuple[Variable, Value]]:
        """Its own variables that exist now, its settings, and what it reads of others."""
        held, declared = self.character.variables, self.playable.program.variables
        rows = (each for each in self._tables.variables.values() if each.slot in held)
        return [(declared[each.id], marked(held[each.slot], each.type)) for each in rows]

    def perform(self, input: Send | Choose | NextLine | EndTask | SetVariable) -> bool:
        """False if it is ignored, or an edit has made it impossible. Raises `Fault`."""
        character = self.character
        match input:
            case Send():
                name, fields = resolve_event(self.playable, input)
                return character.send(name, **fields)
            case Choose(choice):
                return any(each.choice.id == choice for each in character.offers()) and character.choose(
                    choice
                )
            case NextLine():
                return character.next_line()
            case EndTask(failed=failed, value=value):
                task = task_ended_by(input, self._tables, character.machine)
                return task is not None and character.end_task(task.ticket, failed, value)
            case SetVariable(key, value):
                row = self._tables.variables.get(key)
                if exists := row is not None and row.slot in character.variables:
                    character.assign(self._tables.variables[key], value)
                    character.refresh()
                return exists
