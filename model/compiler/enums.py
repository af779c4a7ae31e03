"""What can be wrong with enums, and with the declarations whose types name them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from model import limits
from model.chart import Chart, Enum, Named, Variable
from model.chart.value_types import BASIC_TYPES, enum_name, is_set
from model.compiler.diagnostics import ChartDiagnostic
from model.engine.core.tables import EnumRow
from model.script.diagnostics import did_you_mean
from model.script.naming import enum_name_error, name_error
from model.script.option_tests import coverage_of
from model.script.references import types_in
from model.script.scope import Names
from model.script.typecheck.elements import ElementScripts
from model.wording import listed


def enum_row(enums: Iterable[Enum], kind: str) -> EnumRow | None:
    """The engine's form of a type that holds options, for its conversions."""
    name = enum_name(kind)
    for enum in enums if name else ():
        if enum.name == name:
            ids, names = [each.id for each in enum.options], [each.name for each in enum.options]
            return EnumRow(name, ids, names, is_set(kind))
    return None


def check_enums(chart: Chart) -> Iterator[ChartDiagnostic]:
    enums = {each.name: each for each in chart.enums.values()}
    names_by_id: dict[str, str] = {}
    for enum in chart.enums.values():
        for message in filter(None, _enum_errors(enum, names_by_id)):
            yield ChartDiagnostic("declaration", enum.id, message)
    for table in (chart.variables, chart.events, chart.queries, chart.commands):
        for declaration in table.values():
            for message in _type_errors(declaration, enums):
                yield ChartDiagnostic("declaration", declaration.id, message)


def allow_covered_decisions(
    problems: Iterable[ChartDiagnostic], scripts: Mapping[str, ElementScripts], names: Names
) -> Iterator[ChartDiagnostic]:
    """A decision with a branch for every option needs no else. One that misses some is told which."""
    chart = names.chart
    for problem in problems:
        branches = chart.tree.outgoing(problem.element) if problem.code == "no-else" else ()
        is_plain = not any(chart.transitions[key].trigger.strip() for key in branches)
        guards = [guard for key in branches if (guard := scripts[key].guard)]
        coverage = coverage_of(guards, names) if is_plain else None
        if coverage is None:
            yield problem
        elif coverage.missed:
            message = (
                f"The decision {chart.states[problem.element].name} has no branch for when "
                f"{coverage.subject.text} is {listed(coverage.missed, 'or')}. "
                "Add one, or an arrow with no guard."
            )
            yield replace(problem, message=message)


def _enum_errors(enum: Enum, names_by_id: dict[str, str]) -> Iterator[str]:
    yield enum_name_error(enum.name)
    if not enum.options:
        yield f"The enum {enum.name} has no options. Add one, or delete the enum."
    if len(", ".join(each.name for each in enum.options).encode()) > limits.TEXT_BYTES:
        yield f"The options of {enum.name} are longer than 64 KiB together. Use fewer, or shorter names."
    seen: set[str] = set()
    for option in enum.options:
        if problem := name_error(option.name):
            yield f"In {enum.name}: {problem}"
        if option.name in seen:
            yield f"{enum.name} has two options called {option.name}. Rename or delete one."
        elif names_by_id.setdefault(option.id, option.name) != option.name:
            yield f'Two options have the id "{option.id}". Remove it from {enum.name}.{option.name}.'
        seen.add(option.name)


def _type_errors(declaration: Named, enums: dict[str, Enum]) -> Iterator[str]:
    for name in filter(None, map(enum_name, types_in(declaration))):
        if name not in enums:
            hint = did_you_mean(name, [*enums, *BASIC_TYPES]) or " Declare the enum, or choose another type."
            yield f"{declaration.name} needs the type {name}, which does not exist.{hint}"
        elif isinstance(declaration, Variable) and enums[name].option(declaration.name):
            yield f"{declaration.name} is both a variable and one of its own options. Rename one."
