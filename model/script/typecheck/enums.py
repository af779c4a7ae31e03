"""Checks options and sets. A bare `friend` takes its enum from the type that is wanted where it stands."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from model import limits
from model.chart import Enum, Option
from model.chart.value_types import enum_name, is_set, set_of
from model.script.diagnostics import did_you_mean
from model.script.nodes import UNKNOWN, CompareExpr, ConstExpr, Expr, OperationExpr, Type
from model.script.syntax.source import ColumnSpan
from model.script.syntax.vocabulary import COMPARISONS

if TYPE_CHECKING:
    from model.script.typecheck.expressions import ExpressionChecker

COUNT = "count"
"""A query or a command of this name hides the function."""


def _constant(kind: Type, options: Sequence[Option], text: str) -> ConstExpr:
    return ConstExpr(kind, ", ".join(x.name for x in options), text, tuple(sorted(x.id for x in options)))


def _lists_options(node: ast.expr) -> bool:
    """Whether it is written as a set, as `[rose] if kind else []` is."""
    if isinstance(node, ast.IfExp):
        return _lists_options(node.body) or _lists_options(node.orelse)
    return isinstance(node, ast.List)


class EnumChecker:
    """The part of an `ExpressionChecker` that knows enums."""

    def __init__(self, checker: ExpressionChecker) -> None:
        self._checker, self._source, self._names = checker, checker.source, checker.scope.names

    def check(self, node: ast.expr, wanted: Type = "unknown") -> Expr | None:
        """None if the node needs nothing that is known here."""
        checker, enum = self._checker, self._names.enum_of(wanted)
        match node:
            case ast.Attribute(value=ast.Name() as owner) if self._source.text_of(owner) in self._names.enums:
                return self._qualified(node, self._names.enums[self._source.text_of(owner)])
            case ast.Name() if enum and not self._is_other_value(node, enum):
                return self._option(node, enum, self._source.text_of(node), self._source.span_of(node))
            case ast.Constant(value=str() as name) if enum:
                return self._option(node, enum, name, self._source.span_of(node))
            case ast.List():
                return self._set(node, enum)
            case ast.IfExp() if enum:
                test = checker.expect(node.test, "bool")
                branches = (checker.expect(each, wanted) for each in (node.body, node.orelse))
                return OperationExpr("if", wanted, (test, *branches), self._source.text_of(node))
            case ast.BinOp(op=ast.Add() | ast.Sub()) if enum and is_set(wanted):
                return self.combine(node, checker.expect(node.left, wanted))
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return self._membership(node)
            case ast.Compare(ops=[ast.Eq() | ast.NotEq() as sign]) if self._needs_type(node.left):
                right = checker.check(node.comparators[0])
                sides = (checker.expect(node.left, right.type), right)
                return CompareExpr(sides, (COMPARISONS[type(sign)],), self._source.text_of(node))
            case ast.Call(func=ast.Name(), args=[counted], keywords=[]) if self._is_count(node):
                return self._count(node, counted)
        return None

    def combine(self, node: ast.BinOp, left: Expr) -> Expr:
        """`gifts + rose` or `gifts - [rose, tea]`, where `left` has been checked."""
        enum = self._names.enum_of(left.type)
        if not enum:
            return UNKNOWN
        if not isinstance(node.op, ast.Add | ast.Sub):
            return self._checker.fail(node, f"{left.text} is a set, so it takes only + and -.")
        wanted = left.type if _lists_options(node.right) else enum.name
        right = self.check(node.right, wanted) or self._checker.check(node.right)
        if right.type != enum.name:
            right = self._checker.convert(node.right, right, left.type)
        sides, text = (left, right), self._source.text_of(node)
        return OperationExpr(
            "union" if isinstance(node.op, ast.Add) else "difference", left.type, sides, text
        )

    def advice_on(self, name: str) -> str:
        """What to say of a name that is no variable, if it is an enum or an option."""
        if (enum := self._names.enums.get(name)) and enum.options:
            return f"{name} is an enum. Write one of its options, like {name}.{enum.options[0].name}."
        if owners := self._names.enums_with.get(name):
            return f"{name} is an option, and its enum is not known here. Write {owners[0].name}.{name}."
        return ""

    def _is_other_value(self, node: ast.Name, enum: Enum) -> bool:
        name = self._source.text_of(node)
        is_known = self._checker.scope.variable(name) or name in self._names.owners
        return not enum.option(name) and bool(is_known or name in ("true", "false", *self._names.queries))

    def _needs_type(self, node: ast.expr) -> bool:
        """Whether it can be read only once the other operand has been."""
        if not isinstance(node, ast.Name):
            return isinstance(node, ast.List)
        variable = self._checker.scope.variable(name := self._source.text_of(node))
        return name in self._names.enums_with and not (variable and enum_name(variable.type))

    def _qualified(self, node: ast.Attribute, enum: Enum) -> Expr:
        self._checker.context.use("enum", enum.name, enum.id, self._source.span_of(node.value))
        name, end = self._source.text_of(node).rpartition(".")[2].strip(), self._source.span_of(node)[1]
        return self._option(node, enum, name, (end - len(name), end))

    def _option(self, node: ast.expr, enum: Enum, name: str, span: ColumnSpan) -> Expr:
        option = enum.option(name)
        self._checker.context.use("option", name, option.id if option else None, span, enum.name)
        if option:
            return _constant(enum.name, [option], self._source.text_of(node))
        hint = did_you_mean(name, (each.name for each in enum.options)) or " Add it to the enum."
        self._checker.context.report(f"{enum.name} has no option called {name}.{hint}", span)
        return UNKNOWN

    def _set(self, node: ast.List, enum: Enum | None) -> Expr:
        checker, text = self._checker, self._source.text_of(node)
        if len(node.elts) > limits.ARGUMENTS:
            return checker.fail(node, f"At most {limits.ARGUMENTS} options can be listed here.")
        members = [checker.check(each) for each in node.elts[: 0 if enum else 1]]
        enum = enum or (self._names.enums.get(members[0].type) if members else None)
        if not enum:
            is_reported = members and members[0].type == "unknown"
            message = "Square brackets list an enum's options, like [Gift.rose, Gift.tea]."
            return UNKNOWN if is_reported else checker.fail(node, message)
        members += [checker.expect(each, enum.name) for each in node.elts[len(members) :]]
        if all(each.op == "const" for each in members):
            listed = {each.value for each in members}
            return _constant(set_of(enum.name), [each for each in enum.options if each.name in listed], text)
        return OperationExpr("set", set_of(enum.name), tuple(members), text)

    def _membership(self, node: ast.Compare) -> Expr:
        checker, [holder], text = self._checker, node.comparators, self._source.text_of(node)
        if isinstance(holder, ast.List) and not self._needs_type(node.left):
            option = checker.check(node.left)
            if option.type not in self._names.enums:
                message = f"{option.text} is not an option of an enum, so in cannot look for it. Use ==."
                return UNKNOWN if option.type == "unknown" else checker.fail(node.left, message)
            held = checker.expect(holder, set_of(option.type))
        else:
            held = self._expect_set(holder, "in looks inside a set")
            option = checker.expect(node.left, enum_name(held.type) or "unknown")
        if isinstance(node.ops[0], ast.In):
            return OperationExpr("in", "bool", (option, held), text)
        found = OperationExpr("in", "bool", (option, held), f"{option.text} in {held.text}")
        return OperationExpr("not", "bool", (found,), text)

    def _is_count(self, node: ast.Call) -> bool:
        names = self._names
        is_hidden = COUNT in names.queries or COUNT in names.commands
        return self._source.text_of(node.func) == COUNT and bool(names.enums) and not is_hidden

    def _count(self, node: ast.Call, counted: ast.expr) -> Expr:
        held = self._expect_set(counted, "count() counts the options in a set")
        return OperationExpr("count", "int", (held,), self._source.text_of(node))

    def _expect_set(self, node: ast.expr, purpose: str) -> Expr:
        held = self._checker.check(node)
        if is_set(held.type) or held.type == "unknown":
            return held
        return self._checker.fail(node, f"{purpose}, and {held.text} is not one.")
