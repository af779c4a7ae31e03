"""Translates the Python that a script can also say. The rest raises `UnsupportedError`."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field

from model.importers.story import code
from model.importers.story.code import NUMBERS, Code, call, constant, joined, operation
from model.importers.story.names import NameTable
from model.importers.story.passages import UnsupportedError
from model.script.syntax.vocabulary import ARITHMETIC, COMPARISONS

_ROUNDINGS = {"int": code.truncated, "round": code.rounded_to_even}


@dataclass
class Values:
    names: NameTable
    types: dict[str, str] = field(default_factory=dict)
    """Of the variables that a chart can hold."""
    used: dict[str, None] = field(default_factory=dict)
    own: dict[str, None] = field(default_factory=dict)
    """The text variables that the story did not have."""

    def own_variable(self, wanted: str) -> Code:
        self.own[name := self.names.name(wanted, "own")] = None
        return Code(name, "text")

    def variable(self, name: str) -> Code:
        if name not in self.types:
            raise UnsupportedError
        self.used[name] = None
        return Code(self.names.name(name), self.types[name])

    def test(self, node: ast.expr | None) -> Code:
        """Whether Python takes it as true."""
        match node:
            case ast.BoolOp(op, values):
                return joined(
                    "and" if isinstance(op, ast.And) else "or", [self.test(each) for each in values]
                )
        value = self.value(node)
        return (
            value
            if value.type == "bool"
            else operation(value, "!=", constant("" if value.type == "text" else 0))
        )

    def value(self, node: ast.expr | None) -> Code:
        match node:
            case ast.Constant(bool() | int() | float() | str() as value) if (
                str(value).replace("\n", "").isprintable()
            ):
                return constant(value)
            case ast.Name(name) | ast.Attribute(ast.Name("store"), name):
                return self.variable(name)
            case ast.UnaryOp(ast.Not(), operand):
                return code.opposite(self.test(operand))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                [number] = self._numbers([operand])
                return code.negative(number) if isinstance(sign, ast.USub) else number
            case ast.BoolOp(op, values):
                parts = [self.value(each) for each in values]
                if all(each.type == "bool" for each in parts):
                    return joined("and" if isinstance(op, ast.And) else "or", parts)
            case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
                return arithmetic(self.value(left), ARITHMETIC[type(op)], self.value(right))
            case ast.Compare(left, operators, others):
                links = zip([left, *others], operators, others, strict=False)
                tests = [self._comparison(*each) for each in links]
                return joined("and", tests if len(tests) == 1 else [*map(code.repeatable, tests)])
            case ast.IfExp(test, body, orelse):
                yes, no = _alike(self.value(body), self.value(orelse))
                return code.conditional(yes, self.test(test), no)
            case ast.Call(function, arguments, []):
                return self._call(ast.unparse(function), arguments)
        raise UnsupportedError

    def _numbers(self, nodes: Sequence[ast.expr]) -> list[Code]:
        values = [self.value(each) for each in nodes]
        if any(each.type not in NUMBERS for each in values):
            raise UnsupportedError
        return values

    def _comparison(self, left: ast.expr, operator: ast.cmpop, right: ast.expr) -> Code:
        match operator, right:
            case ast.In() | ast.NotIn(), ast.Tuple([_, *_] as items) | ast.List([_, *_] as items):
                found = joined("or", [code.repeatable(self._comparison(left, ast.Eq(), x)) for x in items])
                return found if isinstance(operator, ast.In) else code.opposite(found)
            case ast.Is() | ast.IsNot(), ast.Constant(bool()):
                operator = ast.Eq() if isinstance(operator, ast.Is) else ast.NotEq()
        first, second = _alike(self.value(left), self.value(right))
        sign = COMPARISONS.get(type(operator))
        if not sign or (sign not in ("==", "!=") and first.type not in NUMBERS):
            raise UnsupportedError
        return operation(first, sign, second)

    def _call(self, function: str, arguments: Sequence[ast.expr]) -> Code:
        match function, len(arguments):
            case "_", 1:
                return self.value(arguments[0])
            case "str", 1:
                return code.as_text(self.value(arguments[0]))
            case "renpy.random.random" | "random.random", 0:
                return call("random", "float", constant(0.0), constant(1.0), is_unsigned=True)
            case "renpy.random.randint" | "random.randint", 2:
                return call("random", "int", *self._numbers(arguments))
            case "int" | "round", 1:
                return _ROUNDINGS[function](*self._numbers(arguments))
            case name, count if (name == "abs" and count == 1) or (name in ("min", "max") and count > 1):
                numbers = self._numbers(arguments)
                return call(name, code.number_type(*numbers), *numbers)
        raise UnsupportedError


def arithmetic(left: Code, operator: str, right: Code) -> Code:
    _alike(left, right)
    if left.type not in NUMBERS and (left.type, operator) != ("text", "+"):
        raise UnsupportedError
    return operation(left, operator, right)


def _alike(first: Code, second: Code) -> tuple[Code, Code]:
    if first.type != second.type and not (first.type in NUMBERS and second.type in NUMBERS):
        raise UnsupportedError
    return first, second
