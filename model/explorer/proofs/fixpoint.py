"""Abstract reachability: a worklist search that joins the values at each place until nothing grows."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from model.compiler.codegen.bounds import Bounds
from model.explorer.choice_points import StepAbandonedError
from model.explorer.influence import Source
from model.explorer.proofs.data_flow import DataFlow
from model.explorer.proofs.domain import Abstract, Store, join_stores, widen
from model.explorer.proofs.interpreter import Precision
from model.explorer.proofs.machine import AbstractMachine, Move, Place
from model.script.nodes import Assign

_MAX_OUTCOMES = 2000
_WORK_PER_STEP = 5
_MAX_NODES = 30_000
_PASSES_BEFORE_WIDENING = 2
_PASSES_IN_COUNTDOWN = 20
"""A countdown seldom loops, and widening in one would lose what it counts."""


class Arrival(NamedTuple):
    """The step by which something was first reached."""

    origin: Node | None
    undecided: Sequence[Source]


@dataclass(eq=False, slots=True)
class Node:
    place: Place
    store: Store
    arrival: Arrival
    passes: int = 0
    is_queued: bool = True


class Edge(NamedTuple):
    source: Node
    target: Node | None
    """None if the step was cut short."""
    steps: tuple[tuple[Source, int], ...]
    once: Source | None
    """A mark that it sets, so that it can be taken only once."""
    has_looped: bool


class Fixpoint:
    """Can be advanced a little at a time. What is not in `reached` once it `is_proof` cannot happen."""

    def __init__(
        self, machine: AbstractMachine, flow: DataFlow, precision: Precision, from_cast: Sequence[Assign]
    ) -> None:
        self.machine, self._flow = machine, flow
        self.interpreter = machine.new_interpreter(precision)
        self._from_cast = from_cast
        self._tracked = sorted(precision.tracked & self.interpreter.lasting)
        self._patience = _PASSES_BEFORE_WIDENING * (3 if precision.is_timed else 1)
        self.nodes: dict[Hashable, Node] = {}
        self.reached: dict[str, Arrival] = {}
        self.edges: set[Edge] | None = None
        """Set this to have them recorded."""
        self.allowed: dict[Source, Bounds] = {}
        """How far each counter that has an allowance can get from where it starts."""
        self._queue: deque[Node] = deque()
        self._has_given_up = False

    @property
    def is_over(self) -> bool:
        return self._has_given_up or not self._queue

    @property
    def is_proof(self) -> bool:
        return not (self._has_given_up or self._queue)

    def node_key(self, place: Place, store: Store) -> Hashable:
        return self.machine.key(place), *(self._partition(each, store[each]) for each in self._tracked)

    def _partition(self, source: Source, value: Abstract) -> Hashable:
        """Whole numbers are kept apart between their outermost landmarks, and fractions by their nearest."""
        if not isinstance(value, Bounds):
            return value
        marks = self._flow.landmarks.get(source, (0, 1))
        if isinstance(value.low, float) or isinstance(value.high, float):
            return bisect_left(marks, value.low), bisect_right(marks, value.high)
        return min(max(value.low, marks[0]), marks[-1]), min(max(value.high, marks[0]), marks[-1])

    def add(self, place: Place, store: Store, arrival: Arrival, is_countdown: bool = False) -> Node:
        key = self.node_key(place, store)
        if (node := self.nodes.get(key)) is None:
            node = self.nodes[key] = Node(place, store, arrival)
            self._has_given_up |= len(self.nodes) > _MAX_NODES
        else:
            if store == node.store or (grown := join_stores(node.store, store)) == node.store:
                return node
            is_slow = node.passes >= (_PASSES_IN_COUNTDOWN if is_countdown else self._patience)
            node.store = widen(node.store, grown, self._flow.thresholds) if is_slow else grown
            if node.is_queued:
                return node
            node.is_queued = True
        # A countdown is followed to its end first, so that all its side exits are joined at once.
        self._queue.appendleft(node) if is_countdown else self._queue.append(node)
        return node

    def advance(self) -> int:
        """Works out what follows one node. Returns how many of the search's steps would take as long."""
        node, machine = self._queue.popleft(), self.machine
        node.is_queued = False
        node.passes += 1
        machine.interpreter = self.interpreter
        store, before = node.store, self.interpreter.work
        moves = machine.moves(node.place, store, self._from_cast)
        try:
            for each in moves:
                self._follow(node, store, each)
        except StepAbandonedError:
            self._has_given_up = True
        return len(moves) + (self.interpreter.work - before) // _WORK_PER_STEP

    def _follow(self, node: Node, store: Store, move: Move) -> None:
        machine, interpreter = self.machine, self.interpreter
        for _ in range(_MAX_OUTCOMES):
            place = machine.play(move, store)
            arrival = Arrival(node, interpreter.undecided)
            for key in interpreter.reached:
                self.reached.setdefault(key, arrival)
            target = place and self.add(place, interpreter.store, arrival, move.is_countdown)
            if self.edges is not None:
                once = next(iter(interpreter.marks), None)
                self.edges.add(Edge(node, target, tuple(interpreter.steps), once, machine.has_looped))
            if not interpreter.choice_points.advance():
                return
        raise StepAbandonedError

    def blamed_for(self, key: str) -> list[Source]:
        """What was not known on the way to something, nearest first."""
        return list(dict.fromkeys(_undecided(self.reached[key])))


def _undecided(arrival: Arrival) -> Iterator[Source]:
    while arrival.origin:
        yield from reversed(arrival.undecided)
        arrival = arrival.origin.arrival
