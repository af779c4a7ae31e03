"""Translates a parsed ECMAScript expression into script, making its implicit conversions explicit."""

import ast
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

from model import limits
from model.chart import ValueType
from model.chart.tree import join_path
from model.engine.core.values import TYPE_NAMES
from model.importers.scxml.ecmascript import NoEquivalent, call, negative, repeatable
from model.script.inference.solver import CONSTANT_TYPES
from model.script.naming import name_error
from model.script.syntax.quoting import quote_text
from model.script.syntax.vocabulary import FUNCTIONS

_NUMBERS = ("int", "float")


class TypedExpression(NamedTuple):
    node: ast.expr
    type: ValueType

    @property
    def text(self) -> str:
        if len(text := ast.unparse(self.node)) > limits.EXPRESSION_LENGTH - 200:
            raise NoEquivalent("This expression is too long once translated.")
        return text


def identifier(name: str) -> str:
    """A name of data or of a field as a script can spell it."""
    plain = "".join(c if f"a{c}".isidentifier() else "_" for c in name)
    return f"data_{plain.lstrip('_')}" if name_error(plain) or plain in ("self", *FUNCTIONS) else plain


class ExpressionTranslator:
    def __init__(
        self,
        variables: Mapping[str, tuple[str, ValueType]],
        field: Callable[[str], ValueType],
        states: Container[str],
    ) -> None:
        """`variables` gives the name and type for each data id."""
        self.variables, self.field, self.states = variables, field, states

    def as_type(self, node: ast.expr, wanted: ValueType) -> TypedExpression:
        """For a value that is stored, which ECMAScript would not convert."""
        value = self.value(node)
        if value.type != wanted and (value.type, wanted) != ("int", "float"):
            found, held = TYPE_NAMES[value.type], TYPE_NAMES[wanted]
            raise NoEquivalent(f"This stores {found} where {held} is kept, and a type cannot change.")
        return value

    def test(self, node: ast.expr) -> TypedExpression:
        if isinstance(node, ast.BoolOp):
            return TypedExpression(
                ast.BoolOp(node.op, [self.test(each).node for each in node.values]), "bool"
            )
        return _truth(self.value(node), ast.NotEq())

    def number(self, node: ast.expr) -> TypedExpression:
        return _number(self.value(node))

    def value(self, node: ast.expr) -> TypedExpression:
        match node:
            case ast.Constant(value=bool(truth)):
                return TypedExpression(ast.Name(str(truth).lower()), "bool")
            case ast.Constant(value=str(text)):
                return TypedExpression(ast.Name(quote_text(text)), "text")
            case ast.Constant(value=int(number) | float(number)):
                plain = ast.Constant(abs(number))
                return TypedExpression(
                    ast.UnaryOp(ast.USub(), plain) if number < 0 else plain, CONSTANT_TYPES[type(number)]
                )
            case ast.Name(id=name) if name in self.variables:
                return TypedExpression(ast.Name(self.variables[name][0]), self.variables[name][1])
            case ast.Name(id=name):
                known = name.startswith(("_", "Math."))
                raise NoEquivalent(
                    f"{name} has no equivalent." if known else f"{name} is not plain data here."
                )
            case ast.Attribute(attr=name):
                return TypedExpression(ast.Attribute(node.value, identifier(name)), self.field(name))
            case ast.UnaryOp(op=ast.Not(), operand=ast.BoolOp() as inner):
                return TypedExpression(ast.UnaryOp(node.op, self.test(inner).node), "bool")
            case ast.UnaryOp(op=ast.Not()):
                return _truth(self.value(node.operand), ast.Eq())
            case ast.UnaryOp():
                value = self.number(node.operand)
                return (
                    value
                    if isinstance(node.op, ast.UAdd)
                    else TypedExpression(ast.UnaryOp(node.op, value.node), value.type)
                )
            case ast.BoolOp():
                return self._logic(node)
            case ast.BinOp():
                return _arithmetic(self.value(node.left), node.op, self.value(node.right))
            case ast.Compare():
                return _comparison(self.value(node.left), node.ops[0], self.value(node.comparators[0]))
            case ast.IfExp():
                return _either(self.test(node.test), self.value(node.body), self.value(node.orelse))
            case ast.Call(func=ast.Name(id=name)):
                return self._call(name, node.args)
        raise NoEquivalent("This expression has no equivalent.")

    def _logic(self, node: ast.BoolOp) -> TypedExpression:
        """`a || b` gives one of its sides, which need not be true or false."""
        *others, result = values = [self.value(each) for each in node.values]
        if all(value.type == "bool" for value in values):
            return TypedExpression(ast.BoolOp(node.op, [value.node for value in values]), "bool")
        if len(others) > limits.BLOCK_DEPTH:
            raise NoEquivalent("This expression is too long once translated.")
        for value in reversed(others):
            repeatable(value.node)
            sides = (value, result) if isinstance(node.op, ast.Or) else (result, value)
            result = _either(_truth(value, ast.NotEq()), *sides)
        return result

    def _call(self, name: str, arguments: list[ast.expr]) -> TypedExpression:
        if name == "active":
            state = str(getattr(arguments[0], "value", ""))
            if state not in self.states:
                raise NoEquivalent(f"There is no state with the id {state[:60]}.")
            return TypedExpression(call(name, ast.Name(quote_text(join_path([state])))), "bool")
        if name == "text":
            return _text(self.value(arguments[0]))
        values = [self.number(each) for each in arguments]
        if name == "chance" and (odds := _constant(values[0].node)) is not None and not 0 <= odds <= 1:
            return TypedExpression(ast.Name("true" if odds > 1 else "false"), "bool")
        if name == "sqrt" and (_constant(values[0].node) or 0) < 0:
            raise NoEquivalent("The root of a negative number has no equivalent.")
        kinds: dict[str, ValueType] = {"chance": "bool", "floor": "int", "sqrt": "float"}
        return TypedExpression(
            call(name, *(value.node for value in values)), kinds.get(name) or _wider(*values)
        )


def _constant(node: ast.expr) -> float | None:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.UnaryOp(op=ast.USub()) if (inner := _constant(node.operand)) is not None:
            return -inner
    return None


def _wider(*values: TypedExpression) -> ValueType:
    return "float" if any(value.type == "float" for value in values) else "int"


def _truth(value: TypedExpression, op: ast.cmpop) -> TypedExpression:
    """Whether a value differs from, or equals, the false one of its type."""
    if value.type == "bool":
        return (
            value
            if isinstance(op, ast.NotEq)
            else TypedExpression(ast.UnaryOp(ast.Not(), value.node), "bool")
        )
    return TypedExpression(
        ast.Compare(value.node, [op], [ast.Name('""' if value.type == "text" else "0")]), "bool"
    )


def _number(value: TypedExpression) -> TypedExpression:
    if value.type == "text":
        raise NoEquivalent("Using a text as a number has no equivalent.")
    return (
        TypedExpression(ast.IfExp(value.node, ast.Constant(1), ast.Constant(0)), "int")
        if value.type == "bool"
        else value
    )


def _text(value: TypedExpression) -> TypedExpression:
    return value if value.type == "text" else TypedExpression(call("text", value.node), "text")


def _either(test: TypedExpression, yes: TypedExpression, no: TypedExpression) -> TypedExpression:
    if yes.type != no.type and not (yes.type in _NUMBERS and no.type in _NUMBERS):
        raise NoEquivalent("This gives values of different types, and a type cannot change.")
    return TypedExpression(
        ast.IfExp(test.node, yes.node, no.node), yes.type if yes.type == no.type else "float"
    )


def _arithmetic(left: TypedExpression, op: ast.operator, right: TypedExpression) -> TypedExpression:
    if isinstance(op, ast.Add) and "text" in (left.type, right.type):
        return TypedExpression(ast.BinOp(_text(left).node, op, _text(right).node), "text")
    left, right = _number(left), _number(right)
    kind = "float" if isinstance(op, ast.Div) else _wider(left, right)
    if not isinstance(op, ast.Mod):
        return TypedExpression(ast.BinOp(left.node, op, right.node), kind)
    # ECMAScript's remainder has the sign of the left side; the chart's has that of the right.
    size = right.node if isinstance(right.node, ast.Constant) else call("abs", repeatable(right.node))
    plain = ast.BinOp(repeatable(left.node), op, size)
    if isinstance(left.node, ast.Constant):
        return TypedExpression(plain, kind)
    mirrored = negative(ast.BinOp(negative(left.node), op, size))
    return TypedExpression(
        ast.IfExp(ast.Compare(left.node, [ast.GtE()], [ast.Constant(0)]), plain, mirrored), kind
    )


def _comparison(left: TypedExpression, op: ast.cmpop, right: TypedExpression) -> TypedExpression:
    alike = left.type == right.type or (left.type in _NUMBERS and right.type in _NUMBERS)
    if isinstance(op, ast.Is | ast.IsNot):
        if not alike:
            return TypedExpression(ast.Name("false" if isinstance(op, ast.Is) else "true"), "bool")
        op = ast.Eq() if isinstance(op, ast.Is) else ast.NotEq()
    if not (alike and isinstance(op, ast.Eq | ast.NotEq)):
        left, right = _number(left), _number(right)
    return TypedExpression(ast.Compare(left.node, [op], [right.node]), "bool")
