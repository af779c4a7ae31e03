"""The knots, stitches and labels of a story, and how a name finds one of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from model.importers.ink.syntax.nodes import (
    Assignment,
    DottedName,
    Flow,
    Gather,
    InkChoice,
    InkStory,
    walk,
)
from model.importers.story.passages import Origin


@dataclass(eq=False, slots=True)
class Place:
    """Whatever can be diverted to, and has a read count."""

    name: str
    node: Flow | Gather | InkChoice
    parent: Place | None = None
    children: dict[str, Place] = field(default_factory=dict)
    locals: set[str] = field(default_factory=set)
    """A flow's parameters and temporary variables."""

    @property
    def lineage(self) -> list[Place]:
        """Itself and the flows around it, outermost first, less the top of the story."""
        return [*self.parent.lineage, self] if self.parent else []

    @property
    def path(self) -> str:
        return ".".join(each.name for each in self.lineage)

    @property
    def function(self) -> Flow | None:
        return self.node if isinstance(self.node, Flow) and self.node.is_function else None

    def child(self, name: str) -> Place | None:
        """A knot also knows the labels of its stitches."""
        inner = (each.children.get(name) for each in self.children.values()) if self.parent else ()
        return self.children.get(name) or next(filter(None, inner), None)

    def find(self, path: DottedName) -> Place | None:
        """From the inside outwards."""
        found = self.child(path[0]) or (self.parent and self.parent.find(path[:1]))
        for name in path[1:]:
            found = found and found.child(name)
        return found


class Places:
    def __init__(self, story: InkStory) -> None:
        self.by_node: dict[Flow | Gather | InkChoice, Place] = {}
        self.refusals: list[tuple[str, Origin]] = []
        self.top = self._add("", story.top, None)
        for knot in story.knots:
            self._add(knot.name, knot, self.top)

    def _add(self, name: str, node: Flow | Gather | InkChoice, parent: Place | None) -> Place:
        place = self.by_node[node] = Place(name, node, parent)
        if parent and name and parent.children.setdefault(name, place) is not place:
            self.refusals.append((f"Something else here is already called {name}.", node.origin))
        if isinstance(node, Flow):
            place.locals = {each.name for each in node.parameters}
            for each in walk(node.content):
                if isinstance(each, Gather | InkChoice):
                    self._add(each.label, each, place)
                elif isinstance(each, Assignment) and each.is_temporary:
                    place.locals.add(each.name)
            for stitch in node.stitches:
                self._add(stitch.name, stitch, place)
        return place

    def functions(self) -> Iterator[Flow]:
        return (each.function for each in self.top.children.values() if each.function)
