"""Questions about a chart's nesting and arrows, answered from an index that is built on demand."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress
from operator import is_not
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


def _grouped(pairs: Iterable[tuple[str | None, str]]) -> dict[str | None, list[str]]:
    groups: dict[str | None, list[str]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups


class Tree:
    """Takes and gives ids. None stands for the chart itself, the parent of the top-level states."""

    def __init__(self, states: Mapping[str, State], transitions: Mapping[str, Transition]) -> None:
        self.states, self.transitions = states, transitions

    @cached_property
    def _children(self) -> dict[str | None, list[str]]:
        return _grouped((state.parent, key) for key, state in self.states.items())

    @cached_property
    def _named(self) -> dict[str | None, list[str]]:
        return _grouped((state.name, key) for key, state in self.states.items())

    @cached_property
    def _outgoing(self) -> dict[str | None, list[str]]:
        return _grouped((arrow.source, key) for key, arrow in self.transitions.items())

    @cached_property
    def _incoming(self) -> dict[str | None, list[str]]:
        return _grouped((end, key) for key, arrow in self.transitions.items() for end in arrow.targets)

    def children(self, state: str | None) -> Sequence[str]:
        return self._children.get(state, ())

    def outgoing(self, state: str) -> Sequence[str]:
        """The arrows that leave a state, in order of priority."""
        return self._outgoing.get(state, ())

    def incoming(self, state: str) -> Sequence[str]:
        return self._incoming.get(state, ())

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
        wanted = split_path(path)
        namesakes = {state: self.names(state) for state in self._named.get(wanted[-1], ())}
        whole = [state for state, names in namesakes.items() if names == wanted]
        return whole or [state for state, names in namesakes.items() if names[-len(wanted) :] == wanted]


_recent: deque[Tree] = deque(maxlen=6)


_INDEXES = {
    "states": {"_children": "parent", "_named": "name"},
    "transitions": {"_outgoing": "source", "_incoming": "targets"},
}


def _inherit(tree: Tree, earlier: Tree) -> None:
    """Most edits leave the field that an index is made from alone, and checking that is far quicker."""
    for table, indexes in _INDEXES.items():
        old, new = getattr(earlier, table), getattr(tree, table)
        if old is new or list(old) == list(new):
            changed = [] if old is new else list(compress(new, map(is_not, old.values(), new.values())))
            for index, field in indexes.items():
                if index in vars(earlier) and all(
                    getattr(old[k], field) == getattr(new[k], field) for k in changed
                ):
                    vars(tree)[index] = vars(earlier)[index]


def tree_of(states: Mapping[str, State], transitions: Mapping[str, Transition]) -> Tree:
    """Charts that share both tables, as they do after a drag, share one index."""
    for tree in tuple(_recent):
        if tree.states is states and tree.transitions is transitions:
            return tree
    tree = Tree(states, transitions)
    for earlier in tuple(_recent)[:1]:
        _inherit(tree, earlier)
    _recent.appendleft(tree)
    return tree
