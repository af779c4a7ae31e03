"""Constraint-based type inference for undeclared names.

Unification sorts names into numbers, texts, truth values, options and sets. Reachability over the assignments
then tells the numbers that must be whole from those that may have a fraction. Scripts that some
declarations would make right get such declarations. Where uses contradict each other, the values that a name
is given win.
"""

import ast
from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum
from typing import Literal, NamedTuple

from model.chart import ValueType
from model.chart.value_types import enum_name, is_set, set_of

Key = tuple[Literal["variable", "field", "query", "argument", "result"], str, int | str]
"""What is named, its name, and what tells it from its namesakes, such as an argument's position."""
Resolver = Callable[[ast.AST], Key | None]

CONSTANT_TYPES: dict[type, ValueType] = {bool: "bool", int: "int", float: "float", str: "text"}
_SIGNATURES: dict[str, tuple[ValueType | None, ValueType]] = {
    "floor": ("float", "int"), "round": ("float", "int"), "elapsed_seconds": (None, "float"),
    "visits": (None, "int"), "elapsed": (None, "int"), "chance": ("float", "bool"),
    "sqrt": ("float", "float"), "lerp": ("float", "float"),
    "active": (None, "bool"), "text": (None, "text"),
}  # fmt: skip
"""The type of a built-in function's arguments, and of its result."""
_LIKE_ARGUMENTS = ("abs", "random", "min", "max", "clamp")


def key_of(node: ast.AST) -> Key | None:
    match node:
        case ast.Name(id=name) if name not in ("true", "false"):
            return "variable", name, 0
        case ast.Attribute(value=ast.Name(id="event"), attr=name):
            return "field", name, 0
        case ast.Call(func=ast.Name(id=name)) if name not in _SIGNATURES and name not in _LIKE_ARGUMENTS:
            return "query", name, 0
    return None


class _Evidence(IntEnum):
    """Strongest first. A constraint that contradicts a stronger one is dropped."""

    ASSIGNED = 0
    OPERAND = 1
    TESTED = 2
    ADDED = 3
    SHOWN = 4


class _Term(NamedTuple):
    """What is known of an expression's type."""

    sort: Hashable
    """`bool`, `text`, `number` or the type of an option or a set. Any other object is a variable."""
    sources: frozenset[Key] = frozenset()
    """The names that give it a fraction if they have one."""
    fractional: bool = False


def _term_for(kind: ValueType) -> _Term:
    return _Term("number" if kind in ("int", "float") else kind, fractional=kind == "float")


def _name_term(key: Key) -> _Term:
    return _Term(key, frozenset([key]))


def _joined(sort: Hashable, terms: list[_Term]) -> _Term:
    return _Term(sort, frozenset(x for term in terms for x in term.sources), any(x.fractional for x in terms))


class TypeSolver:
    """Give it every assignment and expression, then `solve`."""

    def __init__(self) -> None:
        self.known: dict[Key, ValueType] = {}
        """The declared types."""
        self.resolve: Resolver = key_of
        """Says which name a node stands for, in the scope of the script being read."""
        self.enum_of: Callable[[ast.AST], str | None] = lambda node: None
        """For an option, its enum's name, or "" if several have it."""
        self._keys: dict[Key, None] = {}
        self._equations: list[tuple[_Evidence, Hashable, Hashable]] = []
        self._assignments: list[tuple[Key, _Term]] = []
        self._whole: set[Key] = set()
        self._peers: list[list[_Term]] = []
        """Numbers that are compared or added, so that a fraction in one suggests it in the others."""
        self._thresholds: set[Key] = set()
        """Names that are compared with a constant that has a fraction."""

    @property
    def names(self) -> list[Key]:
        """All that it has met."""
        return list(self._keys)

    def assign(self, key: Key, value: ast.expr) -> None:
        self._flow(key, self._term(value))

    def tie(self, first: Key, second: Key) -> None:
        """Gives two names one type."""
        self._flow(first, _name_term(second))
        self._flow(second, _name_term(first))

    def use(self, node: ast.expr, wanted: ValueType | None = None) -> None:
        term = self._term(node)
        if wanted:
            self._expect(term, wanted)

    def show(self, node: ast.expr) -> None:
        """For a value in a spoken line, which is a text unless something else says otherwise."""
        self._equations.append((_Evidence.SHOWN, self._term(node).sort, "text"))

    def solve(self) -> dict[Key, ValueType]:
        """The types, less those of names about which nothing can be told."""
        sorts, fractional = self._unify(), self._fractional()
        types: dict[Key, ValueType] = {}
        for key, sort in sorts.items():
            if sort == "number":
                types[key] = "float" if key in fractional else "int"
            elif isinstance(sort, str):
                types[key] = sort
        return types | self.known

    def _unify(self) -> dict[Key, Hashable]:
        parents: dict[Hashable, Hashable] = {key: _term_for(kind).sort for key, kind in self.known.items()}

        def find(term: Hashable) -> Hashable:
            while term in parents:
                parents[term] = parents.get(parents[term], parents[term])
                term = parents[term]
            return term

        for _, left, right in sorted(self._equations, key=lambda each: each[0]):
            left, right = find(left), find(right)
            if isinstance(left, str):
                left, right = right, left
            if not isinstance(left, str) and left != right:
                parents[left] = right
        return {key: find(key) for key in self._keys}

    def _fractional(self) -> set[Key]:
        forwards: dict[Key, list[Key]] = {}
        backwards: dict[Key, list[Key]] = {}
        for target, value in self._assignments:
            for source in value.sources:
                forwards.setdefault(source, []).append(target)
                backwards.setdefault(target, []).append(source)
        declared_whole = {key for key, kind in self.known.items() if kind != "float"}
        whole = _reachable(self._whole | declared_whole, backwards)
        given = {target for target, value in self._assignments if value.fractional}
        found = _reachable(given | (self.known.keys() - declared_whole) | self._thresholds - whole, forwards)
        # A name that is only ever given whole numbers is a count, whatever it is added to.
        settled = whole | {target for target, _ in self._assignments if target[0] == "variable"}
        groups = [*self._peers, *([_name_term(target), value] for target, value in self._assignments)]
        peers = [_joined("number", group) for group in groups]
        while True:
            suggested = {key for x in peers if x.fractional or x.sources & found for key in x.sources}
            if not (new := suggested - settled - found):
                return found
            found |= _reachable(new, forwards)

    def _flow(self, key: Key, value: _Term) -> None:
        self._keys[key] = None
        self._equations.append((_Evidence.ASSIGNED, key, value.sort))
        self._assignments.append((key, value))

    def _expect(self, term: _Term, wanted: ValueType) -> None:
        evidence = _Evidence.TESTED if wanted == "bool" else _Evidence.OPERAND
        self._equations.append((evidence, term.sort, _term_for(wanted).sort))
        if wanted == "int":
            self._whole |= term.sources
        elif wanted == "float":
            self._peers.append([term, _term_for("float")])

    def _alike(self, nodes: Iterable[ast.expr], sort: str | None = None) -> _Term:
        """Operands that share one sort, which is `sort` if that is given."""
        terms = [self._term(each) for each in nodes]
        fixed = (x.sort for x in terms if isinstance(x.sort, str) and x.sort not in ("bool", "number"))
        shared = sort or next(fixed, None) or object()
        self._equations += [(_Evidence.OPERAND, each.sort, shared) for each in terms]
        return _joined(shared, terms)

    def _related(self, nodes: Iterable[ast.expr], sort: str | None = None) -> _Term:
        """As `_alike`, for operands that measure the same thing."""
        self._peers.append([term := self._alike(nodes, sort)])
        return term

    def _term(self, node: ast.expr) -> _Term:
        if key := self.resolve(node):
            self._keys[key] = None
            for position, argument in enumerate(node.args if isinstance(node, ast.Call) else ()):
                self.assign(("argument", key[1], position), argument)
            return _name_term(key)
        if (enum := self.enum_of(node)) is not None:
            return _Term(enum or object())
        match node:
            case ast.List():
                return _Term(self._set_sort(self._alike(node.elts)))
            case ast.Compare(ops=[ast.In() | ast.NotIn()]):
                return self._membership(self._term(node.left), self._term(node.comparators[0]))
            case ast.Call(func=ast.Name(id="count")):
                return _term_for("int")
            case ast.Constant(value=value) if type(value) in CONSTANT_TYPES:
                return _term_for(CONSTANT_TYPES[type(value)])
            case ast.Name():
                return _Term("bool")
            case ast.BoolOp() | ast.UnaryOp(op=ast.Not()):
                for each in node.values if isinstance(node, ast.BoolOp) else [node.operand]:
                    self.use(each, "bool")
                return _Term("bool")
            case ast.UnaryOp():
                return self._alike([node.operand], "number")
            case ast.BinOp():
                return self._arithmetic(node)
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp():
                self.use(node.test, "bool")
                return self._related([node.body, node.orelse])
            case ast.Call(func=ast.Name(id=name)) if name in _LIKE_ARGUMENTS:
                return self._related(node.args, "number")
            case ast.Call(func=ast.Name(id="round"), args=[number, places]):
                self.use(number, "float")
                self.use(places, "int")
                return _term_for("float")
            case ast.Call(func=ast.Name(id=name)):
                for each in node.args:
                    self.use(each, _SIGNATURES[name][0])
                return _term_for(_SIGNATURES[name][1])
            case ast.Tuple():
                for each in node.elts:
                    self.use(each)
        return _Term(object())

    def _declared_sort(self, term: _Term) -> str:
        """What is known of a term before anything is solved."""
        return (
            term.sort
            if isinstance(term.sort, str)
            else next((self.known.get(x, "") for x in term.sources), "")
        )

    def _set_sort(self, member: _Term) -> Hashable:
        enum = self._declared_sort(member)
        return set_of(enum_name(enum)) if enum != "number" and enum_name(enum) else object()

    def _membership(self, option: _Term, held: _Term) -> _Term:
        self._equations.append((_Evidence.OPERAND, held.sort, self._set_sort(option)))
        if is_set(kind := self._declared_sort(held)):
            self._equations.append((_Evidence.OPERAND, option.sort, enum_name(kind)))
        return _Term("bool")

    def _arithmetic(self, node: ast.BinOp) -> _Term:
        sides = [node.left, node.right]
        key = self.resolve(node.left)
        if self.enum_of(node.right) is not None or (key and is_set(self.known.get(key, ""))):
            held = self._term(node.left)
            self._membership(self._term(node.right), held)
            return held
        if isinstance(node.op, ast.Add):
            term = self._related(sides)
            self._equations.append((_Evidence.ADDED, term.sort, "number"))
            return term
        term = (
            self._related(sides, "number") if isinstance(node.op, ast.Sub) else self._alike(sides, "number")
        )
        return _term_for("float") if isinstance(node.op, ast.Div) else term

    def _comparison(self, node: ast.Compare) -> _Term:
        sides = [node.left, *node.comparators]
        ordered = any(isinstance(each, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for each in node.ops)
        self._related(sides, "number" if ordered else None)
        unsigned = [each.operand if isinstance(each, ast.UnaryOp) else each for each in sides]
        if any(isinstance(each, ast.Constant) and isinstance(each.value, float) for each in unsigned):
            self._thresholds.update(filter(None, map(self.resolve, sides)))
        return _Term("bool")


def _reachable(start: set[Key], edges: dict[Key, list[Key]]) -> set[Key]:
    found, pending = set(start), list(start)
    while pending:
        new = set(edges.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found
