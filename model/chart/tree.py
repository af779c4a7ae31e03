"""Questions about a chart's nesting and transitions, answered from an index that is built on demand."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from threading import local
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from model.chart import State, Transition


def split_path(path: str) -> list[str]:
    r"""The names in `Parent/Child`, where `\/` is a slash and `\\` a backslash."""
    names = [""]
    for piece in re.findall(r"\\[\\/]|.", path, re.DOTALL):
        if piece == "/":
            names.append("")
        else:
            names[-1] += piece[-1]
    return names


def join_path(names: Iterable[str]) -> str:
    return "/".join(re.sub(r"\\(?=[\\/]|\Z)", r"\\\\", name).replace("/", r"\/") for name in names)


_Index = Mapping[str | None, Sequence[str]]


def _group(pairs: Iterable[tuple[str | None, str]]) -> _Index:
    groups: dict[str | None, list[str]] = defaultdict(list)
    for group, member in pairs:
        groups[group].append(member)
    return groups


class _StateIndex:
    def __init__(self, states: Mapping[str, State]) -> None:
        self._states = states

    @cached_property
    def by_parent(self) -> _Index:
        return _group((state.parent, key) for key, state in self._states.items())

    @cached_property
    def by_name(self) -> _Index:
        return _group((state.name, key) for key, state in self._states.items())


class _TransitionIndex:
    def __init__(self, transitions: Mapping[str, Transition]) -> None:
        self._transitions = transitions

    @cached_property
    def by_source(self) -> _Index:
        return _group((transition.source, key) for key, transition in self._transitions.items())

    @cached_property
    def by_target(self) -> _Index:
        return _group((target, key) for key, each in self._transitions.items() for target in each.targets)


class Tree:
    """Takes and gives ids. None stands for the chart itself, the parent of the top-level states."""

    def __init__(
        self, states: Mapping[str, State], transitions: Mapping[str, Transition], previous: Tree | None = None
    ) -> None:
        """Shares the indexes of `previous` for each table that is the same object."""
        self.states, self.transitions = states, transitions
        self._state_index = _StateIndex(states)
        self._transition_index = _TransitionIndex(transitions)
        if previous and previous.states is states:
            self._state_index = previous._state_index
        if previous and previous.transitions is transitions:
            self._transition_index = previous._transition_index
        self._by_path_suffix: dict[str, dict[tuple[str | None, ...], list[str]]] = {}
        """For each name looked up: its states, by the names just above them. None stands for the top."""

    def children(self, state: str | None) -> Sequence[str]:
        return self._state_index.by_parent.get(state, ())

    def outgoing(self, state: str) -> Sequence[str]:
        """The transitions that leave a state, in order of priority."""
        return self._transition_index.by_source.get(state, ())

    def incoming(self, state: str) -> Sequence[str]:
        return self._transition_index.by_target.get(state, ())

    def ancestors(self, state: str) -> list[str]:
        """Nearest first, without the state itself."""
        found = []
        parent = self.states[state].parent
        while parent is not None:
            found.append(parent)
            parent = self.states[parent].parent
        return found

    def descendants(self, state: str | None) -> Iterator[str]:
        """In document order, without the state itself."""
        pending = list(reversed(self.children(state)))
        while pending:
            current = pending.pop()
            yield current
            pending.extend(reversed(self.children(current)))

    def is_inside(self, state: str, outer: str | None) -> bool:
        return outer is None or outer in self.ancestors(state)

    def common_parent(self, states: Iterable[str]) -> str | None:
        """The innermost state that has all of these strictly inside it."""
        first, *others = [self.ancestors(state) for state in states]
        return next((outer for outer in first if all(outer in chain for chain in others)), None)

    def names(self, state: str) -> list[str]:
        """The names from the top-level state down to this one."""
        return [self.states[each].name for each in (*reversed(self.ancestors(state)), state)]

    def path(self, state: str) -> str:
        return join_path(self.names(state))

    def short_path(self, state: str) -> str:
        """The shortest path that means only this state."""
        names = self.names(state)
        for start in range(len(names) - 1, 0, -1):
            if self.lookup(path := join_path(names[start:])) == [state]:
                return path
        return join_path(names)

    def lookup(self, path: str) -> list[str]:
        """The states whose path ends this way. A whole path from the top wins over longer ones."""
        *outer, name = split_path(path)
        if name not in self._by_path_suffix:
            suffixes: dict[tuple[str | None, ...], list[str]] = {}
            for state in self._state_index.by_name.get(name, ()):
                above = (None, *self.names(state)[:-1])
                for start in range(len(above) + 1):
                    suffixes.setdefault(above[start:], []).append(state)
            self._by_path_suffix[name] = suffixes
        return list(
            self._by_path_suffix[name].get((None, *outer)) or self._by_path_suffix[name].get(tuple(outer), [])
        )


_recent: deque[Tree] = deque(maxlen=6)
_thread = local()
"""Each thread's last tree. The window and a check of an older version would otherwise evict each other's."""


def tree_of(states: Mapping[str, State], transitions: Mapping[str, Transition]) -> Tree:
    """Charts that share both tables, as they do after a drag, share one index."""
    last: Tree | None = getattr(_thread, "last", None)
    if last and last.states is states and last.transitions is transitions:
        return last
    recent = tuple(_recent)
    tree = next((each for each in recent if each.states is states and each.transitions is transitions), None)
    if tree is None:
        tree = Tree(states, transitions, last)
        _recent.appendleft(tree)
    _thread.last = tree
    return tree
