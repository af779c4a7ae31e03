"""All that the checks know about one chart, worked out once."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from model.chart import Chart, Transition
from model.checks.conditions import Cases, Conditions
from model.checks.graph import Flow
from model.checks.stalled import stalled_arrows
from model.compiler.analysis import analyse
from model.script.internal_events import internal_events
from model.script.nodes import Assign, Block, Expr, Raise, Statement, statements_in
from model.script.syntax.triggers import Trigger, hears, parse_trigger


def trigger_of(arrow: Transition) -> Trigger:
    return parse_trigger(arrow.trigger)


def takes(arrow: Transition, event: str) -> bool:
    return any(hears(name, event.removesuffix(".*")) for name in trigger_of(arrow).events)


class Survey:
    def __init__(self, chart: Chart, own: Chart, path: Path | None = None) -> None:
        """`chart` is resolved, and `own` is as it is in its file."""
        self.chart, self.own, self.path = chart, own, path
        self.analysis = analyse(chart)
        scripts = self.analysis.scripts
        self.internal = internal_events(
            chart, (block for x in scripts.values() for block in x.blocks.values())
        )
        """The names of the events that the game does not send."""
        stalled = () if self.analysis.problems else stalled_arrows(chart, scripts, self.internal)
        self.flow = Flow(chart, stalled)
        self.conditions = Conditions(chart)
        self._cases: dict[tuple[str, bool], Cases] = {}
        self.broken = {each.element for each in self.analysis.problems}
        """The elements that have errors. What their scripts mean is not known."""

    def guard(self, arrow: Transition) -> Expr | None:
        return self.analysis.scripts[arrow.id].guard

    def cases(self, arrow: Transition, wanted: bool = True) -> Cases:
        """When the arrow's guard has this value. May raise `TooTangled`."""
        if (key := (arrow.id, wanted)) not in self._cases:
            self._cases[key] = self.conditions.cases(self.guard(arrow), wanted, arrow.source)
        return self._cases[key]

    def block(self, key: str, slot: str) -> Block:
        return self.analysis.scripts[key].blocks.get(slot, ())

    def is_sound(self, arrow: Transition) -> bool:
        """Whether neither the arrow nor a variable in its guard has an error."""
        if not self.broken:
            return True
        guard = self.guard(arrow)
        read = (node.value for node in guard.walk() if node.op == "var") if guard else ()
        return arrow.id not in self.broken and self.broken.isdisjoint(read)

    @cached_property
    def arrows(self) -> dict[str, list[Transition]]:
        """The arrows without errors that leave each state, in the order they are tried."""
        found: dict[str, list[Transition]] = {}
        for arrow in self.chart.transitions.values():
            if arrow.source in self.chart.states and self.is_sound(arrow):
                found.setdefault(arrow.source, []).append(arrow)
        for key, arrows in found.items():
            if self.chart.states[key].kind == "decision":
                arrows.sort(key=lambda each: self.guard(each) is None)
        return found

    def chain(self, state: str) -> Iterator[Transition]:
        """The arrows that are tried in a state: its own, then its ancestors'."""
        for key in self.flow.lineage(state):
            yield from self.arrows.get(key, ())

    @cached_property
    def statements(self) -> list[tuple[str, Statement]]:
        """Every statement, nested ones too, with the id of the element that holds it."""
        return [
            (key, statement)
            for key, scripts in self.analysis.scripts.items()
            for block in scripts.blocks.values()
            for statement in statements_in(block)
        ]

    @cached_property
    def assigned(self) -> set[str]:
        return {each.variable for _, each in self.statements if isinstance(each, Assign)}

    @cached_property
    def raised(self) -> set[str]:
        """The events that the chart sends to itself within a step."""
        return {each.event for _, each in self.statements if is_raise(each) and isinstance(each, Raise)}


def is_raise(statement: Statement) -> bool:
    return isinstance(statement, Raise) and not (statement.delay or statement.broadcast)
