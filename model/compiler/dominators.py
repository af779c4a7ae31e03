"""What a chart's shape proves about a character's past: the dominator tree of its states and transitions."""

from collections.abc import Iterator, Mapping

import networkx as nx

from model.compiler.program import CompiledState, CompiledTransition
from model.engine.core.entry import EntrySet, add_to_entry, domain_of, initial_states
from model.engine.core.tables import StateRow, Tables, TransitionRow, add_root, add_state, add_transition

_START = ""


class FlowGraph:
    """Leads from each state to its transitions, and from each transition to the states that it enters.

    Guards are ignored, so whatever a character has done, some path to it holds only things that it did.
    """

    def __init__(
        self,
        initial: tuple[str, ...],
        states: Mapping[str, CompiledState],
        transitions: Mapping[str, CompiledTransition],
    ) -> None:
        self._states, self._transitions = states, transitions
        self._tables = tables = Tables("", "")
        add_root(tables, list(initial))
        for state in states.values():
            add_state(
                tables, state.parent or "", StateRow(state.id, state.id, state.kind, list(state.initial))
            )
        for each in transitions.values():
            row = TransitionRow(each.id, "", each.kind, is_local=each.local)
            add_transition(tables, each.source, list(each.targets), row)
        self._entry_sets: dict[tuple[tuple[StateRow, ...], StateRow], frozenset[StateRow]] = {}
        self._entered_with: dict[str, set[str]] = {}
        """By state: the children that are entered whenever it first is."""
        self.graph: nx.DiGraph[str] = nx.DiGraph()
        self.graph.add_edges_from(self._edges())

    def _edges(self) -> Iterator[tuple[str, str]]:
        tables, root = self._tables, self._tables.states[0]
        yield from self._entering(_START, initial_states(tables, root), root, root)
        for row in tables.transitions:
            source = tables.states[row.source]
            if row.kind != "default":
                yield source.id, row.id
                if row.targets:
                    yield from self._entering(
                        row.id, row.targets, domain_of(EntrySet(tables, {}), row), source
                    )
        for state in tables.states[1:]:
            # A shallow history enters the child that it remembers at that child's start.
            if state.children and any(each.kind == "history" for each in state.ancestors[0].histories):
                yield from self._entering(state.id, initial_states(tables, state), state, state)

    def _entering(
        self, cause: str, targets: list[StateRow], domain: StateRow, source: StateRow
    ) -> Iterator[tuple[str, str]]:
        key = (tuple(targets), domain)
        if key not in self._entry_sets:
            entry = EntrySet(self._tables, {})
            add_to_entry(entry, targets, domain)
            self._entry_sets[key] = frozenset(self._tables.states[index] for index in entry.states)
        entered = self._entry_sets[key]
        for state in entered.difference((source, *source.ancestors)):
            yield cause, state.id
            if state.children:
                children = {each.id for each in state.children if each in entered}
                self._entered_with[state.id] = self._entered_with.get(state.id, children) & children

    def implications(self) -> dict[str, tuple[str, ...]]:
        """By state: the nearest states and choices without which it cannot have been reached.

        Follow these in turn, with each state's parent and each choice's source, to find the rest.
        """
        dominators = nx.immediate_dominators(self.graph, _START)
        implied = {}
        for key in filter(dominators.__contains__, self._states):
            nearest = dominators[key]
            transition = self._transitions.get(nearest)
            if transition and transition.kind != "choice":
                nearest = transition.source
            implied[key] = tuple(sorted({nearest, *self._entered_with.get(key, ())} - {_START}))
        return implied
