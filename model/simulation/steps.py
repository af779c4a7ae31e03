"""Steps, microsteps and run states: the effects of one input, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.chart import Value
from model.engine.errors import Fault
from model.engine.facade.cues import Cue
from model.engine.inspection import Checkpoint, Configuration, Offer, Variables
from model.simulation.playthrough import Input, NestedInput

Answers = Mapping[tuple[str, tuple[Value, ...] | None], Value]
"""Query answers, keyed by the query's id and arguments."""


class RunState(NamedTuple):
    """The whole state of a run between two inputs. Unchanged parts are shared with earlier states."""

    checkpoint: Checkpoint
    answers: Answers
    pending: tuple[NestedInput, ...]
    holds_commands: bool
    time: int
    """The clock of seconds, in microseconds."""
    ticks_per_second: int
    """0 if the chart has none."""
    task_starts: Mapping[int, RunState]
    """By the ticket of each running task, the end of the step that started it."""

    @property
    def configuration(self) -> Configuration:
        return self.checkpoint.configuration

    @property
    def variables(self) -> Variables:
        """The variables' values, by slot."""
        return self.checkpoint.variables

    def with_variables(self, variables: Variables) -> RunState:
        return self._replace(checkpoint=replace(self.checkpoint, variables=variables))

    @property
    def clock(self) -> int:
        return self.checkpoint.now

    @property
    def offers(self) -> list[Offer]:
        return self.checkpoint.offers

    @property
    def offered(self) -> list[str]:
        """The ids of the choices in the menu."""
        return [each.choice.id for each in self.offers]

    @property
    def states(self) -> list[str]:
        """The ids of the active innermost states."""
        return [state.id for state in self.configuration.leaves]

    @property
    def active(self) -> list[str]:
        return [state.id for state in self.configuration.states]


class VariableChange(NamedTuple):
    variable: str
    before: Value
    after: Value


class QueryCall(NamedTuple):
    query: str
    args: tuple[Value, ...]
    answer: Value


@dataclass(frozen=True, slots=True)
class Microstep:
    cause: str
    """The name of the triggering event, `DURING`, or ""."""
    exits: tuple[str, ...]
    transitions: tuple[str, ...]
    entries: tuple[str, ...]
    changes: tuple[VariableChange, ...]
    cues: tuple[Cue, ...]
    logs: tuple[str, ...]
    after: RunState
    beat: str = ""
    """The id of the scene's beat that was played, which is its line's id if the line has one."""


DURING = "\0during"


@dataclass(frozen=True, slots=True)
class Step:
    input: Input | None
    """The input that caused the step, or None for the opening step."""
    before: RunState
    after: RunState
    microsteps: tuple[Microstep, ...] = ()
    """The completed microsteps. Those that a fault undid are left out."""
    cues: tuple[Cue, ...] = ()
    asked: tuple[QueryCall, ...] = ()
    fault: Fault | None = None
    refused: str = ""
    """Why the input could not be given at all, such as a choice that is not on offer."""
    cancelled: tuple[str, ...] = ()
    """The names of the tasks that it cancelled."""

    @property
    def transitions(self) -> list[str]:
        return [transition for each in self.microsteps for transition in each.transitions]

    @property
    def problem(self) -> str:
        return f"{self.fault.expression}: {self.fault.reason}" if self.fault else self.refused

    @property
    def quiet(self) -> bool:
        """Whether the step had no effect that a designer could see."""
        return not (self.microsteps or self.problem) and self.before.offers == self.after.offers
