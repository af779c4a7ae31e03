"""Game variables that only scripts change, and what the other characters' scripts do to them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from model.chart import Chart, Value, Variable
from model.compiler.lowering import compile_chart
from model.engine.inspection import Checkpoint
from model.errors import InputError
from model.explorer.configurations import VISITED_CAST
from model.explorer.novelty import breadth_first
from model.explorer.playthrough_text import playthrough_text
from model.explorer.proofs.data_flow import step_of
from model.explorer.search import Situation, StateSpace
from model.explorer.search_input import CastChange, SearchInput
from model.explorer.witness import WitnessRecorder
from model.project.context import ChartContext
from model.project.linker import resolve
from model.project.loader import load_context
from model.project.project_file import neighbours_of
from model.script.nodes import Assign, ConstExpr, OperationExpr, ReadExpr, statements_in
from model.simulation.playable import PlayableChart, compile_playable
from model.simulation.playthrough import Refresh, SetVariable
from model.storage.library import Library

_MAX_SITUATIONS = 300
"""The most that are played of another character, for each set of values that it meets."""
_MAX_VISITS = 40
_MAX_CHANGES = 6


class CastMember(NamedTuple):
    """Another character that sets a shared variable."""

    chart: Chart
    context: ChartContext
    variables: dict[str, str]
    """Its id for each variable that the two share, by the explored chart's id."""
    assignments: list[Assign]
    """Its assignments to them, in the explored chart's terms."""


def scripted_variables(chart: Chart) -> dict[str, Variable]:
    """By name."""
    return {each.name: each for each in chart.variables.values() if each.game and each.scripts_only}


def as_own(chart: Chart, names: Sequence[str]) -> Chart:
    """To the search, a game variable that only scripts change is like one of the chart's."""
    return chart.put(*(x.but(game=False) for x in chart.variables.values() if x.game and x.name in names))


def cast_around(chart: Chart, context: ChartContext, library: Library) -> list[CastMember] | None:
    """For a resolved chart. None if a chart that might set a shared variable cannot be read or cannot run."""
    path, shared = context.real_path, scripted_variables(chart)
    if not (path and shared):
        return []
    try:
        files = {Path(os.path.realpath(each)) for each in neighbours_of(path)} - {path}
        charts = {each: library.chart(each) for each in sorted(files)}
        contexts = {each: load_context(other, each, library) for each, other in charts.items()}
        parts = {each for x in (context, *contexts.values()) for each in x.linked}
        members = [_member(charts[x], contexts[x], shared) for x in charts if x not in parts]
    except InputError:
        return None
    return [each for each in members if each and each.assignments]


def _member(chart: Chart, context: ChartContext, shared: dict[str, Variable]) -> CastMember | None:
    resolved = resolve(chart, context)
    ours = {key: shared[x.name] for key, x in resolved.variables.items() if x.game and x.name in shared}
    if not ours:
        return None
    program = compile_chart(resolved)
    if any(_shape(resolved.variables[key]) != _shape(each) for key, each in ours.items()):
        raise InputError("declares a shared variable differently")
    statements = (each for block in program.blocks for each in statements_in(block))
    assignments = (
        _in_our_terms(x, ours[x.variable]) for x in statements if isinstance(x, Assign) and x.variable in ours
    )
    return CastMember(
        chart, context, {x.id: key for key, x in ours.items()}, list(dict.fromkeys(assignments))
    )


def _shape(variable: Variable) -> object:
    return variable.type, variable.minimum, variable.maximum


def _in_our_terms(assign: Assign, ours: Variable) -> Assign:
    """What it reads of the other character is not known."""
    if (step := step_of(assign)) is not None:
        operands = ReadExpr("var", "int", ours.id), ConstExpr("int", step)
        return Assign(ours.id, OperationExpr("+", "int", operands))
    return Assign(ours.id, assign.value if assign.value.op == "const" else ReadExpr("field", ours.type, ""))


class CastVisits:
    """Inputs that stand for really playing another character from its start, at most once on a path."""

    def __init__(self, space: StateSpace, cast: Sequence[CastMember]) -> None:
        self._space = space
        self._visits = [_Visit(each) for each in cast]
        self._inputs: dict[tuple[int, tuple[Value, ...]], list[SearchInput]] = {}

    def __call__(self, checkpoint: Checkpoint) -> list[SearchInput]:
        rows, found = self._space.environment.tables.variables, list[SearchInput]()
        for number, visit in enumerate(self._visits):
            if int(checkpoint.variables.get(VISITED_CAST, 0)) >> number & 1:
                continue
            values = {key: checkpoint.variables[rows[key].slot] for key in visit.member.variables}
            key = number, tuple(values.values())
            if key not in self._inputs and len(self._inputs) < _MAX_VISITS * len(self._visits):
                self._space.steps += _MAX_SITUATIONS
                self._inputs[key] = [
                    SearchInput(partial(self._apply, number, each), Refresh(), cast_change=each)
                    for each in visit.changes(values)
                ]
            found += self._inputs.get(key, ())
        return found

    def _apply(self, number: int, change: CastChange) -> None:
        environment = self._space.environment
        machine, rows = environment.machine, environment.tables.variables
        visited = int(machine.variables.get(VISITED_CAST, 0)) | 1 << number
        values = {
            **machine.variables,
            **{rows[key].slot: x for key, x in change.values},
            VISITED_CAST: visited,
        }
        environment.character.rewind(replace(environment.character.checkpoint(), variables=values))
        environment.character.refresh()


class _Visit:
    def __init__(self, member: CastMember) -> None:
        self.member = member

    @cached_property
    def _playable(self) -> PlayableChart:
        return compile_playable(self.member.chart, self.member.context)

    def changes(self, values: dict[str, Value]) -> Iterator[CastChange]:
        """The nearest and the most extreme of what it can do to these values, which are by our ids."""
        chart, theirs = self._playable.chart, self.member.variables
        shared = [chart.variables[theirs[key]].but(default=value) for key, value in values.items()]
        chart = as_own(chart.put(*shared), [*scripted_variables(chart), *(each.name for each in shared)])
        space = StateSpace(chart, [ReadExpr("var", each.type, each.id) for each in shared])
        for _ in islice(breadth_first(space), _MAX_SITUATIONS):
            pass
        slots = [space.environment.tables.variables[each.id].slot for each in shared]
        outcomes: dict[tuple[Value, ...], Situation] = {}
        for each in space.situations:
            outcomes.setdefault(tuple(each.checkpoint.variables[slot] for slot in slots), each)
        found, recorder = list(outcomes)[1:], WitnessRecorder(space)
        for outcome in dict.fromkeys([*found[: _MAX_CHANGES - 2], *sorted(found)[:1], *sorted(found)[-1:]]):
            edge = outcomes[outcome].edge
            assert edge
            way = recorder.playthrough(edge)
            starts = self._playable.program.variables
            given = tuple(
                SetVariable(x.id, x.default)
                for x in shared
                if x.default is not None and x.default != starts[x.id].default
            )
            way = replace(way, start=replace(way.start, settings=given + way.start.settings))
            description = f"{chart.key or 'another character'} ({playthrough_text(self._playable, way)})"
            yield CastChange(tuple(zip(values, outcome, strict=True)), description)
