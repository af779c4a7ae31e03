"""Escape analysis of the engine, by Andersen's field-sensitive points-to analysis.

A step replaces a machine's lists and maps instead of changing them, which in C# would be garbage in every
frame. This finds the objects that only ever belong to one machine, so that they can come from its pool
(sources/Pool.cs). They are those made in a function that takes one machine, and never put where that machine
cannot see them: in the tables, a constant, JSON data or another machine.

The hand-written C# keeps no object that the engine gives or shows it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from exporters.csharp.points_to import ESCAPED, MACHINE, OUTSIDE, Node, PointsToGraph, Site
from exporters.csharp.rewriting import nodes
from model.compiler.codegen import tree
from model.compiler.codegen.tree import Apply, CodeType, Term
from model.compiler.static_types import required

SCRIPT_RESULT = ""
"""Among `Pooling.borrowers`, it stands for whatever takes the list that a script returns."""
_ITEMS = "[]"
_COPIES = ("list concat", "slice", "reversed", "copy list", "copy map", "keys")


@dataclass(frozen=True)
class Pooling:
    sites: frozenset[int]
    """The `id` of each term whose object can come from the pool."""
    records: frozenset[str]
    """The types of those that are records."""
    traced: frozenset[tuple[str, str]]
    """Each record and field through which a machine may reach such an object."""
    borrowers: frozenset[str]
    """The functions that can be given a list or a map from the pool."""


def machine_of(function: tree.Function) -> str | None:
    """The name of its only machine, which is a parameter or else its first local."""
    first = [each.local for each in function.body[:1] if isinstance(each, tree.Declare)]
    machines = [each for each in (*function.parameters, *first) if each.type == CodeType("Machine")]
    return machines[0].name if len(machines) == 1 else None


def is_only_walked(local: tree.Name, function: tree.Function) -> bool:
    """Whether a list that the function declares is only looped over and indexed, so that it goes nowhere."""
    parts = list(nodes(function.body))
    uses = [each for each in parts if isinstance(each, tree.Name) and each.name == local.name]
    walked = [each.items for each in parts if isinstance(each, tree.ForEach)]
    walked += (each.owner for each in parts if isinstance(each, tree.Item))
    return len(uses) == 1 + walked.count(local)


def analyse_escapes(
    definitions: Sequence[tree.Definition],
    entry_points: Collection[str],
    borrowers: Collection[str],
    held: Iterable[tuple[str, str]],
) -> Pooling:
    """Takes elaborated code, and the functions that other code calls.

    `borrowers` are those of them that other code would like to give pooled objects. `held` is what other code
    keeps: each is a function, and one of its parameters or `return`.
    """
    graph = PointsToGraph()
    reader = _Reader(graph, definitions)
    for name, function in reader.functions.items():
        reader.read(function, name in entry_points, name in borrowers)
    for each in held:
        graph.flow(each, ESCAPED)
    graph.solve()
    escaped = graph.points_to[ESCAPED]
    # The collector does not look inside an object that came from no pool.
    while opaque := graph.reachable(MACHINE) - {*reader.sites, *escaped, MACHINE}:
        graph.flow(graph.node(*opaque), ESCAPED)
        graph.solve()
    kept = {site: kind for site, kind in reader.sites.items() if site not in escaped}
    traced = {
        (kept.get(site, "Machine"), field)
        for site in graph.reachable(MACHINE) & {*kept, MACHINE}
        for field in graph.fields[site]
        if not graph.points_to[site, field].isdisjoint(kept)
    }
    return Pooling(
        frozenset(site for site in kept if isinstance(site, int)),
        frozenset(kept.values()) & frozenset(reader.records),
        frozenset(traced),
        frozenset(name for name in (*borrowers, SCRIPT_RESULT) if ("lent to", name) not in escaped),
    )


def callbacks(functions: Mapping[str, tree.Function]) -> dict[str, CodeType]:
    """The functions that the engine passes as values, with their types."""
    parts = list(nodes(tuple(functions.values())))
    called = {id(each.function) for each in parts if isinstance(each, tree.Invoke)}
    named = (each for each in parts if isinstance(each, tree.Name) and id(each) not in called)
    return {each.name: each.type for each in named if each.name in functions}


class _Reader:
    """Turns functions into constraints."""

    def __init__(self, graph: PointsToGraph, definitions: Sequence[tree.Definition]) -> None:
        self.graph = graph
        self.functions = {each.name: each for each in definitions if isinstance(each, tree.Function)}
        self.records = {each.name: each for each in definitions if isinstance(each, tree.Record)}
        self.sites: dict[Site, str] = {}
        """Where an object that might be pooled is made, and the name of its type."""
        self._constants = {each.local.name for each in definitions if isinstance(each, tree.Declare)}
        self._callbacks = callbacks(self.functions)
        self._outside, self._machine = graph.node(OUTSIDE), graph.node(MACHINE)
        self._function = ""
        self._own: str | None = None

    def read(self, function: tree.Function, is_entry_point: bool, borrows: bool) -> None:
        self._function, self._own = function.name, machine_of(function)
        has_unseen_callers = is_entry_point or function.name in self._callbacks
        if function.name in self._callbacks:
            self.graph.flow((function.name, "return"), ESCAPED)
        for each in function.parameters:
            if self._is_object(each.type) and has_unseen_callers:
                given = self._lent(function.name, each.type) if borrows else self._outside
                self.graph.flow(given, (function.name, each.name))
        self._block(function.body)

    def _lent(self, borrower: str, kind: CodeType) -> Node:
        if kind.name in self.records:
            return self._outside
        self.sites["lent to", borrower] = kind.name
        return self.graph.node(("lent to", borrower), OUTSIDE)

    def _is_object(self, kind: CodeType) -> bool:
        return kind.name in ("list", "map") or (kind.name in self.records and kind.name != "Machine")

    def _is_own(self, machine: Term) -> bool:
        return isinstance(machine, tree.Name) and machine.name == self._own

    def _block(self, body: tree.Body) -> None:
        for each in body:
            self._instruction(each)

    def _instruction(self, instruction: tree.Instruction) -> None:
        graph, here = self.graph, self._function
        match instruction:
            case tree.Remark() | tree.Break():
                pass
            case tree.Declare(target, value) | tree.Store(target, value):
                self._assign(target, self._value(value), isinstance(instruction, tree.Declare))
            case tree.Perform(call):
                self._value(call)
            case tree.Branch(cases, otherwise):
                for test, body in cases:
                    self._value(test)
                    self._block(body)
                self._block(otherwise)
            case tree.While(test, body):
                self._value(test)
                self._block(body)
            case tree.ForEach(local, items, body):
                graph.flow(self._item(self._value(items), local.type), (here, local.name))
                self._block(body)
            case tree.ForRange(_, start, stop, body):
                self._values((start, stop))
                self._block(body)
            case tree.Protect(call, result, _, handler):
                graph.flow(self._value(call), (here, result and result.name))
                self._block(handler)
            case tree.Return(value):
                graph.flow(value and self._value(value), (here, "return"))
            case _:
                assert_never(instruction)

    def _assign(self, target: Term, value: Node | None, is_new: bool) -> None:
        match target:
            case _ if self._is_own(target) and not is_new:
                raise AssertionError(
                    f"{self._function} replaces its machine, which this analysis cannot follow."
                )
            case tree.Name(name=name):
                self.graph.flow(value, (self._function, name))
            case tree.Member(owner=owner, name=name) if owner.type.name == "Machine":
                self.graph.store(self._machine, name, value)
                if not self._is_own(owner):
                    self.graph.flow(value, ESCAPED)
            case tree.Member(owner=owner, name=name):
                self.graph.store(self._value(owner), name, value)
            case tree.Item(owner=owner, key=key):
                self._value(key)
                self.graph.store(self._value(owner), _ITEMS, value)

    def _values(self, terms: Iterable[Term]) -> list[Node | None]:
        return [self._value(each) for each in terms]

    def _item(self, collection: Node | None, kind: CodeType) -> Node | None:
        return self.graph.load(collection, _ITEMS) if self._is_object(kind) else None

    def _new(self, term: Term, parts: Iterable[tuple[str, Node | None]]) -> Node:
        if term.type.name == "Machine":
            parts = list(parts)
            for _, value in parts:
                self.graph.flow(value, ESCAPED)
            made = self._machine
        else:
            made = self.graph.node(id(term))
            if self._own:
                self.sites[id(term)] = term.type.name
        for field, value in parts:
            self.graph.store(made, field, value)
        return made

    def _foreign(self, value: Node | None) -> Node | None:
        """Another machine's object must not become part of this function's own."""
        if self._own:
            self.graph.flow(value, ESCAPED)
        return value

    def _value(self, term: Term) -> Node | None:
        """None for what is no object."""
        node = self._evaluate(term)
        return node if self._is_object(term.type) else None

    def _evaluate(self, term: Term) -> Node | None:
        match term:
            case tree.Constant() | tree.Slot() | tree.HostMember():
                return None
            case tree.Name(name=name):
                return self._outside if name in self._constants else (self._function, name)
            case tree.Member(owner=owner, name=name):
                source = self._machine if owner.type.name == "Machine" else self._value(owner)
                value = self.graph.load(source, name) if self._is_object(term.type) else None
                is_foreign = owner.type.name == "Machine" and not self._is_own(owner)
                return self._foreign(value) if is_foreign else value
            case tree.Item(owner=owner, key=key):
                self._value(key)
                return self._item(self._value(owner), term.type)
            case tree.NewList(items=items):
                return self._new(term, ((_ITEMS, each) for each in self._values(items)))
            case tree.NewMap(pairs=pairs):
                return self._new(term, ((_ITEMS, self._values(pair)[1]) for pair in pairs))
            case tree.NewRecord(type=kind, fields=fields):
                defaults = (each for each in self.records[kind.name].fields if each.name not in dict(fields))
                made = (x.name for x in defaults if not isinstance(x.default, tree.Constant))
                given = [(name, self._value(value)) for name, value in fields]
                return self._new(term, [*given, *((name, self._outside) for name in made)])
            case tree.Invoke():
                return self._call(term)
            case tree.Chain(operands=operands):
                self._values(operands)
                return None
            case Apply():
                return self._apply(term)
        assert_never(term)

    def _call(self, call: tree.Invoke) -> Node | None:
        arguments, result = self._values(call.arguments), self.graph.node()
        callee = self.functions.get(call.function.name) if isinstance(call.function, tree.Name) else None
        machines = [each for each in call.arguments if each.type.name == "Machine"]
        finds_machine = callee is not None and not machines and machine_of(callee) is not None
        is_foreign = finds_machine or not all(map(self._is_own, machines))
        if is_foreign or (callee is None and required(call.function.type) in self._callbacks.values()):
            for each in arguments:
                self.graph.flow(each, ESCAPED)
        if callee is not None:
            for parameter, each in zip(callee.parameters, arguments, strict=True):
                self.graph.flow(each, (callee.name, parameter.name))
            self.graph.flow((callee.name, "return"), result)
        elif self._is_object(call.type):
            self.graph.flow(self._lent(SCRIPT_RESULT, call.type) if machines else self._outside, result)
        return self._foreign(result) if is_foreign else result

    def _apply(self, term: Apply) -> Node | None:
        operands, graph = self._values(term.operands), self.graph
        match term.operator:
            case "convert" if term.type.name == "Json":
                graph.flow(operands[0], ESCAPED)
            case "convert":
                return self._outside if operands[0] is None else operands[0]
            case "append" | "insert":
                graph.store(operands[0], _ITEMS, operands[-1])
            case "extend":
                graph.store(operands[0], _ITEMS, self._item(operands[1], term.operands[1].type.arguments[0]))
            case "repeat":
                return self._new(term, [(_ITEMS, operands[0])])
            case operator if operator in _COPIES:
                kind, sources = term.type.arguments[-1], (each for each in operands if each is not None)
                return self._new(term, [(_ITEMS, self._item(each, kind)) for each in sources])
            case "if" | "pop" | "get" | "get or" if self._is_object(term.type):
                either = graph.node() if term.operator == "if" else graph.load(operands[0], _ITEMS)
                for each in operands[1:]:
                    graph.flow(each, either)
                return either
        return None
