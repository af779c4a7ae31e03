"""Finds the sends that would not mean the same as `raise`.

SCXML has two queues: an event that a machine sends to itself waits until every raised event is handled.
A chart has one. That makes no difference if nothing is raised, or if two events never wait together.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise, takewhile

from model.importers.scxml.markup import XmlNode

_ANY_EVENT = "*"


def descriptor(written: str) -> str:
    """`attack.*` and `attack.` both mean `attack`, which also hears `attack.melee`."""
    return written.removesuffix(".*").removesuffix(".") or _ANY_EVENT


def stems(event: str) -> list[str]:
    """The event's name, and the shorter ones that hear it."""
    return [event[:index] for index, each in enumerate(event + ".") if each == "."]


def overtaken_sends(root: XmlNode, states: dict[str, XmlNode]) -> set[XmlNode]:
    """The sends with no delay that a raised event may overtake. It errs towards finding them."""
    if not any(each.tag == "send" for each in root.walk()):
        return set()
    queues = _Queues(root, states)
    sends = {each for each in queues.events if each.tag == "send" and not each.get("target")}
    return sends if sends and queues.events.keys() - sends and queues.may_hold_two() else set()


def is_delayed(send: XmlNode) -> bool:
    """A delay that is worked out counts as at least one tick, unless it is written out as zero."""
    delay = send.get("delay") or send.get("delayexpr")
    return bool(delay) and not re.fullmatch(r"""['"]?[0.]+\s*(?:m?s)?['"]?""", delay, re.IGNORECASE)


class _Queues:
    def __init__(self, root: XmlNode, states: dict[str, XmlNode]) -> None:
        self._root, self._states = root, states
        self._nodes = list(root.walk())
        self._parents = {child: node for node in self._nodes for child in node.children}
        transitions = (each for each in self._nodes if each.tag == "transition")
        self._heard = {descriptor(word) for each in transitions for word in each.get("event").split()}
        self._remembers = any(each.tag == "history" for each in self._nodes)
        self.events = {each: count for each in self._nodes if (count := self._queued_by(each))}
        """For each action and final state, how many events it queues that something listens for."""
        self._own, self._below = cache(self._queued_in), cache(self._queued_below)

    def _queued_by(self, node: XmlNode) -> int:
        names = []
        if node.tag == "final" and (parent := self._parents[node]) is not self._root:
            done = [parent, *(each for each in [self._parents[parent]] if each.tag == "parallel")]
            names = [f"done.state.{each.get('id')}" for each in done]
        elif node.tag in ("raise", "send") and node.get("target") in ("", "#_internal"):
            names = [] if is_delayed(node) else [node.get("event")]
        return sum(not name or not self._heard.isdisjoint([_ANY_EVENT, *stems(name)]) for name in names)

    def may_hold_two(self) -> bool:
        starting = self._own(self._root, "onentry") + self._below(self._root, "onentry")
        return starting > 1 or self._at_once(self._root, 0) > 1

    def _at_once(self, state: XmlNode, outer: int) -> int:
        """The most that the transitions in a state queue together. `outer` is for those of its ancestors."""
        # One with no event can follow any other, while that one's event is still waiting.
        counts = [self._taking(x, state) * (1 if x.get("event") else 2) for x in state.all("transition")]
        most = max([outer, *counts])
        children = state.all("state", "parallel")
        if state.tag != "parallel":
            return max([most, *(self._at_once(each, most) for each in children)])
        return most + sum(self._at_once(each, 0) for each in children)

    def _taking(self, transition: XmlNode, source: XmlNode) -> int:
        """The most that one transition queues, with the states that it leaves and enters."""
        targets = [self._states[each] for each in transition.get("target").split() if each in self._states]
        if not targets:
            return self._count([transition])
        around = [set(self._outwards(self._parents[each])) for each in targets]
        holders = (x for x in self._outwards(source) if x is not source and x.tag != "parallel")
        domain = next((x for x in holders if all(x in each for each in around)), None)
        ends = [self._parents[each] if each.tag == "history" else each for each in targets]
        entering = sum(self._passing(each, domain, "onentry") for each in ends)
        entering += self._count(each for each in targets if each.tag == "history")
        return self._passing(source, domain, "onexit") + self._count([transition]) + entering

    def _passing(self, end: XmlNode, domain: XmlNode | None, tag: str) -> int:
        """The most that is queued by entering or leaving all that lies between the domain and one end."""
        way = list(takewhile(lambda each: each is not domain, self._outwards(end)))
        regions = (
            self._below(outer, tag) - self._own(inner, tag) - self._below(inner, tag)
            for inner, outer in pairwise(way)
            if outer.tag == "parallel"
        )
        return self._below(end, tag) + sum(self._own(each, tag) for each in way) + sum(regions)

    def _queued_in(self, state: XmlNode, tag: str) -> int:
        if tag == "onentry":
            return self._count(state.all(tag, "initial", "history")) + self.events.get(state, 0)
        return self._count(state.all(tag))

    def _queued_below(self, state: XmlNode, tag: str) -> int:
        children = state.all("state", "parallel", "final")
        if state.tag == "parallel":
            return sum(self._own(each, tag) + self._below(each, tag) for each in children)
        start = self._states.get(state.get("initial")) if state.get("initial") else next(iter(children), None)
        if tag == "onentry" and start in children and not (self._remembers or state.all("initial")):
            children = [start]
        return max((self._own(each, tag) + self._below(each, tag) for each in children), default=0)

    def _count(self, blocks: Iterable[XmlNode]) -> int:
        return sum(self.events.get(each, 0) for block in blocks for each in block.walk())

    def _outwards(self, node: XmlNode) -> Iterator[XmlNode]:
        yield node
        while node in self._parents:
            yield (node := self._parents[node])
