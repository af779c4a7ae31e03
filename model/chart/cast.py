"""The other characters of a project, as far as a chart's scripts may read them: their states and outputs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from model.chart.ids import derived_id
from model.chart.tree import Tree

if TYPE_CHECKING:
    from model.chart.elements import Chart, State, ValueType


class Reading(NamedTuple):
    """One state or output of another character. A linked chart holds it in a variable of this id and name."""

    id: str
    name: str
    """`mira/Partner` or `mira.mood`."""
    type: ValueType
    character: str
    state: str = ""
    """An id."""
    output: str = ""
    """A name, which is how a running character knows it."""


class OutputOutline(NamedTuple):
    name: str
    type: ValueType | None
    """None if it cannot be read."""


@dataclass(frozen=True)
class CharacterOutline:
    key: str
    states: Mapping[str, State]
    """With its links filled in. They have only their names and parents."""
    outputs: Mapping[str, OutputOutline]
    """By id."""

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.states, {})

    def state_reading(self, state: str) -> Reading:
        name = f"{self.key}/{self.tree.short_path(state)}"
        return Reading(self.reading_id(state), name, "bool", self.key, state=state)

    def output_reading(self, output: str) -> Reading | None:
        name, kind = self.outputs[output]
        if kind is None:
            return None
        return Reading(self.reading_id(output), f"{self.key}.{name}", kind, self.key, output=name)

    def reading_id(self, element: str) -> str:
        return derived_id("readings", self.key, element)

    @cached_property
    def elements(self) -> dict[str, str]:
        """The id of each state and output, by the id of its reading."""
        return {self.reading_id(each): each for each in (*self.states, *self.outputs)}


class Cast(ABC):
    @abstractmethod
    def character_keys(self) -> Iterable[str]: ...

    @abstractmethod
    def outline(self, key: str) -> CharacterOutline | None: ...

    @property
    def readings(self) -> Mapping[str, Reading]:
        """By id, those that the chart has a variable for. It has none until it is linked."""
        return {}

    def offers(self, reading: Reading) -> bool:
        return True


@dataclass(frozen=True)
class UsedCast(Cast):
    """What the linker leaves of a cast: only what the chart reads."""

    keys: tuple[str, ...]
    outlines: Mapping[str, CharacterOutline]
    used: Mapping[str, Reading]

    @property
    def readings(self) -> Mapping[str, Reading]:
        return self.used

    def character_keys(self) -> Iterable[str]:
        return self.keys

    def outline(self, key: str) -> CharacterOutline | None:
        return self.outlines.get(key)

    def offers(self, reading: Reading) -> bool:
        return reading.id in self.used


def readings_of(chart: Chart) -> Mapping[str, Reading]:
    return chart.cast.readings if chart.cast else {}
