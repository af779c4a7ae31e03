"""A chart that is linked, compiled and loaded for simulation."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from model.chart import Chart, Command, Event, Value, ValueType
from model.chart.value_types import enum_name
from model.compiler.codegen.loading import LoadedProgram
from model.compiler.lowering import compile_chart
from model.compiler.program import CompiledTransition, Program
from model.compiler.translations import Translations
from model.engine.facade.cues import Choice
from model.engine.inspection import FAILED, Evaluator, Tables
from model.errors import InputError
from model.project.context import NO_CONTEXT, ChartContext
from model.project.linker import resolve
from model.script.awaiting import awaiting_states
from model.script.diagnostics import CheckResult
from model.script.internal_events import internal_events
from model.script.nodes import (
    Expr,
    ReadExpr,
    SectionCall,
    StageDirection,
    Type,
    constant_args,
    expressions_in,
    statements_in,
)
from model.script.option_values import marked
from model.script.scope import Names, Scope
from model.script.typecheck.expressions import check_expression
from model.simulation.simulated_game import write_log
from model.simulation.steps import RunState


class SceneLineSource(NamedTuple):
    scene: str
    text: str
    """As written, without its indentation."""


@dataclass(frozen=True, eq=False)
class PlayableChart:
    chart: Chart
    """The chart with its links and shared declarations resolved."""
    program: Program
    loaded: LoadedProgram
    _expressions: dict[tuple[str, str, Type], Evaluator] = field(default_factory=dict)

    @property
    def tables(self) -> Tables:
        return self.loaded.tables

    @cached_property
    def variable_ids(self) -> dict[str, str]:
        """Maps each variable's slot to its id."""
        return {each.slot: each.id for each in self.tables.variables.values()}

    @cached_property
    def scene_lines(self) -> dict[str, SceneLineSource]:
        """Each scene's speech, choices, headings, jumps, calls and `once:` lines, by id."""
        return {
            line.id: SceneLineSource(state.id, line.text.strip())
            for state in self.chart.states.values()
            if state.kind == "scene"
            for line in state.scene
            if line.id
        }

    def source_of(self, phrase: str) -> str:
        """The element to show for a phrase: its line in a scene, or else its state or transition."""
        return phrase if phrase in self.scene_lines else self.program.phrases[phrase].owner

    def starting_beat(self, line: str) -> str:
        """The beat that plays a scene's line, or "". A choice starts at its menu, with any prompt."""
        if line not in self.scene_lines:
            return ""
        scene = self.program.states[self.scene_lines[line].scene]
        line = next((each.id for each in self.program.phrases.values() if line in each.joined), line)
        calls = (each for each in statements_in(scene.blocks["scene"]) if isinstance(each, SectionCall))
        if arguments := next((each.arguments for each in calls if each.id == line), ()):
            return next(
                each.id for each in scene.beats if each.following == line and each.actions == arguments
            )
        for beat in scene.beats:
            if any(isinstance(x, StageDirection) and x.id == line for x in statements_in(beat.actions)):
                return beat.id
            if line in beat.choices:
                return beat.after or beat.id
            if line == beat.id:
                return beat.following if beat.kind == "section" and beat.following else line
        return ""

    @cached_property
    def events(self) -> dict[str, Event]:
        return {each.id: each for each in self.program.events}

    @cached_property
    def events_by_name(self) -> dict[str, Event]:
        return {each.name: each for each in self.program.events}

    @cached_property
    def internal_events(self) -> frozenset[str]:
        return internal_events(self.chart, self.program.blocks)

    @cached_property
    def game_events(self) -> list[Event]:
        """The events that are offered for sending. A scenario may send an internal one too."""
        return [each for each in self.program.events if each.name not in self.internal_events]

    @cached_property
    def tasks(self) -> list[Command]:
        return [each for each in self.program.commands.values() if each.task]

    @cached_property
    def _awaiting_states(self) -> frozenset[str]:
        return awaiting_states(self.chart)

    def takes_failure(self, transition: CompiledTransition) -> bool:
        """Whether the failure of a task may take it."""
        return FAILED in transition.events and transition.source in self._awaiting_states

    def unknown_events_of(self, transition: CompiledTransition) -> list[str]:
        """Those that it listens for, which are neither declared nor the failure of a task."""
        unknown = (name for name in transition.events if name not in self.events_by_name)
        return [name for name in unknown if not (name == FAILED and self.takes_failure(transition))]

    @cached_property
    def hears_unknown_events(self) -> bool:
        """Whether a transition listens for `*`, or for a family such as `attack.*`."""
        return any(map(self.unknown_events_of, self.program.transitions.values()))

    @property
    def uses_time(self) -> bool:
        return self.program.uses_seconds or self.program.uses_ticks

    @cached_property
    def constant_query_calls(self) -> list[tuple[str, tuple[Value, ...]]]:
        """The chart's query calls whose arguments are all constants, as (query id, arguments)."""
        program = self.program
        roots = [
            *(root for block in self.program.blocks for root in expressions_in(block)),
            *(root for each in program.transitions.values() for root in each.expressions),
            *(root for each in program.phrases.values() for root in each.values),
            *program.outputs.values(),
        ]
        calls = (node for root in roots for node in root.walk() if node.op == "query")
        constant = ((each.value, args) for each in calls if (args := constant_args(each)) is not None)
        return list(
            dict.fromkeys(
                (query, tuple(marked(arg.value, arg.type) for arg in args)) for query, args in constant
            )
        )

    def prepared(self) -> PlayableChart:
        """Works out now, on a worker's thread, the answers that read the whole chart."""
        _ = self.constant_query_calls, self.uses_time, self.hears_unknown_events
        return self

    def options_of(self, kind: ValueType) -> tuple[str, ...]:
        """Empty for a type that holds no options."""
        enum = self.program.enums.get(enum_name(kind))
        return tuple(each.name for each in enum.options) if enum else ()

    def choices(self, run_state: RunState, language: str = "") -> list[Choice]:
        return [Choice(self.tables, each.choice.id, each.values, language) for each in run_state.offers]

    def load(self, expression: Expr) -> Evaluator:
        """Compiles an expression for `ChartRunner.preview`."""
        return self.loaded.expression(expression)

    @cached_property
    def _names(self) -> Names:
        return Names(self.chart)

    def scope(self, where: str) -> Scope:
        """The names in scope for an element's scripts. A state's variable has the scope of its state."""
        owner = self.chart.variables[where].state if where in self.chart.variables else where
        owner = self.scene_lines[where].scene if where in self.scene_lines else owner
        return self._names.scope(self.chart.find(owner or ""))

    def expression(self, text: str, where: str = "", wanted: Type = "unknown") -> Evaluator:
        """Type-checks and compiles text typed into the debugger. Raises `InputError` for its first error."""
        if (text, where, wanted) not in self._expressions:
            checked = CheckResult()
            tree = check_expression(text, self.scope(where), checked, wanted)
            if checked.diagnostics:
                raise InputError(checked.diagnostics[0].message)
            # A running chart keeps these counts only for the states that it asks about.
            for node in tree.walk():
                if isinstance(node, ReadExpr) and not self._keeps(node):
                    raise InputError(f"{node.text} can be watched only if the chart itself uses it.")
            code = self.load(tree)
            self._expressions[text, where, wanted] = (
                (lambda m, v: marked(code(m, v), tree.type)) if enum_name(tree.type) else code
            )
        return self._expressions[text, where, wanted]

    def _keeps(self, read: ReadExpr) -> bool:
        state = self.program.states.get(read.value)
        kept = state and {
            "visits": state.counted,
            "elapsed": state.timed,
            "elapsed_seconds": state.timed_in_seconds,
        }
        return not kept or kept.get(read.op, True)


def compile_playable(
    chart: Chart, context: ChartContext = NO_CONTEXT, translations: Translations | None = None
) -> PlayableChart:
    """Links, compiles and loads a chart. Raises `CannotRun` if it has errors."""
    resolved = resolve(chart, context)
    program = compile_chart(resolved, translations, context.path)
    return PlayableChart(resolved, program, LoadedProgram(program, write_log=write_log))
