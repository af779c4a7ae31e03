"""Slices a skeleton: a region that cannot affect what a proof needs is replaced by an empty state."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from model.compiler.program import CompiledState, CompiledTransition, Program
from model.engine.inspection import FAILED, names_that_hear
from model.explorer.proofs.skeleton import Skeleton
from model.script.nodes import Cancel, Raise, statements_in

_DONE = "done.state."


@dataclass
class _Region:
    states: set[str] = field(default_factory=set)
    """Itself included."""
    raisers: list[tuple[str, set[str]]] = field(default_factory=list)
    """Each state that raises or cancels an event, or whose task may fail, with the names that hear it."""


class Slicer:
    """A region can be left out if it can neither leave itself nor stop another's transition being taken.

    Then the rest sees it only through `active()`, the variables that it sets and the events that it raises.
    The first two become unknown, and a region whose events are heard is kept.
    """

    def __init__(self, skeleton: Skeleton) -> None:
        self._skeleton = skeleton
        self._program = program = skeleton.program
        self._lineages: dict[str, tuple[str, ...]] = {}
        regions = defaultdict[str, _Region](_Region)
        for key, state in program.states.items():
            self._lineages[key] = (key, *self._lineages.get(state.parent or "", ()))
            for region in self._regions_around(key):
                regions[region].states.add(key)
        for key, event in self._raised():
            for region in self._regions_around(key):
                regions[region].raisers.append((key, set(names_that_hear(event))))
        self._listeners = defaultdict[str, set[str]](set)
        for each in program.transitions.values():
            for name in each.events:
                self._listeners[name].add(each.source)
        self._domains = {key: self._domain(each) for key, each in program.transitions.items() if each.targets}
        self._regions = {key: each for key, each in regions.items() if self._is_separable(key, each)}

    def _regions_around(self, key: str) -> Iterator[str]:
        states = self._program.states
        for each in self._lineages[key]:
            parent = states[each].parent
            if parent and states[parent].kind == "parallel" and "history" not in states[each].kind:
                yield each

    def _raised(self) -> Iterator[tuple[str, str]]:
        for script in self._skeleton.scripts:
            statements = statements_in(script.block)
            yield from ((script.state, x.event) for x in statements if isinstance(x, Raise | Cancel))
        for key, state in self._program.states.items():
            if state.kind in ("final", "scene"):
                yield from ((key, _DONE + each) for each in self._lineages[key])
            if any(each.task for each in state.beats):
                yield key, FAILED

    def _domain(self, transition: CompiledTransition) -> str:
        """A state that holds all that the transition leaves and enters, or "" for the whole chart."""
        if transition.local:
            return transition.source
        for outer in self._lineages[transition.source][1:]:
            holds_all = all(outer in self._lineages[each][1:] for each in transition.targets)
            if holds_all and self._program.states[outer].kind == "nested":
                return outer
        return ""

    def _is_separable(self, key: str, region: _Region) -> bool:
        program, around = self._program, {"", *self._lineages[key][1:]}
        own = [each for each in program.transitions.values() if each.source in region.states]
        if any(self._domains.get(each.id, key) not in region.states for each in own):
            return False
        during = (program.states[each].blocks.get("during", ()) for each in region.states)
        if any(isinstance(each, Raise) for block in during for each in statements_in(block)):
            return False
        if any(name in self._listeners for outer in around for name in names_that_hear(_DONE + outer)):
            return False
        heard = {name for each in own for name in each.events}
        families = {family for name in heard for family in names_that_hear(name)}
        always = [each for each in own if each.kind == "always"]
        for rival in program.transitions.values():
            if rival.source not in around and self._domains.get(rival.id, key) not in around:
                continue
            if rival.kind == "done" and rival.source in around:
                return False
            if any(name in families or not heard.isdisjoint(names_that_hear(name)) for name in rival.events):
                return False
            may_only_wait = rival.source in around and all(each.targets for each in (rival, *always))
            if rival.kind == "always" and always and not may_only_wait:
                return False
        return True

    def left_out(self, needed: Iterable[str]) -> frozenset[str]:
        """The outermost regions that can go, given the states that must stay."""
        kept = set(needed)
        while True:
            free = {key for key, each in self._regions.items() if kept.isdisjoint(each.states)}
            gone = self.states_in(free)
            heard = {name for name, sources in self._listeners.items() if not sources <= gone}
            raisers = {x for key in free for x, names in self._regions[key].raisers if names & heard}
            if not raisers:
                return frozenset(key for key in free if free.isdisjoint(self._lineages[key][1:]))
            kept |= raisers

    def states_in(self, regions: Iterable[str]) -> set[str]:
        return {state for key in regions for state in self._regions[key].states}

    def stand_in(self, state: str, regions: frozenset[str]) -> str:
        """The region that is left out around a state, or else the state itself."""
        return next((each for each in self._lineages[state] if each in regions), state)

    def always_leaves(self, transition: str, state: str) -> bool:
        """Whether it has no guard, and exits this state if that is active."""
        row = self._program.transitions[transition]
        if (
            row.guard
            or not row.targets
            or any("history" in self._program.states[x].kind for x in row.targets)
        ):
            return False
        return self._domains[transition] in ("", *self._lineages[state][1:])

    def sliced(self, regions: frozenset[str]) -> Program:
        program, gone = self._program, self.states_in(regions)
        # A region's own always-transition makes those of the states around it wait.
        restless = {x.source for x in program.transitions.values() if x.kind == "always" and x.source in gone}
        delayed = {outer for key in restless for outer in self._lineages[key]}

        def redirected(targets: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(dict.fromkeys(self.stand_in(each, regions) for each in targets))

        def state(each: CompiledState) -> CompiledState:
            if each.id in regions:
                return replace(each, kind="simple", initial=(), blocks={}, beats=())
            return replace(each, initial=redirected(each.initial))

        def transition(each: CompiledTransition) -> CompiledTransition:
            if each.kind == "always" and each.source in delayed:
                each = replace(each, guard=self._skeleton.optional_guards[each.id])
            return replace(each, targets=redirected(each.targets))

        states = {key: state(x) for key, x in program.states.items() if key not in gone or key in regions}
        transitions = {key: transition(x) for key, x in program.transitions.items() if x.source not in gone}
        phrases = {
            key: each
            for key, each in program.phrases.items()
            if each.owner not in gone and (each.owner in states or each.owner in transitions)
        }
        initial = redirected(program.initial)
        return replace(program, initial=initial, states=states, transitions=transitions, phrases=phrases)
