"""The analyses of one chart that all checks share, each computed once."""

from collections.abc import Iterator
from functools import cached_property

from model.chart import Chart, Transition
from model.checks.conditions import ALWAYS, Cases, GuardSolver
from model.checks.control_flow import ControlFlowGraph
from model.checks.stalled_transitions import stalled_transitions
from model.compiler.analysis import analyse
from model.project.context import NO_CONTEXT, ChartContext
from model.script.branches import branch_sort
from model.script.internal_events import internal_events
from model.script.nodes import Assign, Block, Expr, Menu, Raise, SceneChoice, Statement, statements_in
from model.script.syntax.triggers import Trigger, hears, parse_trigger
from model.storage.library import SAVED, Library


def trigger_of(transition: Transition) -> Trigger:
    return parse_trigger(transition.trigger)


def listens_for(transition: Transition, event: str) -> bool:
    return any(hears(name, event.removesuffix(".*")) for name in trigger_of(transition).events)


class CheckContext:
    def __init__(
        self, chart: Chart, own: Chart, chart_context: ChartContext = NO_CONTEXT, library: Library = SAVED
    ) -> None:
        """`chart` is the resolved chart, and `own` is the chart as it is stored."""
        self.chart = chart
        self.own = own
        self.chart_context = chart_context
        self.library = library
        self.analysis = analyse(chart)
        scripts = self.analysis.scripts
        self.internal = internal_events(
            chart, (block for x in scripts.values() for block in x.blocks.values())
        )
        """The names of the events that the game does not send."""
        stalled = () if self.analysis.problems else stalled_transitions(chart, scripts, self.internal)
        self.broken = {each.element for each in self.analysis.problems}
        """The ids of the elements with errors, whose scripts cannot be analysed."""
        scenes = {key: self.block(key, "scene") for key, x in chart.states.items() if x.kind == "scene"}
        self.flow = ControlFlowGraph(chart, stalled, scenes, self.broken)
        self.solver = GuardSolver(chart)
        self._cases: dict[tuple[str, bool], Cases] = {}

    def guard(self, transition: Transition) -> Expr | None:
        return self.analysis.scripts[transition.id].guard

    def cases(self, transition: Transition, wanted: bool = True) -> Cases:
        """The cases in which the transition's guard equals `wanted`. May raise `TooComplexError`.

        A cooldown or a draw may hold it back in any case, and counts as a false guard.
        """
        if not wanted and trigger_of(transition).clauses:
            return ALWAYS
        if (key := (transition.id, wanted)) not in self._cases:
            self._cases[key] = self.solver.cases(self.guard(transition), wanted, transition.source)
        return self._cases[key]

    def block(self, key: str, slot: str) -> Block:
        return self.analysis.scripts[key].blocks.get(slot, ())

    def is_valid(self, transition: Transition) -> bool:
        """Whether neither the transition nor a variable in its guard has an error."""
        if not self.broken:
            return True
        guard = self.guard(transition)
        read = (node.value for node in guard.walk() if node.op == "var") if guard else ()
        return transition.id not in self.broken and self.broken.isdisjoint(read)

    @cached_property
    def transitions(self) -> dict[str, list[Transition]]:
        """Each state's outgoing transitions that have no errors, in priority order."""
        found: dict[str, list[Transition]] = {}
        for transition in self.chart.transitions.values():
            if transition.source in self.chart.states and self.is_valid(transition):
                found.setdefault(transition.source, []).append(transition)
        for key, transitions in found.items():
            if self.chart.states[key].kind == "decision":
                transitions.sort(key=branch_sort)
        return found

    def candidates(self, state: str) -> Iterator[Transition]:
        """The transitions that are tried in a state: its own, then its ancestors'."""
        for key in self.flow.self_and_ancestors(state):
            yield from self.transitions.get(key, ())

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
    def scene_choices(self) -> list[tuple[str, SceneChoice]]:
        """Every choice inside a scene, with the id of its scene."""
        return [(key, x) for key, each in self.statements if isinstance(each, Menu) for x in each.choices]

    @cached_property
    def assigned(self) -> set[str]:
        return {each.variable for _, each in self.statements if isinstance(each, Assign)}

    @cached_property
    def raised(self) -> set[str]:
        """The events that the chart sends to itself within a step."""
        return {
            each.event for _, each in self.statements if is_immediate_raise(each) and isinstance(each, Raise)
        }


def is_immediate_raise(statement: Statement) -> bool:
    return isinstance(statement, Raise) and not (statement.delay or statement.broadcast)
