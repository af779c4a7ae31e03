"""Finds stalled transitions: their internal event cannot be raised while their source is active."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping

from model.chart import HISTORY_KINDS, Chart
from model.engine.inspection import names_that_hear
from model.script.nodes import Raise, statements_in
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.elements import ElementScripts


def stalled_transitions(
    chart: Chart, scripts: Mapping[str, ElementScripts], internal: frozenset[str]
) -> set[str]:
    """The ids of the stalled transitions of a chart without errors.

    In doubt, an event is assumed to arrive.
    """
    waiting = {
        key: names
        for key, transition in chart.transitions.items()
        if (names := _listened(transition.trigger)) and names <= internal
    }
    if not waiting:
        return set()
    delivery = _Delivery(chart, scripts)
    return {
        key
        for key, names in waiting.items()
        if not any(delivery.may_arrive(name, chart.transitions[key].source) for name in names)
    }


def _listened(trigger: str) -> set[str]:
    return {name.removesuffix(".*") for name in parse_trigger(trigger).events}


class _Delivery:
    """Computes where a raised event can arrive. Without a delay, that is within reach of the same step."""

    def __init__(self, chart: Chart, scripts: Mapping[str, ElementScripts]) -> None:
        self._chart = chart
        self._tree = chart.tree
        self._origins: dict[str, set[str | None]] = {}
        """The states that raise each trigger name's events. None means that they may arrive anywhere."""
        self._searches: dict[str, tuple[set[str | None], Iterator[str | None]]] = {}
        """By trigger name: what has been reached so far, and the rest of the search."""
        for key, each in scripts.items():
            for slot, block in each.blocks.items():
                for statement in statements_in(block):
                    if isinstance(statement, Raise) and not statement.broadcast:
                        anywhere = statement.delay or slot in ("exit", "during")
                        for name in names_that_hear(statement.event):
                            self._origins.setdefault(name, set()).update(
                                [None] if anywhere else self._ends(key)
                            )

    def may_arrive(self, name: str, state: str) -> bool:
        if name not in self._searches:
            self._searches[name] = set(), self._within_a_step(self._origins.get(name, [None]))
        reached, search = self._searches[name]
        for key in search if reached.isdisjoint((None, state)) else ():
            reached.add(key)
            if key in (None, state):
                break
        return not reached.isdisjoint((None, state))

    def _ends(self, key: str) -> Iterable[str]:
        transition = self._chart.transitions.get(key)
        return (transition.targets or [transition.source]) if transition else [key]

    def _within_a_step(self, origins: Iterable[str | None]) -> Iterator[str | None]:
        """The states that may be active before a step settles, nearest first. None stands for any state."""
        active: set[str] = set()
        pending, seen = deque(origins), set[str]()
        while pending:
            if (origin := pending.popleft()) is None:
                yield None
            elif origin not in seen:
                seen.add(origin)
                for key in set(self._around(origin)) - active:
                    active.add(key)
                    pending += self._next_in_step(key)
                    yield None if self._chart.states[key].kind == "parallel" else key

    def _around(self, key: str) -> Iterator[str]:
        state = self._chart.states[key]
        yield key
        yield from self._tree.ancestors(key)
        yield from self._tree.descendants(state.parent if state.kind in HISTORY_KINDS else key)

    def _next_in_step(self, state: str) -> Iterator[str]:
        for transition in map(self._chart.transitions.__getitem__, self._tree.outgoing(state)):
            names = _listened(transition.trigger)
            raised = any(
                name in self._origins or name in ("*", "done") or name.startswith("done.") for name in names
            )
            if raised or parse_trigger(transition.trigger).kind in ("always", "done"):
                yield from transition.targets
