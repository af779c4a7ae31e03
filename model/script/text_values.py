"""The fixed texts that a chart's scripts give to a variable, or compare it with."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from model.script.nodes import (
    Assign,
    CompareExpr,
    ConstExpr,
    Expr,
    expressions_in,
    statements_in,
    values_in,
)
from model.script.typecheck.elements import ElementScripts


class TextComparison(NamedTuple):
    variable: str
    text: ConstExpr
    comparison: CompareExpr


def texts_assigned(scripts: Iterable[ElementScripts]) -> dict[str, list[str | None]]:
    """By text variable. None stands for a value that is worked out, and so may be any text."""
    assigned: dict[str, list[str | None]] = {}
    for block in (block for each in scripts for block in each.blocks.values()):
        for statement in statements_in(block):
            if isinstance(statement, Assign):
                assigned.setdefault(statement.variable, []).extend(_texts(statement.value))
    return assigned


def _texts(value: Expr) -> Iterator[str | None]:
    if value.op == "if":
        yield from (text for branch in value.args[1:] for text in _texts(branch))
    else:
        yield value.value if value.op == "const" and isinstance(value.value, str) else None


def text_comparisons(scripts: ElementScripts) -> Iterator[TextComparison]:
    roots = [
        *(root for block in scripts.blocks.values() for root in expressions_in(block)),
        *filter(None, (scripts.guard, scripts.delay, scripts.expression)),
        *values_in(scripts.choice + (scripts.reason or ())),
    ]
    for node in (node for root in roots for node in root.walk()):
        if node.op == "compare" and node.args[0].type == "text":
            for pair in pairwise(node.args):
                for variable, text in (pair, pair[::-1]):
                    if variable.op == "var" and text.op == "const" and text.type == "text":
                        yield TextComparison(variable.value, text, node)
