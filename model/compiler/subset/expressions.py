"""Reads the subset's expressions. mypy has checked them; this works out types in order to print them."""

import ast
from dataclasses import replace

from model.compiler.codegen import tree
from model.compiler.codegen.tree import BOOL, FLOAT, INT, NONE, TEXT, Apply, CodeType, Operator, Term
from model.compiler.subset.scopes import Namespace, SubsetError, outside_subset

_ARITHMETIC: dict[type, Operator] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
}  # fmt: skip
_COMPARISONS: dict[type, Operator] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip
_CONSTANTS = {bool: BOOL, int: INT, float: FLOAT, str: TEXT, type(None): NONE}
_COLLECTIONS = ("list", "map")


class ExpressionReader:
    def __init__(self, names: Namespace) -> None:
        self.names = names

    def test(self, node: ast.expr) -> Term:
        """Languages disagree on whether 0 and "" are true, so only bools and collections may be tested."""
        term = self.read(node)
        if term.type.name in _COLLECTIONS and not term.type.optional:
            return Apply(BOOL, "has items", (term,))
        if term.type != BOOL:
            raise SubsetError(node, f"compare {ast.unparse(node)} with something; only a bool can be tested")
        return term

    def read(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(value=bool() | int() | float() | str() | None as value):
                return tree.Constant(_CONSTANTS[type(value)], value)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
                return tree.Constant(_CONSTANTS[type(number)], -number)
            case ast.Name(id=name):
                if name not in self.names.values:
                    raise SubsetError(node, f"{name} is unknown here; a local lasts to the end of its block")
                return tree.Name(self.names.values[name], name)
            case ast.Attribute(value=value, attr=name):
                owner = self.read(value)
                if name in self.names.records.get(owner.type.name, ()):
                    return tree.Member(self.names.records[owner.type.name][name], owner, name)
            case ast.Subscript():
                return self._subscript(node)
            case ast.List(elts=nodes):
                items = tuple(map(self.read, nodes))
                return tree.NewList(CodeType("list", (items[0].type if items else NONE,)), items)
            case ast.Dict(keys=keys, values=values) if None not in keys:
                pairs = tuple((self.read(k), self.read(v)) for k, v in zip(keys, values, strict=True) if k)
                kinds = tuple(each.type for each in pairs[0]) if pairs else (TEXT, NONE)
                return tree.NewMap(CodeType("map", kinds), pairs)
            case ast.JoinedStr(values=parts) if len(parts) > 1:
                return Apply(TEXT, "concat", tuple(map(self._text, parts)))
            case ast.BoolOp(op=operator, values=values):
                return Apply(
                    BOOL, "or" if isinstance(operator, ast.Or) else "and", tuple(map(self.test, values))
                )
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _negation(self.test(operand))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                term = self.read(operand)
                return Apply(term.type, "negate", (term,))
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                yes, no = self.read(body), self.read(otherwise)
                kind = replace(no.type if yes.type == NONE else yes.type, optional=_may_be_none(yes, no))
                return Apply(kind, "if", (self.test(test), yes, no))
            case ast.BinOp(op=operator) if type(operator) in _ARITHMETIC:
                return self.arithmetic(self.read(node.left), operator, self.read(node.right))
            case ast.Compare():
                return self._comparison(node)
            case ast.Call():
                return self._call(node)
        raise outside_subset(node)

    def arithmetic(self, left: Term, operator: ast.operator, right: Term) -> Term:
        sign = _ARITHMETIC.get(type(operator))
        if sign == "*" and isinstance(left, tree.NewList) and len(left.items) == 1:
            return Apply(left.type, "repeat", (left.items[0], right))
        if sign == "+" and left.type.name in ("text", "list"):
            return Apply(left.type, "concat" if left.type.name == "text" else "list concat", (left, right))
        kinds = {left.type.name, right.type.name}
        if sign is None or not kinds <= {"int", "float"}:
            raise SubsetError(
                operator, f"{type(operator).__name__} of {kinds} is outside the engine's subset"
            )
        return Apply(INT if kinds == {"int"} and sign != "/" else FLOAT, sign, (left, right))

    def _text(self, node: ast.expr) -> Term:
        if not isinstance(node, ast.FormattedValue):
            return self.read(node)
        term = self.read(node.value)
        if node.format_spec or node.conversion != -1 or term.type.name not in ("int", "text"):
            raise SubsetError(node, "an f-string holds only plain texts and whole numbers")
        return Apply(TEXT, "int text", (term,)) if term.type.name == "int" else term

    def _subscript(self, node: ast.Subscript) -> Term:
        owner, key = self.read(node.value), node.slice
        if isinstance(key, ast.Slice) and owner.type.name == "list":
            if ast.unparse(key) == "::-1":
                return Apply(owner.type, "reversed", (owner,))
            start = self.read(key.lower) if key.lower else tree.Constant(INT, 0)
            stop = self.read(key.upper) if key.upper else Apply(INT, "length", (owner,))
            if not key.step and "-" not in (ast.unparse(each)[0] for each in (key.lower, key.upper) if each):
                return Apply(owner.type, "slice", (owner, start, stop))
        elif owner.type.name in _COLLECTIONS:
            return tree.Item(owner.type.arguments[-1], owner, self.read(key))
        raise outside_subset(node)

    def _comparison(self, node: ast.Compare) -> Term:
        operands = tuple(map(self.read, (node.left, *node.comparators)))
        match node.ops, operands[-1].type.name:
            case [ast.In() | ast.NotIn() as operator], "list" | "map" as kind:
                found = Apply(BOOL, "list contains" if kind == "list" else "map contains", operands[::-1])
                return found if isinstance(operator, ast.In) else _negation(found)
        if any(type(each) not in _COMPARISONS for each in node.ops):
            raise outside_subset(node)
        signs = tuple(_COMPARISONS[type(each)] for each in node.ops)
        compound = (*_COLLECTIONS, *self.names.records)
        if not signs[0].startswith("is") and any(each.type.name in compound for each in operands):
            raise SubsetError(node, "records, lists and maps are compared with `is`")
        return Apply(BOOL, signs[0], operands) if len(signs) == 1 else tree.Chain(BOOL, signs, operands)

    def _call(self, node: ast.Call) -> Term:
        arguments = tuple(map(self.read, node.args))
        match node.func:
            case ast.Name(id=name) if name in self.names.records:
                order = list(self.names.records[name])
                named = [(each.arg or "", self.read(each.value)) for each in node.keywords]
                fields = (*zip(order, arguments, strict=False), *named)
                given = [each for each, _ in fields]
                needs_defaults = not self.names.defaulted[name].issubset(given)
                return tree.NewRecord(CodeType(name), fields, given == order, needs_defaults)
            case _ if node.keywords:
                raise SubsetError(node, "only a record takes arguments by name")
            case ast.Name(id=name) if name not in self.names.values:
                return _built_in(node, name, arguments)
            case ast.Attribute(value=value, attr=name):
                owner = self.read(value)
                if owner.type.name not in self.names.records:
                    return _method(node, owner, name, arguments)
        function = self.read(node.func)
        return tree.Invoke(function.type.arguments[-1], function, arguments)


def _may_be_none(*terms: Term) -> bool:
    return any(each.type == NONE or each.type.optional for each in terms)


def _negation(test: Term) -> Term:
    if isinstance(test, Apply) and test.operator == "has items":
        return Apply(BOOL, "is empty", test.operands)
    return Apply(BOOL, "not", (test,))


def _built_in(node: ast.Call, name: str, arguments: tuple[Term, ...]) -> Term:
    kind = arguments[0].type if arguments else NONE
    match name, kind.name:
        case "len", "list":
            return Apply(INT, "length", arguments)
        case "abs" | "min" | "max" as operator, "int" | "float":
            return Apply(kind, operator, arguments)
        case "floor", "float":
            return Apply(INT, "floor", arguments)
        case "float", "int":
            return Apply(FLOAT, "float", arguments)
        case "sorted", "map":
            return Apply(CodeType("list", kind.arguments[:1]), "keys", arguments)
    raise outside_subset(node)


def _method(node: ast.Call, owner: Term, name: str, arguments: tuple[Term, ...]) -> Term:
    kind, operands = owner.type, (owner, *arguments)
    match kind.name, name, len(arguments):
        case "text", "join", 1:
            return Apply(TEXT, "join", operands)
        case ("list", "append" | "extend" as operator, 1) | ("list", "insert" as operator, 2):
            return Apply(NONE, operator, operands)
        case "list", "pop", 1:
            return Apply(kind.arguments[0], "pop", operands)
        case "list" | "map", "copy", 0:
            return Apply(kind, "copy list" if kind.name == "list" else "copy map", operands)
        case "map", "get", 1:
            return Apply(replace(kind.arguments[1], optional=True), "get", operands)
        case "map", "get", 2:
            return Apply(kind.arguments[1], "get or", operands)
        case "map", "pop", 2 if arguments[1].type == NONE:
            return Apply(NONE, "remove", operands[:2])
    raise outside_subset(node)
