"""Questions about a chart's nesting and arrows, answered from an index that is built on demand."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from threading import local
from typing import TYPE_CHECKING, Any

from model.chart.changes import changed_keys, keeps_order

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


_Index = dict[str | None, list[str]]
_Filing = Callable[[Any], Sequence[str | None]]

_INDEXES: dict[str, dict[str, _Filing]] = {
    "states": {"_children": lambda state: (state.parent,), "_named": lambda state: (state.name,)},
    "transitions": {"_outgoing": lambda arrow: (arrow.source,), "_incoming": lambda arrow: arrow.targets},
}
"""For each table, its indexes, and what each files an element under."""


def _grouped(elements: Iterable[tuple[str, object]], filing: _Filing) -> _Index:
    groups: _Index = {}
    for key, element in elements:
        for heading in filing(element):
            groups.setdefault(heading, []).append(key)
    return groups


class Tree:
    """Takes and gives ids. None stands for the chart itself, the parent of the top-level states."""

    def __init__(self, states: Mapping[str, State], transitions: Mapping[str, Transition]) -> None:
        self.states, self.transitions = states, transitions
        self._endings: dict[str, dict[tuple[str | None, ...], list[str]]] = {}
        """For each name looked up: its states, by the names just above them. None stands for the top."""

    @cached_property
    def _children(self) -> _Index:
        return _grouped(self.states.items(), _INDEXES["states"]["_children"])

    @cached_property
    def _named(self) -> _Index:
        return _grouped(self.states.items(), _INDEXES["states"]["_named"])

    @cached_property
    def _outgoing(self) -> _Index:
        return _grouped(self.transitions.items(), _INDEXES["transitions"]["_outgoing"])

    @cached_property
    def _incoming(self) -> _Index:
        return _grouped(self.transitions.items(), _INDEXES["transitions"]["_incoming"])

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
        *outer, name = split_path(path)
        if name not in self._endings:
            endings: dict[tuple[str | None, ...], list[str]] = {}
            for state in self._named.get(name, ()):
                above = (None, *self.names(state)[:-1])
                for start in range(len(above) + 1):
                    endings.setdefault(above[start:], []).append(state)
            self._endings[name] = endings
        return list(self._endings[name].get((None, *outer)) or self._endings[name].get(tuple(outer), []))


_recent: deque[Tree] = deque(maxlen=6)
_thread = local()
"""Each thread's last tree. The window and a check of an older version would otherwise evict each other's."""


def _inherit(tree: Tree, earlier: Tree) -> None:
    """Mending an index after a small edit is far quicker than making it again."""
    for table, indexes in _INDEXES.items():
        old, new = getattr(earlier, table), getattr(tree, table)
        made = indexes.keys() & vars(earlier).keys()
        changed = changed_keys(old, new) if made else set()
        if made and len(changed) <= len(new) / 2 and keeps_order(old, new):
            for name in made:
                vars(tree)[name] = _mended(vars(earlier)[name], indexes[name], old, new, changed)


def _mended(
    index: _Index, filing: _Filing, old: Mapping[str, object], new: Mapping[str, object], changed: set[str]
) -> _Index:
    headings: set[str | None] = set()
    for key in changed:
        was, now = (filing(table[key]) if key in table else () for table in (old, new))
        headings.update((*was, *now) if was != now else ())
    if not headings:
        return index
    if len(changed) == 1 and (quickly := _with_one_changed(index, filing, old, new, *changed)) is not None:
        return quickly
    members = changed.union(*(index.get(heading, ()) for heading in headings))
    fresh = _grouped(((key, new[key]) for key in filter(members.__contains__, new)), filing)
    mended = index.copy()
    for heading in headings:
        if heading in fresh:
            mended[heading] = fresh[heading]
        else:
            del mended[heading]
    return mended


def _with_one_changed(
    index: _Index, filing: _Filing, old: Mapping[str, object], new: Mapping[str, object], key: str
) -> _Index | None:
    """For an element deleted, or added last. Its thousands of siblings need not be looked at."""
    if key not in new:
        lists = {each: [*filter(key.__ne__, index[each])] for each in filing(old[key])}
    elif key not in old and key == list(new)[-1]:
        added = _grouped([(key, new[key])], filing)
        lists = {each: [*index.get(each, ()), *more] for each, more in added.items()}
    else:
        return None
    mended = index | lists
    for heading in lists:
        if not mended[heading]:
            del mended[heading]
    return mended


def tree_of(states: Mapping[str, State], transitions: Mapping[str, Transition]) -> Tree:
    """Charts that share both tables, as they do after a drag, share one index."""
    last: Tree | None = getattr(_thread, "last", None)
    if last and last.states is states and last.transitions is transitions:
        return last
    recent = tuple(_recent)
    tree = next((each for each in recent if each.states is states and each.transitions is transitions), None)
    if tree is None:
        tree = Tree(states, transitions)
        for earlier in [last] if last else recent[:1]:
            _inherit(tree, earlier)
        _recent.appendleft(tree)
    _thread.last = tree
    return tree
