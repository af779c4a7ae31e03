"""What one input did, as data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.chart import Value
from model.engine.errors import Fault
from model.engine.facade.cues import Cue
from model.engine.inspection import Checkpoint, Configuration, Offer, Variables
from model.simulation.playthrough import Input, Meanwhile

Answers = Mapping[tuple[str, tuple[Value, ...] | None], Value]
"""By a query's id and its arguments."""


class Moment(NamedTuple):
    """All that a run is between two inputs. It shares what did not change with the moment before."""

    checkpoint: Checkpoint
    answers: Answers
    pending: tuple[Meanwhile, ...]

    @property
    def configuration(self) -> Configuration:
        return self.checkpoint.configuration

    @property
    def variables(self) -> Variables:
        """By slot."""
        return self.checkpoint.variables

    def with_variables(self, variables: Variables) -> Moment:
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


class Changed(NamedTuple):
    variable: str
    before: Value
    after: Value


class Asked(NamedTuple):
    query: str
    args: tuple[Value, ...]
    answer: Value


@dataclass(frozen=True, slots=True)
class Microstep:
    cause: str
    """An event's name if one set it off, or `DURING`, or ""."""
    exits: tuple[str, ...]
    arrows: tuple[str, ...]
    entries: tuple[str, ...]
    changes: tuple[Changed, ...]
    cues: tuple[Cue, ...]
    logs: tuple[str, ...]
    after: Moment


DURING = "\0during"


@dataclass(frozen=True, slots=True)
class Step:
    input: Input | None
    """None for the start."""
    before: Moment
    after: Moment
    microsteps: tuple[Microstep, ...] = ()
    """Those of a step that faulted were undone, and are left out."""
    cues: tuple[Cue, ...] = ()
    asked: tuple[Asked, ...] = ()
    fault: Fault | None = None
    refused: str = ""
    """Why the input could not be given at all, such as a choice that is not on offer."""

    @property
    def arrows(self) -> list[str]:
        return [arrow for each in self.microsteps for arrow in each.arrows]

    @property
    def problem(self) -> str:
        return f"{self.fault.expression}: {self.fault.reason}" if self.fault else self.refused

    @property
    def quiet(self) -> bool:
        """Whether nothing happened that a designer could see."""
        return not (self.microsteps or self.problem) and self.before.offers == self.after.offers
