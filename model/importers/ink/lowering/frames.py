"""What the lowering of one story shares, and what a name means at one point of it."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from model import limits
from model.errors import InputError
from model.importers.ink.lowering.lists import ListTable
from model.importers.ink.lowering.places import Place, Places
from model.importers.ink.lowering.variables import Facts, Variables
from model.importers.ink.steps import Block, Label
from model.importers.ink.syntax.nodes import Content, Definition, Flow, is_variable
from model.importers.story.code import Code
from model.importers.story.names import NameTable
from model.importers.story.passages import UnsupportedError


@dataclass
class Shared:
    places: Places
    definitions: dict[str, Definition]
    call_counts: dict[str, int]
    lists: ListTable
    facts: Facts
    lower: Callable[[Content, Frame], Block]
    names: NameTable = field(default_factory=NameTable)
    labels: dict[Hashable, Label] = field(default_factory=dict)
    sections: dict[Hashable, Block] = field(default_factory=dict)
    """The functions that are called and not written out, by what they were given."""
    results: dict[Hashable, Code | None] = field(default_factory=dict)
    notices: dict[str, None] = field(default_factory=dict)
    _work: int = 0

    def __post_init__(self) -> None:
        self.variables = Variables(self.facts, self.names)
        # Beside a set, a bare name is read as an option, so no variable may have an option's name.
        for option in sorted(self.lists.options()):
            self.names.unused(option)

    def label(self, place: Place) -> Label:
        if place not in self.labels:
            label = self.labels[place] = Label(place.node.origin, (place.name, place.path), "label")
            if isinstance(place.node, Flow):
                label.role = "knot" if place.node not in _stitches(place.parent) else "stitch"
                label.note = place.node.note
            elif not place.name:
                self.labels[place] = added_label(place.parent or place, place)
        return self.labels[place]

    def count_work(self) -> None:
        """Functions that call each other twice over would otherwise be written out without end."""
        self._work += 1
        if self._work > limits.CHART_PARTS * 2:
            raise InputError("comes to more than a chart can hold, with its functions written out")


def _stitches(place: Place | None) -> list[Flow]:
    return place.node.stitches if place and isinstance(place.node, Flow) else []


def added_label(flow: Place, near: Place) -> Label:
    return Label(near.node.origin, (f"{flow.name or 'beginning'} continued",))


@dataclass(frozen=True, slots=True)
class Frame:
    shared: Shared
    place: Place
    """The knot, stitch or function whose names are seen."""
    home: Place
    """The knot or stitch that is playing."""
    bindings: dict[str, Code] = field(default_factory=dict)
    """What a function's parameters stand for."""
    signature: tuple[str, ...] = ()
    """The types that a function was given, as it has variables for each such set."""
    callers: tuple[Hashable, ...] = ()
    """The functions and constants that are being written out."""
    is_repeated: bool = False
    """Whether its lines are written more than once, so that a line cannot remember for itself."""
    is_quoted: bool = False
    """Whether its text goes into a choice, a tag or a string."""
    names_constants: bool = True
    """Otherwise they are replaced with their values."""

    def variable(self, name: str) -> Code | None:
        variables = self.shared.variables
        if name in self.bindings:
            return self.bindings[name]
        if name in self.place.locals:
            return variables.declare((self.place, name, self.signature), name, f"{self.place.name}_{name}")
        definition = self.shared.definitions.get(name)
        if definition and is_variable(definition):
            return variables.declare(name, name, is_own=True, note=definition.note)
        return None

    def changeable(self, name: str) -> Code:
        if not (variable := self.variable(name)):
            raise UnsupportedError(f"The story has no variable called {name}.")
        return variable

    def find(self, path: tuple[str, ...]) -> Place:
        if not (place := self.place.find(path)):
            raise UnsupportedError(f"The story has nothing called {'.'.join(path)}.")
        return place
