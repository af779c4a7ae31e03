"""Checks an expression's names and types, and gives its tree."""

import ast
from collections.abc import Sequence
from typing import assert_never

from model import limits
from model.chart import Parameter, Value
from model.chart.value_types import enum_name, is_set, set_of
from model.engine.core.arithmetic import MOST_PLACES
from model.engine.core.values import TYPE_NAMES
from model.script.diagnostics import CheckResult, did_you_mean
from model.script.nodes import UNKNOWN, CompareExpr, ConstExpr, Expr, OperationExpr, ReadExpr, Type
from model.script.scope import Scope
from model.script.syntax.expressions import ExpressionSyntax, parse_expression
from model.script.syntax.source import ParseError, SourceText
from model.script.syntax.vocabulary import (
    ARITHMETIC,
    COMPARISONS,
    FUNCTIONS,
    TIME_STEP,
    YIELDING_FUNCTIONS,
    FunctionName,
    is_function,
)
from model.script.typecheck.context import LineContext
from model.script.typecheck.enums import EnumChecker
from model.script.typecheck.readings import check_output_reading, check_state_reading

_CONSTANTS: dict[type, Type] = {bool: "bool", int: "int", float: "float", str: "text"}
_NUMBERS = ("int", "float", "unknown")
NO_TIME_STEP = "dt is the length of a tick in seconds. Set the chart's ticks per second."
_ARITIES = {"clamp": 3, "lerp": 3, "random": 2, "elapsed": 0, "elapsed_seconds": 0}


def check_expression(text: str, scope: Scope, result: CheckResult, wanted: Type = "unknown") -> Expr:
    """For an expression that stands alone. Its tree is only meaningful if `result` gains no diagnostics."""
    return check_value(parse_expression(text), LineContext(scope, result), wanted)


def check_value(syntax: ExpressionSyntax, context: LineContext, wanted: Type = "unknown") -> Expr:
    if isinstance(syntax.node, ParseError):
        context.report(*syntax.node)
        return UNKNOWN
    return ExpressionChecker(syntax.source, context).expect(syntax.node, wanted)


def type_words(kind: Type) -> str:
    if enum_name(kind):
        return f"a {kind}" if is_set(kind) else f"an option of {kind}"
    return TYPE_NAMES[kind]


def _as_float(value: Expr) -> Expr:
    if value.type != "int":
        return value
    if value.op == "const":
        return ConstExpr("float", float(value.number), value.text)
    return OperationExpr("float", "float", (value,), value.text)


def _unify_numbers(values: Sequence[Expr]) -> tuple[Type, tuple[Expr, ...]]:
    """Numbers brought to one type."""
    types = {value.type for value in values}
    if "unknown" in types:
        return "unknown", tuple(values)
    return ("float", tuple(map(_as_float, values))) if "float" in types else (values[0].type, tuple(values))


class ExpressionChecker:
    """Checks the `ast` nodes that were parsed from `source`, bottom up."""

    def __init__(self, source: SourceText, context: LineContext) -> None:
        self.source, self.context, self.scope = source, context, context.scope

    @property
    def _enums(self) -> EnumChecker:
        return EnumChecker(self)

    def fail(self, node: ast.expr, message: str) -> Expr:
        self.context.report(message, self.source.span_of(node))
        return UNKNOWN

    def expect(self, node: ast.expr, wanted: Type) -> Expr:
        value = self._enums.check(node, wanted) if enum_name(wanted) else None
        return self.convert(node, value or self.check(node), wanted)

    def convert(self, node: ast.expr, value: Expr, wanted: Type) -> Expr:
        if wanted == "float" and value.type == "int":
            return _as_float(value)
        if wanted in ("unknown", value.type) or value.type == "unknown":
            return value
        hint = {
            ("float", "int"): " Use floor() or round().",
            ("int", "bool"): " Compare it with something.",
            ("float", "bool"): " Compare it with something.",
            (enum_name(value.type), "bool"): " Compare it with an option.",
            (enum_name(value.type), set_of(value.type)): f" Write [{value.text}].",
        }.get((value.type, wanted), " Use text()." if wanted == "text" else "")
        found = "a number that may have a fraction" if value.type == "float" else type_words(value.type)
        return self.fail(node, f"{value.text} is {found}, but {type_words(wanted)} is needed here.{hint}")

    def number(self, node: ast.expr) -> Expr:
        value = self.check(node)
        return value if value.type in _NUMBERS else self.convert(node, value, "float")

    def arguments(self, call: ast.Call, parameters: Sequence[Parameter]) -> tuple[Expr, ...]:
        if call.keywords or len(call.args) != len(parameters):
            for each in call.args:
                self.check(each)
            form = f"{self.source.text_of(call.func)}({', '.join(each.name for each in parameters)})"
            return (self.fail(call, f"Give these values, in this order: {form}."),)
        return tuple(self.expect(arg, each.type) for arg, each in zip(call.args, parameters, strict=True))

    def check(self, node: ast.expr) -> Expr:
        text = self.source.text_of(node)
        if self.scope.names.enums and (found := self._enums.check(node)):
            return found
        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                return self._constant(node, value, text)
            case ast.Name():
                return self._name(node, text)
            case ast.Attribute(value=ast.Name(id="event")):
                return self._field(node, text)
            case ast.Attribute(value=ast.Name()):
                return check_output_reading(self, node, text)
            case ast.UnaryOp(op=ast.Not()):
                return OperationExpr("not", "bool", (self.expect(node.operand, "bool"),), text)
            case ast.UnaryOp(op=ast.UAdd()):
                return self.number(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                inner = self.number(node.operand)
                if inner.op == "const" and inner.type != "unknown":
                    return ConstExpr(inner.type, -inner.number, text)
                return OperationExpr("neg", inner.type, (inner,), text)
            case ast.BoolOp():
                parts = tuple(self.expect(each, "bool") for each in node.values)
                return OperationExpr("and" if isinstance(node.op, ast.And) else "or", "bool", parts, text)
            case ast.BinOp() if type(node.op) in ARITHMETIC:
                return self.binary(node, self.check(node.left))
            case ast.Compare() if all(type(op) in COMPARISONS for op in node.ops):
                return self._compare(node, text)
            case ast.IfExp():
                test, yes = self.expect(node.test, "bool"), self.check(node.body)
                no = (
                    self.number(node.orelse)
                    if yes.type in ("int", "float")
                    else self.expect(node.orelse, yes.type)
                )
                kind, branches = _unify_numbers([yes, no])
                return OperationExpr("if", kind, (test, *branches), text)
            case ast.Call(func=ast.Name()):
                return self._call(node, text)
            case ast.List() | ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return self.fail(node, f"{text} works only with the options of an enum. Declare one first.")
        return self.fail(node, f"{text} is not something that a chart can work out.")

    def binary(self, node: ast.BinOp, left: Expr) -> Expr:
        """`left` is the left operand, already checked."""
        op, text = ARITHMETIC[type(node.op)], self.source.text_of(node)
        if op == "+" and left.type == "text":
            return OperationExpr("concat", "text", (left, self.expect(node.right, "text")), text)
        if is_set(left.type):
            return self._enums.combine(node, left)
        if left.type == "unknown":
            self.check(node.right)
            return UNKNOWN
        left = left if left.type in _NUMBERS else self.convert(node, left, "float")
        right = self.number(node.right)
        if "unknown" in (left.type, right.type):
            return UNKNOWN
        is_float = op == "/" or "float" in (left.type, right.type)
        return OperationExpr(op, "float" if is_float else "int", (left, right), text)

    def _constant(self, node: ast.expr, value: Value, text: str) -> Expr:
        if isinstance(value, int | float) and abs(value) > limits.NUMBER:
            return self.fail(node, "This number is past the limit of 2^53.")
        if isinstance(value, str) and any("\ud800" <= c <= "\udfff" for c in value):
            return self.fail(node, "This text holds half of a character.")
        return ConstExpr(_CONSTANTS[type(value)], value, text)

    def _name(self, node: ast.expr, name: str) -> Expr:
        if name in ("true", "false"):
            return ConstExpr("bool", name == "true", name)
        variable = self.scope.variable(name)
        if name == TIME_STEP and not variable:
            rate = self.scope.names.chart.ticks_per_second
            return ConstExpr("float", 1 / rate, name) if rate else self.fail(node, NO_TIME_STEP)
        self.context.use("variable", name, variable.id if variable else None, self.source.span_of(node))
        if variable:
            return ReadExpr("var", variable.type, variable.id, name)
        names = self.scope.names
        if name in names.queries or name in names.commands:
            return self.fail(node, f"{name} needs brackets: {name}().")
        if owner := names.owners.get(name):
            return self.fail(node, f"{name} exists only inside {owner.name}.")
        if advice := self._enums.advice_on(name):
            return self.fail(node, advice)
        hint = did_you_mean(name, self.scope.variables())
        return self.fail(node, f"There is no variable called {name}.{hint or ' Declare it first.'}")

    def _field(self, node: ast.expr, text: str) -> Expr:
        name = text.rpartition(".")[2].strip()
        known = self.scope.fields()
        fields = [each for each in known if each.name == name]
        end = self.source.span_of(node)[1]
        ids: list[str | None] = [each.id for each in fields]
        for found in ids or [None]:
            self.context.use("field", name, found, (end - len(name), end))
        types: set[Type] = {each.type for each in fields}
        if types == {"int", "float"}:
            types = {"float"}
        if len(types) == 1:
            return ReadExpr("field", types.pop(), name, text)
        if types:
            return self.fail(node, f"The events that lead here give {name} different types. Make them agree.")
        hint = did_you_mean(name, (each.name for each in known)) or " Add the field to the event."
        return self.fail(node, f"No event that leads here has a field called {name}.{hint}")

    def _compare(self, node: ast.Compare, text: str) -> Expr:
        operators = tuple(COMPARISONS[type(op)] for op in node.ops)
        first = self.check(node.left) if set(operators) <= {"==", "!="} else self.number(node.left)
        numeric = first.type in ("int", "float")
        rest = [self.number(each) if numeric else self.expect(each, first.type) for each in node.comparators]
        return CompareExpr((first, *rest), operators, text)

    def _call(self, node: ast.Call, text: str) -> Expr:
        name, names = self.source.text_of(node.func), self.scope.names
        if is_function(name) and not (name in YIELDING_FUNCTIONS and name in names.queries):
            found = None if node.keywords else self._function(name, node, text)
            return found or self.fail(node, f"Write it like this: {FUNCTIONS[name]}.")
        query, command = names.queries.get(name), names.commands.get(name)
        if command and not query:
            self.context.use("command", name, command.id, self.source.span_of(node.func))
            return self.fail(node, f"{name} is a command, so it gives no value. Put it on a line of its own.")
        self.context.use("query", name, query.id if query else None, self.source.span_of(node.func))
        if query:
            return ReadExpr("query", query.type, query.id, text, self.arguments(node, query.parameters))
        for each in node.args:
            self.check(each)
        hint = did_you_mean(name, [*names.queries, *FUNCTIONS]) or " Declare it first."
        return self.fail(node.func, f"There is no query called {name}.{hint}")

    def _function(self, name: FunctionName, node: ast.Call, text: str) -> Expr | None:
        args = node.args
        if name == "round" and len(args) == 2:
            return self._round_to(args[0], args[1], text)
        if name not in ("min", "max") and len(args) != _ARITIES.get(name, 1):
            return None
        match name:
            case "abs":
                return OperationExpr(name, (value := self.number(args[0])).type, (value,), text)
            case "floor" | "round":
                return OperationExpr(name, "int", (self.number(args[0]),), text)
            case "sqrt":
                square = self.expect(args[0], "float")
                if square.op == "const" and square.type == "float" and square.number < 0:
                    return self.fail(args[0], "A negative number has no square root.")
                return OperationExpr(name, "float", (square,), text)
            case "lerp":
                return OperationExpr(name, "float", tuple(self.expect(each, "float") for each in args), text)
            case "clamp":
                return self._clamp(node, text)
            case "min" | "max":
                if len(args) < 2:
                    return None
                if len(args) > limits.ARGUMENTS:
                    return self.fail(node, f"{name} takes at most {limits.ARGUMENTS} values.")
                kind, values = _unify_numbers([self.number(each) for each in args])
                return OperationExpr(name, kind, values, text)
            case "text":
                return OperationExpr(name, "text", (self.check(args[0]),), text)
            case "chance":
                odds = self.expect(args[0], "float")
                if odds.op == "const" and odds.type == "float" and not 0 <= odds.number <= 1:
                    return self.fail(args[0], "A chance runs from 0 to 1: write 0.25 for one time in four.")
                return OperationExpr(name, "bool", (odds,), text)
            case "random":
                return OperationExpr(name, *_unify_numbers([self.number(each) for each in args]), text)
            case "elapsed_seconds":
                if self.scope.state is None:
                    return self.fail(node, f"{name}() counts the time in a state, so it needs to be in one.")
                return ReadExpr(name, "float", self.scope.state, text)
            case "elapsed":
                if self.scope.state is None:
                    return self.fail(node, "elapsed() counts the ticks in a state, so it needs to be in one.")
                return ReadExpr(name, "int", self.scope.state, text)
            case "active" | "visits":
                if not (isinstance(path := args[0], ast.Constant) and isinstance(path.value, str)):
                    return None
                if name == "active" and (reading := check_state_reading(self, path, path.value, text)):
                    return reading
                state = self._state(path, path.value)
                return (
                    ReadExpr(name, "bool" if name == "active" else "int", state, text) if state else UNKNOWN
                )
            case _:
                assert_never(name)

    def _round_to(self, number: ast.expr, digits: ast.expr, text: str) -> Expr:
        value, places = self.expect(number, "float"), self.expect(digits, "int")
        if places.op == "const" and places.type == "int" and abs(places.number) > MOST_PLACES:
            return self.fail(digits, f"round takes from -{MOST_PLACES} to {MOST_PLACES} places.")
        return OperationExpr("round_to", "float", (value, places), text)

    def _clamp(self, node: ast.Call, text: str) -> Expr:
        """As `min(max(x, low), high)`."""
        kind, (value, low, high) = _unify_numbers([self.number(each) for each in node.args])
        if kind != "unknown" and low.op == "const" and high.op == "const" and low.number > high.number:
            return self.fail(node, f"The low end comes first: clamp({value.text}, {high.text}, {low.text}).")
        return OperationExpr("min", kind, (OperationExpr("max", kind, (value, low), text), high), text)

    def _state(self, node: ast.expr, path: str) -> str | None:
        tree = self.scope.names.tree
        found = tree.lookup(path)
        self.context.use("state", path, found[0] if len(found) == 1 else None, self.source.span_of(node))
        if len(found) == 1:
            return found[0]
        if found:
            self.fail(
                node, f'Several states are called {path}. Write "{tree.short_path(found[0])}" or the like.'
            )
        else:
            hint = did_you_mean(path, self.scope.names.state_names)
            self.fail(node, f"There is no state called {path}.{hint}")
        return None
