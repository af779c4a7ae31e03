"""Portable code for the operations on sets. None of them can fail."""

from collections.abc import Sequence
from functools import reduce

from model.compiler.codegen import tree
from model.compiler.codegen.routine import M, call, constant
from model.compiler.codegen.tree import BOOL, INT, TEXT, Apply, Term
from model.engine.core.enums import members_of
from model.script.nodes import SetOp

_MOST_COMPARED = 8


def set_operation(op: SetOp, kind: str, operands: Sequence[Term]) -> Term:
    """`kind` is the type of the result."""
    match op:
        case "in":
            return _membership(*operands)
        case "count":
            return call(INT, "count_options", *operands)
        case "difference":
            return call(TEXT, "set_difference", *operands)
        case "set" | "union":
            return reduce(lambda first, second: call(TEXT, "set_union", M, kind, first, second), operands)


def _membership(option: Term, held: Term) -> Term:
    """A few listed options are quicker to compare one by one."""
    names = members_of(str(held.value)) if isinstance(held, tree.Constant) else []
    if not (tree.is_simple(option) and 0 < len(names) <= _MOST_COMPARED):
        return call(BOOL, "has_option", option, held)
    tests = tuple(Apply(BOOL, "==", (option, constant(name))) for name in names)
    return Apply(BOOL, "or", tests) if len(tests) > 1 else tests[0]
