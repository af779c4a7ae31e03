"""Which states a set of transitions leaves and enters: appendix D of the W3C SCXML recommendation."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Sequence

    from model.engine.tables import Data, StateRow, Tables, TransitionRow


class Entry(object):
    """Works out one microstep's entry set, and notes which histories it consulted."""

    def __init__(self, tables: Tables, data: Data) -> None:
        self.tables, self.data = tables, data
        self.states: set[StateRow] = set()
        self.covered: set[StateRow] = set()  # these, or something inside them, will be entered
        self.started: set[StateRow] = set()  # entered at their initial state
        self.defaults: dict[StateRow, TransitionRow] = {}  # a history's default, by its parent
        self.recalled: dict[str, Any] = {}

    def _initial(self, state: StateRow) -> list[StateRow]:
        if state.kind == "parallel":
            return state.children
        return [self.tables.states[each] for each in state.initial]

    def effective(self, targets: Sequence[StateRow]) -> list[StateRow]:
        """The targets, with each history replaced by what it stands for."""
        found = []
        for target in targets:
            if "history" not in target.kind:
                found.append(target)
                continue
            key = "history:" + target.id
            memory = self.recalled[key] = self.data.get(key)
            if memory:
                found.extend(memory)
            elif target.transitions:
                self.defaults[target.parent] = target.transitions[0]
                found.extend(self.effective(target.transitions[0].targets))
            else:
                self.started.add(target.parent)
                found.extend(self.effective(self._initial(target.parent)))
        return found

    def domain(self, transition: TransitionRow) -> StateRow | None:
        """The state whose contents the transition replaces."""
        if not transition.targets:
            return None
        source: StateRow = transition.source
        if transition.local:
            return source
        targets = self.effective(transition.targets)
        for outer in source.ancestors:
            if outer.kind == "nested" and all(outer in target.ancestors for target in targets):
                return outer
        return self.tables.root

    def add(self, targets: Sequence[StateRow], domain: StateRow) -> None:
        """Enters the targets, the states between them and the domain, and all that this implies."""
        targets = self.effective(targets)
        between: list[StateRow] = []
        for target in targets:
            self.covered.add(target)
            self.covered.update(target.ancestors)
            between.extend(target.ancestors[: target.ancestors.index(domain)])
        self.states.update(targets, between)
        for state in set(targets + between + [domain]):
            if state.kind == "parallel":
                for region in state.children:
                    if region not in self.covered:
                        self.states.add(region)
                        self._fill(region)
        for target in targets:
            if target.kind == "nested":
                self._fill(target)

    def _fill(self, state: StateRow) -> None:
        if state.children:
            self.started.add(state)
            self.add(self._initial(state), state)


def exit_set(active: Sequence[StateRow], domain: StateRow | None) -> set[StateRow]:
    return set() if domain is None else {state for state in active if domain in state.ancestors}


def without_conflicts(
    enabled: Sequence[TransitionRow], exits: dict[TransitionRow, set[StateRow]]
) -> list[TransitionRow]:
    """Of two transitions that leave the same state, the inner one wins, or else the earlier one."""
    kept: list[TransitionRow] = []
    claims: dict[StateRow, TransitionRow] = {}
    for transition in enabled:
        rivals = {claims[state] for state in exits[transition] if state in claims}
        if all(rival.source in transition.source.ancestors for rival in rivals):
            for rival in rivals:
                kept.remove(rival)
                for state in exits[rival]:
                    del claims[state]
            kept.append(transition)
            claims.update((state, transition) for state in exits[transition])
    return kept
