"""Works out the types of undeclared names from the values they are given and the ways they are used."""

import ast
from collections.abc import Mapping
from typing import Literal

from model.chart import ValueType

Key = tuple[Literal["variable", "field", "query", "argument"], str, int]
"""What is named, its name, and for an argument its position."""

CONSTANT_TYPES: dict[type, ValueType] = {bool: "bool", int: "int", float: "float", str: "text"}
_RESULTS: dict[str, ValueType] = {
    "floor": "int", "round": "int", "random": "int", "visits": "int", "elapsed": "int",
    "chance": "bool", "active": "bool", "text": "text",
}  # fmt: skip
_LIKE_ARGUMENTS = ("abs", "min", "max")
_ROUNDS = 40


def key_of(node: ast.AST) -> Key | None:
    match node:
        case ast.Name(id=name) if name not in ("true", "false"):
            return "variable", name, 0
        case ast.Attribute(value=ast.Name(id="event"), attr=name):
            return "field", name, 0
        case ast.Call(func=ast.Name(id=name)) if name not in _RESULTS and name not in _LIKE_ARGUMENTS:
            return "query", name, 0
    return None


def _widest(*types: ValueType | None) -> ValueType | None:
    order: tuple[ValueType, ...] = ("text", "float", "int", "bool")
    return next((each for each in order if each in types), None)


class Guesser:
    """Tell it every assignment and expression, then `solve`. What is given a value wins over mere use."""

    def __init__(self, known: Mapping[Key, ValueType] | None = None) -> None:
        self.types = dict(known or {})
        self._fixed = set(self.types)
        self._assignments: list[tuple[Key, ast.expr]] = []
        self._uses: list[tuple[ast.expr, ValueType | None]] = []

    def assign(self, key: Key, value: ast.expr) -> None:
        self._assignments.append((key, value))
        self.use(value)

    def use(self, node: ast.expr, wanted: ValueType | None = None) -> None:
        self._uses.append((node, wanted))
        for inner in ast.walk(node):
            if isinstance(inner, ast.Call) and (key := key_of(inner)):
                self._assignments += [(("argument", key[1], n), arg) for n, arg in enumerate(inner.args)]

    def solve(self) -> None:
        """Afterwards `types` lacks only the names about which nothing can be told."""
        # Being tested says less than being compared or added to, so it is heard last.
        for testing in (False, True):
            for _ in range(_ROUNDS):
                before = dict(self.types)
                for key, value in self._assignments:
                    self._learn(key, self.type_of(value), widen=True)
                if self.types == before:
                    for key, value in self._assignments:
                        self._expect(value, self.types.get(key), testing)
                    for node, wanted in self._uses:
                        self._expect(node, wanted, testing)
                if self.types == before:
                    break

    def _learn(self, key: Key, found: ValueType | None, widen: bool) -> None:
        wider = widen and found == "float" and self.types.get(key) == "int" and key not in self._fixed
        if found and (key not in self.types or wider):
            self.types[key] = found

    def type_of(self, node: ast.expr) -> ValueType | None:
        if key := key_of(node):
            return self.types.get(key)
        match node:
            case ast.Constant(value=value):
                return CONSTANT_TYPES.get(type(value))
            case ast.Name() | ast.Compare() | ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                return "bool"
            case ast.UnaryOp():
                return self._number(node.operand)
            case ast.BinOp(op=ast.Div()):
                return "float"
            case ast.BinOp(op=ast.Add()):
                found = _widest(self.type_of(node.left), self.type_of(node.right))
                return "int" if found == "bool" else found
            case ast.BinOp():
                return self._number(node.left, node.right)
            case ast.IfExp():
                return _widest(self.type_of(node.body), self.type_of(node.orelse))
            case ast.Call(func=ast.Name(id=name)):
                return _RESULTS.get(name) or self._number(*node.args)
        return None

    def _number(self, *nodes: ast.expr) -> ValueType:
        return "float" if "float" in map(self.type_of, nodes) else "int"

    def _expect(self, node: ast.expr, wanted: ValueType | None, testing: bool) -> None:
        if (key := key_of(node)) and (testing or wanted != "bool"):
            # What the game supplies is never assigned, so only its use can show that it has a fraction.
            self._learn(key, wanted, widen=key[0] != "variable")
        inner: list[tuple[ast.expr, ValueType | None]] = []
        match node:
            case ast.BoolOp():
                inner = [(each, "bool") for each in node.values]
            case ast.UnaryOp():
                inner = [(node.operand, "bool" if isinstance(node.op, ast.Not) else "int")]
            case ast.BinOp():
                sides = [node.left, node.right]
                kind = _widest(*map(self.type_of, sides), "int") if isinstance(node.op, ast.Add) else "int"
                inner = [(each, kind if testing or kind != "text" else None) for each in sides]
            case ast.Compare():
                sides = [node.left, *node.comparators]
                ordered = isinstance(node.ops[0], ast.Lt | ast.LtE | ast.Gt | ast.GtE)
                kind = _widest(*map(self.type_of, sides), "int" if ordered else None)
                inner = [(each, kind) for each in sides]
            case ast.IfExp():
                kind = wanted or self.type_of(node)
                inner = [(node.test, "bool"), (node.body, kind), (node.orelse, kind)]
            case ast.Call(func=ast.Name(id=name)) if key:
                inner = [(arg, self.types.get(("argument", name, n))) for n, arg in enumerate(node.args)]
            case ast.Call(func=ast.Name(id=name)) if name != "text":
                inner = [
                    (arg, "float" if name in ("chance", "floor", "round") else "int") for arg in node.args
                ]
            case ast.Call():
                inner = [(arg, None) for arg in node.args]
        for each, kind in inner:
            self._expect(each, kind, testing)
