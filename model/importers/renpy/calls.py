"""Rewrites what a call passes to a label, and what the label returns, as assignments."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from model.importers.renpy.statements import Script, Statement, parse_value, statements_in
from model.importers.renpy.variables import assignments_of

_Parameters = dict[str, ast.expr | None]
"""Each one's default."""


def pass_values(script: Script) -> None:
    """A call whose values cannot be matched with its label's parameters keeps them, and is refused later."""
    labels = {
        x.name: _parameters(x.code) for file in script.files for x in statements_in(file) if x.kind == "label"
    }
    holders = Counter(name for each in labels.values() for name in each or ())
    holders.update({name for name, *_ in script.definitions})
    holders.update({name for name, _ in assignments_of(script)})
    shared = {name for name, count in holders.items() if count > 1}
    for file in script.files:
        for body in [file, *(each.body for each in statements_in(file))]:
            body[:] = [new for each in body for new in _rewritten(each, labels, shared)]


def _parameters(written: str) -> _Parameters | None:
    function = parse_value(f"lambda {written[1:-1]}: 0")
    if not isinstance(function, ast.Lambda) or function.args.vararg or function.args.kwarg:
        return None
    names, defaults = [each.arg for each in function.args.args], function.args.defaults
    return dict(zip(names, [*[None] * (len(names) - len(defaults)), *defaults], strict=True))


def _arguments(written: str, parameters: _Parameters) -> dict[str, ast.expr] | None:
    call = parse_value(f"f{written or '()'}")
    if not isinstance(call, ast.Call) or len(call.args) > len(parameters):
        return None
    given = (
        parameters
        | dict(zip(parameters, call.args, strict=False))
        | {x.arg or "": x.value for x in call.keywords}
    )
    values: dict[str, ast.expr] = {}
    for name, value in given.items():
        if name not in parameters or value is None or isinstance(value, ast.Starred):
            return None
        if any(isinstance(each, ast.Name) and each.id in values for each in ast.walk(value)):
            return None
        if ast.unparse(value) != name:
            values[name] = value
    return values


def _rewritten(
    statement: Statement, labels: dict[str, _Parameters | None], shared: set[str]
) -> Iterator[Statement]:
    """Ren'Py puts a parameter's old value back after the call, which matters if the name is shared."""

    def assignment(name: str, value: str) -> Statement:
        return Statement(
            "python", replace(statement.block, comments=[], follows_gap=False), code=f"{name} = {value}"
        )

    parameters = labels.get(statement.name) if statement.kind == "call" else None
    if statement.kind == "return" and statement.code:
        yield from (assignment("_return", statement.code), statement)
    elif parameters is not None and (values := _arguments(statement.code, parameters)) is not None:
        kept = {
            name: f"{name}_before_{statement.name.replace('.', '_')}" for name in values if name in shared
        }
        yield from (assignment(copy, name) for name, copy in kept.items())
        yield from (assignment(name, ast.unparse(value)) for name, value in values.items())
        yield replace(statement, code="")
        yield from (assignment(name, copy) for name, copy in kept.items())
    else:
        yield replace(statement, code=statement.code or "()") if parameters else statement
