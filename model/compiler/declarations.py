"""What can be wrong with variables, events, queries, commands, outputs and speakers."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

from model.chart import ZERO, Chart, Command, Declaration, Event, Named, Parameter, Query, Value, Variable
from model.compiler.diagnostics import ChartDiagnostic
from model.engine.core.values import as_type, wrong_type
from model.script.naming import HOST_METHODS, name_error


def given_default(declaration: Variable | Query) -> Value:
    """The starting value or default answer as it is written, or else the type's zero."""
    return ZERO[declaration.type] if declaration.default is None else declaration.default


def declared_default(declaration: Variable | Query) -> Any:
    """The starting value or default answer, of the declared type; None if it is of another."""
    return as_type(given_default(declaration), declaration.type)


def check_declarations(chart: Chart) -> Iterator[ChartDiagnostic]:
    host = [
        *chart.queries.values(),
        *chart.commands.values(),
        *(v for v in chart.variables.values() if v.game),
    ]
    yield from _repeats((each.name, each) for each in host)
    yield from _repeats(((each.state, each.name), each) for each in chart.variables.values())
    for table in (chart.events, chart.outputs, chart.speakers):
        yield from _repeats((each.name, each) for each in table.values())
    for declaration in chart.elements():
        if isinstance(declaration, Declaration):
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
    if isinstance(declaration, Variable | Query) and declared_default(declaration) is None:
        yield f"The default of {name} is wrong: {wrong_type(declaration.default, declaration.type)}."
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
