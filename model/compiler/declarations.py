"""What can be wrong with variables, events, queries, commands, outputs and speakers."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from model.chart import (
    ZERO,
    Chart,
    Command,
    Declaration,
    Enum,
    Event,
    Named,
    Parameter,
    Query,
    Value,
    Variable,
)
from model.chart.cast import readings_of
from model.chart.value_types import enum_name
from model.compiler.diagnostics import ChartDiagnostic
from model.compiler.enums import check_enums, enum_row
from model.engine.core.enums import as_options, wrong_options
from model.engine.core.values import as_type, wrong_type
from model.script.naming import HOST_METHODS, name_error


def given_default(declaration: Variable | Query, enums: Iterable[Enum] = ()) -> Value:
    """The starting value or default answer as it is written, or else the type's zero."""
    if declaration.default is not None:
        return declaration.default
    row = enum_row(enums, declaration.type)
    return row.names[0] if row and row.names and not row.is_set else ZERO.get(declaration.type, "")


def declared_default(declaration: Variable | Query, chart: Chart) -> Any:
    """The starting value or default answer, of the declared type; None if it is of another."""
    given, row = (
        given_default(declaration, chart.enums.values()),
        enum_row(chart.enums.values(), declaration.type),
    )
    return as_options(row, given) if row else as_type(given, declaration.type)


def _default_error(chart: Chart, declaration: Variable | Query) -> str:
    row = enum_row(chart.enums.values(), declaration.type)
    # An enum that is missing or empty has an error of its own.
    if (enum_name(declaration.type) and not (row and row.names)) or declared_default(
        declaration, chart
    ) is not None:
        return ""
    given = declaration.default
    cause = wrong_options(row, given) if row else wrong_type(given, declaration.type)
    return f"The default of {declaration.name} is wrong: {cause}."


def check_declarations(chart: Chart) -> Iterator[ChartDiagnostic]:
    host = [
        *chart.queries.values(),
        *chart.commands.values(),
        *(v for v in chart.variables.values() if v.game),
    ]
    yield from _repeats((each.name, each) for each in host)
    yield from _repeats(((each.state, each.name), each) for each in chart.variables.values())
    for table in (chart.enums, chart.events, chart.outputs, chart.speakers):
        yield from _repeats((each.name, each) for each in table.values())
    yield from check_enums(chart)
    readings = readings_of(chart)
    for declaration in (each for each in chart.elements() if each.id not in readings):
        if isinstance(declaration, Declaration) and not isinstance(declaration, Enum):
            for message in filter(None, _declaration_errors(chart, declaration)):
                yield ChartDiagnostic("declaration", declaration.id, message)


def _repeats(keyed: Iterable[tuple[Hashable, Named]]) -> Iterator[ChartDiagnostic]:
    seen = set()
    for key, declaration in keyed:
        if key in seen:
            yield ChartDiagnostic(
                "same-name", declaration.id, f"{declaration.name} is declared twice. Rename or delete one."
            )
        seen.add(key)


def _declaration_errors(chart: Chart, declaration: Declaration) -> Iterator[str]:
    name = declaration.name
    if declaration.id in chart.events or declaration.id in chart.speakers:
        yield "" if name.strip() else "Something that is declared has no name. Give it one."
    else:
        yield name_error(name, isinstance(declaration, Query | Command))
    if isinstance(declaration, Event):
        yield from _parameter_errors(name, declaration.fields)
    if isinstance(declaration, Query | Command):
        yield from _parameter_errors(name, declaration.parameters)
    if isinstance(declaration, Variable | Query):
        yield _default_error(chart, declaration)
    if isinstance(declaration, Variable):
        yield from _variable_errors(chart, declaration)


def _parameter_errors(owner: str, parameters: tuple[Parameter, ...]) -> Iterator[str]:
    names = [each.name for each in parameters]
    for name in names:
        if problem := name_error(name) or (name == "self" and "self cannot be a field. Choose another name."):
            yield f"In {owner}: {problem}"
    if len(set(names)) < len(names) or len({each.id for each in parameters}) < len(names):
        yield f"{owner} has two fields with the same name or id. Change one."


def _variable_errors(chart: Chart, variable: Variable) -> Iterator[str]:
    name, low, high = variable.name, variable.minimum, variable.maximum
    if variable.state is not None and variable.state not in chart.states:
        yield f"{name} belongs to a state that is gone. Give it another owner, or delete it."
    if variable.state is not None and variable.game:
        yield f"{name} belongs to the game, so it cannot also belong to a state."
    if variable.game and name in HOST_METHODS:
        yield f"The game's {name} takes cues, so it cannot also be a game variable. Choose another name."
    for bound in (low, high):
        if bound is not None and variable.type not in ("int", "float"):
            yield f"{name} is not a number, so it cannot have a range."
        elif bound is not None and as_type(bound, variable.type) is None:
            yield f"The range of {name} is wrong: {wrong_type(bound, variable.type)}."
    if low is not None and high is not None and low > high:
        yield f"The lowest value of {name} is above its highest. Swap them."
