"""Bidirectional type elaboration of portable code, for the languages whose compilers check types.

Afterwards every term has the type that such a compiler gives it, every empty list, empty map and None has the
type of the place where it goes, and wherever a value changes type there is an `Apply(type, "convert", …)`.
Dropping or adding `| None` is a conversion too, except for records, functions and the primitives' own types.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from typing import assert_never

from model.compiler.codegen import tree
from model.compiler.codegen.generator import TABLES, Piece
from model.compiler.codegen.tree import BOOL, FLOAT, INT, NONE, TEXT, Apply, CodeType, Term
from model.compiler.subset.modules import engine_core, engine_link

JSON, VALUE = CodeType("Json"), CodeType("Value")
SCALARS = ("bool", "int", "float", "text")
DYNAMIC = ("Value", "Json")
"""The types whose values carry their own type when the program runs."""
_COLLECTIONS = ("list", "map")
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


@cache
def typed_engine() -> tuple[tree.Module, ...]:
    """`engine_core()`, elaborated."""
    return _elaborated(engine_core(), Elaborator())


@cache
def typed_link() -> tuple[tree.Module, ...]:
    """`engine_link()`, elaborated."""
    return _elaborated(engine_link(), Elaborator(more=engine_link()))


def _elaborated(modules: Sequence[tree.Module], elaborator: "Elaborator") -> tuple[tree.Module, ...]:
    return tuple(replace(x, definitions=tuple(map(elaborator.definition, x.definitions))) for x in modules)


def required(kind: CodeType) -> CodeType:
    return replace(kind, optional=False) if kind.optional else kind


def converted(term: Term, wanted: CodeType) -> Term:
    given = term.type
    if isinstance(term, tree.Constant):
        if term.value is None:
            return tree.Constant(wanted, None)
        if {given.name, wanted.name} == {"int", "float"}:
            given = required(wanted)
            term = tree.Constant(given, int(term.value) if given == INT else float(term.value))
    if {given.name, wanted.name} == {"int", "float"} and wanted.optional and not given.optional:
        term = Apply(given := required(wanted), "convert", (term,))
    is_reference = wanted.name not in (*SCALARS, *_COLLECTIONS)
    if given == wanted or (is_reference and required(given) == required(wanted)):
        return term
    return Apply(wanted, "convert", (term,))


def _has_holes(kind: CodeType) -> bool:
    """Whether it was inferred from None, an empty list or map, or an item that mypy knows is not None."""
    items = kind.arguments if kind.name in _COLLECTIONS else ()
    return kind == NONE or any(each.optional or _has_holes(each) for each in items)


def _joined(first: CodeType, second: CodeType) -> CodeType:
    """The narrowest type that holds both."""
    if NONE in (first, second):
        return replace(second if first == NONE else first, optional=True)
    names = {first.name, second.name}
    if len(names) == 1:
        kind = second if _has_holes(first) else first
    else:
        kind = FLOAT if names == {"int", "float"} else VALUE if names <= {*SCALARS, "Value"} else JSON
    return replace(kind, optional=first.optional or second.optional)


class Elaborator:
    def __init__(self, host_is_typed: bool = False, more: Sequence[tree.Module] = ()) -> None:
        """Unless `host_is_typed`, what a script gets from the host is `Json` until it has been checked.

        It knows the definitions of the core, and of `more`.
        """
        self._host_is_typed = host_is_typed
        self._records: dict[str, dict[str, CodeType]] = {}
        self._names = ChainMap({TABLES.name: TABLES.type})
        self._result = NONE
        self._wanted_functions: dict[str, CodeType] = {}
        for definition in (each for module in (*engine_core(), *more) for each in module.definitions):
            match definition:
                case tree.Record(name, fields):
                    self._records[name] = {each.name: each.type for each in fields}
                case tree.Function(name, parameters, result):
                    self._names[name] = CodeType("function", (*(each.type for each in parameters), result))
                case tree.Declare(local):
                    self._names[local.name] = local.type

    def pieces(self, pieces: Sequence[Piece]) -> list[Piece]:
        """A section of a chart's code. Each function gets the result type that its row wants."""
        rows = [each if isinstance(each, tree.Function) else self._instruction(each) for each in pieces]
        return [self._function(each) if isinstance(each, tree.Function) else each for each in rows]

    def definition(self, definition: tree.Definition) -> tree.Definition:
        match definition:
            case tree.Function():
                return self._function(definition)
            case tree.Declare(local, value):
                return tree.Declare(local, self.term(value, local.type))
            case tree.Record(fields=fields):
                typed = (replace(f, default=f.default and self.term(f.default, f.type)) for f in fields)
                return replace(definition, fields=tuple(typed))
        assert_never(definition)

    def _function(self, function: tree.Function) -> tree.Function:
        wanted = self._wanted_functions.pop(function.name, None)
        self._result = wanted.arguments[-1] if wanted else function.result
        variables = self._records["Machine"]["variables"]
        parameters = tuple(
            replace(each, type=variables) if each.type.name == "Variables" else each
            for each in function.parameters
        )
        body = self._block(function.body, *parameters)
        return replace(function, parameters=parameters, result=self._result, body=body)

    def _block(self, body: tree.Body, *given: tree.Name) -> tree.Body:
        outer = self._names
        self._names = outer.new_child({each.name: each.type for each in given})
        typed = tuple(map(self._instruction, body))
        self._names = outer
        return typed

    def _instruction(self, instruction: tree.Instruction) -> tree.Instruction:
        match instruction:
            case tree.Remark() | tree.Break():
                return instruction
            case tree.Declare(local, value):
                is_inferred = _has_holes(local.type) or isinstance(value, tree.HostMember)
                value = self.term(value, None if is_inferred else local.type)
                local = replace(local, type=value.type) if is_inferred else local
                self._names[local.name] = local.type
                return tree.Declare(local, value)
            case tree.Store(target, value):
                place = self._inferred(target)
                kind = target.type if target.type.name in SCALARS else place.type
                return tree.Store(place, converted(self.term(value, kind), place.type))
            case tree.Perform(call):
                return tree.Perform(self.term(call))
            case tree.Branch(cases, otherwise):
                typed = tuple((self.term(test, BOOL), self._block(body)) for test, body in cases)
                return tree.Branch(typed, self._block(otherwise))
            case tree.While(test, body):
                return tree.While(self.term(test, BOOL), self._block(body))
            case tree.ForEach(local, items, body):
                items = self._present(items)
                local = replace(local, type=items.type.arguments[0])
                return tree.ForEach(local, items, self._block(body, local))
            case tree.ForRange(local, start, stop, body):
                start, stop = self.term(start, INT), self.term(stop, INT)
                return tree.ForRange(local, start, stop, self._block(body, local))
            case tree.Protect(call, result, error, handler):
                handler = self._block(handler, tree.Name(CodeType("Error"), error))
                return tree.Protect(self._invoke(call), result, error, handler)
            case tree.Return(value):
                is_void = value is None or self._result == NONE
                return tree.Return(None if is_void or value is None else self.term(value, self._result))
        assert_never(instruction)

    def term(self, term: Term, wanted: CodeType | None = None) -> Term:
        typed = self._inferred(term, wanted)
        return converted(typed, wanted) if wanted else typed

    def _present(self, term: Term, wanted: CodeType | None = None) -> Term:
        """A value that is known not to be None."""
        typed = self._inferred(term, wanted)
        return converted(typed, required(typed.type))

    def _plain(self, term: Term) -> Term:
        """As the bool, number or text that it is known to be, if it is."""
        return self.term(term, term.type if term.type.name in SCALARS else None)

    def _inferred(self, term: Term, wanted: CodeType | None = None) -> Term:
        """`wanted` only guides literals."""
        match term:
            case tree.Constant():
                return term
            case tree.Name(type=kind, name=name):
                if kind.name == "routine" and wanted:
                    self._wanted_functions[name] = required(wanted)
                    return tree.Name(required(wanted), name)
                return tree.Name(self._names.get(name, kind), name)
            case tree.Member(owner=owner, name=name):
                owner = self.term(owner)
                return tree.Member(self._records[owner.type.name][name], owner, name)
            case tree.Slot(owner=owner, name=name):
                owner = self._present(owner)
                return tree.Slot(owner.type.arguments[1], owner, name)
            case tree.Item(owner=owner, key=key):
                owner = self._present(owner)
                return tree.Item(owner.type.arguments[-1], owner, self.term(key, _key_type(owner)))
            case tree.HostMember(type=kind, host=host, name=name, arguments=arguments):
                arguments = arguments and tuple(map(self._plain, arguments))
                kind = kind if self._host_is_typed else JSON
                return tree.HostMember(kind, self.term(host), name, arguments)
            case tree.NewList(items=items):
                kind = _literal_type(term, wanted)
                return tree.NewList(kind, tuple(self.term(each, kind.arguments[0]) for each in items))
            case tree.NewMap(pairs=pairs):
                key_type, value_type = (kind := _literal_type(term, wanted)).arguments
                typed = ((self.term(key, key_type), self.term(value, value_type)) for key, value in pairs)
                return tree.NewMap(kind, tuple(typed))
            case tree.NewRecord(type=kind, fields=fields):
                types = self._records[kind.name]
                return replace(term, fields=tuple((name, self.term(v, types[name])) for name, v in fields))
            case tree.Invoke():
                return self._invoke(term)
            case tree.Chain(operands=operands):
                return replace(term, operands=self._compared(operands, term.operators))
            case Apply():
                return self._apply(term, wanted)
        assert_never(term)

    def _invoke(self, call: tree.Invoke) -> tree.Invoke:
        function = self.term(call.function)
        *taken, result = function.type.arguments
        return tree.Invoke(result, function, tuple(self._each(call.arguments, taken)))

    def _each(self, terms: Iterable[Term], types: Iterable[CodeType]) -> Iterator[Term]:
        return (self.term(each, kind) for each, kind in zip(terms, types, strict=True))

    def _alike(self, terms: Sequence[Term]) -> tuple[Term, ...]:
        """Numbers as one type. A whole constant does not make fractions of the others."""
        typed = [self.term(each, required(each.type)) for each in terms]
        is_whole = any(each.type.name == "int" for each in typed) and all(map(_is_whole, typed))
        return tuple(converted(each, INT if is_whole else FLOAT) for each in typed)

    def _compared(self, terms: Sequence[Term], operators: Sequence[tree.Operator]) -> tuple[Term, ...]:
        """Two sides of `==` or `!=` have one type, except that only one need be optional."""
        if all(each.type.name in ("int", "float") for each in terms) and not {"==", "!="} >= set(operators):
            return self._alike(terms)
        typed = [self._plain(each) for each in terms]
        kind = reduce(_joined, (each.type for each in typed))
        return tuple(converted(each, replace(kind, optional=each.type.optional)) for each in typed)

    def _choice(self, term: Apply, wanted: CodeType | None) -> Apply:
        test, *branches = term.operands
        if all(each.type in (INT, FLOAT) for each in branches):
            yes, no = self._alike(branches)
            return Apply(yes.type, "if", (self.term(test, BOOL), yes, no))
        kind = wanted or reduce(_joined, (self._plain(each).type for each in branches))
        return Apply(kind, "if", tuple(self._each(term.operands, (BOOL, kind, kind))))

    def _apply(self, term: Apply, wanted: CodeType | None) -> Term:
        operator, operands = term.operator, term.operands
        match operator:
            case "if":
                return self._choice(term, wanted)
            case "is" | "is not" | "truth":
                return replace(term, operands=tuple(map(self.term, operands)))
            case _ if operator in _COMPARISONS:
                return replace(term, operands=self._compared(operands, [operator]))
            case "min" | "max" | "abs" | "negate":
                alike = self._alike(operands)
                return Apply(alike[0].type, operator, alike)
            case "accept int" | "accept float":
                return replace(term, operands=(self.term(operands[0]), self.term(operands[1], term.type)))
            case "float":
                return converted(self._plain(operands[0]), FLOAT)
            case "floor":
                number = self.term(operands[0], required(operands[0].type))
                return number if number.type == INT else Apply(INT, "floor", (number,))
            case "int text":
                return replace(term, operands=(self.term(operands[0], INT),))
            case "join":
                return replace(term, operands=tuple(self._each(operands, (TEXT, CodeType("list", (TEXT,))))))
            case "repeat":
                kind = _literal_type(tree.NewList(term.type, ()), wanted)
                return Apply(kind, operator, tuple(self._each(operands, (kind.arguments[0], INT))))
            case "list concat":
                kind = required(reduce(_joined, (self._present(each, wanted).type for each in operands)))
                return Apply(kind, operator, tuple(self.term(each, kind) for each in operands))
            case _ if operands[0].type.name in (*_COLLECTIONS, "Variables"):
                return self._on_collection(term, self._present(operands[0]))
        kind = required(term.type)
        return Apply(kind, operator, tuple(self.term(each, kind) for each in operands))

    def _on_collection(self, term: Apply, owner: Term) -> Apply:
        kind, key, item = owner.type, _key_type(owner), owner.type.arguments[-1]
        signatures: dict[tree.Operator, tuple[CodeType, ...]] = {
            "length": (INT,), "has items": (BOOL,), "is empty": (BOOL,), "list contains": (item, BOOL),
            "slice": (INT, INT, kind), "reversed": (kind,), "copy list": (kind,), "append": (item, NONE),
            "extend": (kind, NONE), "insert": (INT, item, NONE), "pop": (INT, item),
            "map contains": (key, BOOL), "get": (key, replace(item, optional=True)),
            "get or": (key, item, item), "keys": (CodeType("list", (key,)),), "copy map": (kind,),
            "remove": (key, NONE),
        }  # fmt: skip
        *taken, result = signatures[term.operator]
        return Apply(result, term.operator, (owner, *self._each(term.operands[1:], taken)))


def _key_type(collection: Term) -> CodeType:
    return collection.type.arguments[0] if collection.type.name == "map" else INT


def _is_whole(term: Term) -> bool:
    if isinstance(term, tree.Constant) and isinstance(term.value, float):
        return term.value.is_integer() and abs(term.value) <= 2**53
    return term.type.name == "int"


def _literal_type(literal: tree.NewList | tree.NewMap, wanted: CodeType | None) -> CodeType:
    if wanted and wanted.name == literal.type.name:
        return required(wanted)
    if wanted and wanted.name == "Json":
        return replace(literal.type, arguments=(*literal.type.arguments[:-1], JSON))
    return replace(literal.type, arguments=tuple(map(required, literal.type.arguments)))
