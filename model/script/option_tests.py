"""Which of an enum's options a run of conditions leaves out."""

from collections.abc import Sequence
from typing import NamedTuple

from model.engine.core.enums import members_of
from model.script.nodes import Expr
from model.script.scope import Names


class Coverage(NamedTuple):
    subject: Expr
    missed: list[str]
    """The names of the options for which none of the conditions holds."""


def coverage_of(tests: Sequence[Expr], names: Names) -> Coverage | None:
    """None unless every test does nothing but compare one and the same value with options."""
    nodes = (node for test in tests[:1] for node in test.walk())
    subject = next((node for node in nodes if node.op != "const" and node.type in names.enums), None)
    if subject is None or subject.uses("chance", "random"):
        return None
    options = [each.name for each in names.enums[subject.type].options]
    covered: set[str] = set()
    for test in tests:
        if (passing := _passing(test, subject, set(options))) is None:
            return None
        covered |= passing
    return Coverage(subject, [each for each in options if each not in covered])


def _passing(test: Expr, subject: Expr, options: set[str]) -> set[str] | None:
    """The options for which the test holds."""
    if test.op in ("not", "and", "or"):
        parts = [part for each in test.args if (part := _passing(each, subject, options)) is not None]
        if len(parts) < len(test.args):
            return None
        if test.op == "not":
            return options - parts[0]
        return set.union(*parts) if test.op == "or" else set.intersection(*parts)
    if test.op not in ("in", "compare") or len(test.args) != 2:
        return None
    left, right = test.args[::-1] if test.op == "compare" and test.args[0].op == "const" else test.args
    if right.op != "const" or not _is_same(left, subject):
        return None
    listed = set(members_of(str(right.value)))
    return options - listed if test.value == ("!=",) else listed


def _is_same(one: Expr, other: Expr) -> bool:
    first, second = ([(x.op, x.value, len(x.args)) for x in each.walk()] for each in (one, other))
    return first == second
