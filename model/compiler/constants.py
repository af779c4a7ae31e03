"""Finds the variables that only the chart's declarations decide, so that a patch to them reaches saves."""

from collections import Counter
from collections.abc import Iterable, Mapping

from model.chart import Variable, Variant
from model.chart.ids import derived_id
from model.compiler.phrases import fingerprint
from model.compiler.program import CompiledState
from model.engine.core.enums import members_of
from model.script.nodes import Assign, Block, Expr, ExprOp, statements_in
from model.script.scope import Names

_VARYING: tuple[ExprOp, ...] = (
    "field",
    "query",
    "active",
    "visits",
    "elapsed",
    "elapsed_seconds",
    "chance",
    "random",
)


def link_arguments(variables: Mapping[str, Variable], states: Mapping[str, CompiledState]) -> dict[str, Expr]:
    """By parameter: the value that the linking state gives it on entry."""
    return {
        each.variable: each.value
        for state in states.values()
        for each in state.blocks.get("enter", ())
        if isinstance(each, Assign)
        and variables[each.variable].parameter
        and variables[each.variable].state == state.id
    }


def _permanent_default(variable: Variable, names: Names) -> object:
    if enum := names.enum_of(variable.type):
        return sorted(each.id for each in enum.options if each.name in members_of(str(variable.default)))
    return variable.default


def constant_stamps(
    variables: Mapping[str, Variable],
    states: Mapping[str, CompiledState],
    arguments: Mapping[str, Expr],
    blocks: Iterable[Block],
    names: Names,
    variants: Mapping[str, Variant],
) -> dict[str, str]:
    """By variable that no script sets: a text that changes when its value may.

    A link's argument does not count as a script if it reads nothing but such variables of outer states.
    """
    statements = (each for block in blocks for each in statements_in(block))
    assignments = Counter(each.variable for each in statements if isinstance(each, Assign))
    order: dict[str | None, int] = {key: place for place, key in enumerate(states)}
    stamps: dict[str, str] = {}
    for variable in sorted(variables.values(), key=lambda each: order.get(each.state, -1)):
        argument = arguments.get(variable.id)
        if variable.game or assignments[variable.id] > (1 if argument else 0):
            continue
        parts = [repr((_permanent_default(variable, names), variable.minimum, variable.maximum))]
        parts += [repr((x.id, x.values[variable.id])) for x in variants.values() if variable.id in x.values]
        if argument:
            read = [node.value for node in argument.walk() if node.op == "var"]
            outer = all(key in stamps and variables[key].state != variable.state for key in read)
            if argument.uses(*_VARYING) or not outer:
                continue
            parts += [fingerprint(argument), *(stamps[key] for key in read)]
        stamps[variable.id] = derived_id(*parts)
    return stamps
