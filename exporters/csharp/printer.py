"""Prints elaborated portable code as C# 9."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import assert_never

from exporters.csharp.escape_analysis import is_only_walked, machine_of
from exporters.csharp.formatting import summary, wrapped
from exporters.csharp.names import KEYWORDS, camel_case, literal, pascal_case
from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printed, Printer
from model.compiler.codegen.tree import INT, NONE, TEXT, Apply, CodeType, Term
from model.compiler.static_types import DYNAMIC, VALUE, required

VARIABLES = CodeType("map", (TEXT, VALUE))
_TYPES = {
    "bool": "bool", "int": "long", "float": "double", "text": "string", "none": "void",
    "Json": "Value", "Host": "HostAdapter", "Error": "Exception",
}  # fmt: skip
_STRUCTS = ("bool", "int", "float")
_UNWRAPPED = {"bool": "Truth", "int": "Whole", "float": "Number", "text": "Text"}
# The methods that these name are in sources/.
_TEMPLATES: Mapping[tree.Operator, tuple[str, int]] = {
    "if": ("{0:2} ? {1:2} : {2:1}", 1), "or": ("{0:2} || {1:3}", 2), "and": ("{0:3} && {1:4}", 3),
    "not": ("!{0:8}", 8), "==": ("{0:6} == {1:6}", 4), "!=": ("{0:6} != {1:6}", 4),
    "is": ("{0:6} == {1:6}", 4), "is not": ("{0:6} != {1:6}", 4),
    "<": ("{0:6} < {1:6}", 5), "<=": ("{0:6} <= {1:6}", 5), ">": ("{0:6} > {1:6}", 5),
    ">=": ("{0:6} >= {1:6}", 5),
    "+": ("{0:6} + {1:7}", 6), "-": ("{0:6} - {1:7}", 6), "*": ("{0:7} * {1:8}", 7),
    "/": ("{0:7} / {1:8}", 7), "//": ("FloorDivide({0}, {1})", 10), "%": ("Modulo({0}, {1})", 10),
    "negate": ("-{0:9}", 8), "abs": ("Math.Abs({0})", 10), "floor": ("Floor({0})", 10),
    "concat": ("Texts.Concat({0}, {1})", 10), "int text": ("Texts.OfWhole({0})", 10),
    "join": ("Texts.Join({0}, {1})", 10), "length": ("{0:10}.Count", 10),
    "has items": ("{0:10}.Count > 0", 5), "is empty": ("{0:10}.Count == 0", 4),
    "list contains": ("{0:10}.Contains({1})", 10), "append": ("{0:10}.Add({1})", 10),
    "extend": ("{0:10}.AddRange({1})", 10), "insert": ("{0:10}.Insert({1}, {2})", 10),
    "pop": ("{0:10}.Pop({1})", 10), "map contains": ("{0:10}.ContainsKey({1})", 10),
    "get": ("{0:10}.Get({1})", 10), "get or": ("{0:10}.Get({1}, {2})", 10),
    "remove": ("{0:10}.Remove({1})", 10),
    "truth": ("IsTrue({0})", 10), "nonzero": ("{0:6} != 0 ? {0:2} : {1:1}", 1),
}  # fmt: skip
_COPYING_METHODS: Mapping[tree.Operator, str] = {
    "list concat": "Concat", "slice": "Slice", "reversed": "Reversed", "copy list": "Copy",
    "copy map": "Copy", "keys": "SortedKeys",
}  # fmt: skip


def type_name(kind: CodeType) -> str:
    arguments = [type_name(each) for each in kind.arguments if each != NONE]
    listed = f"<{', '.join(arguments)}>" if arguments else ""
    match kind.name:
        case "list":
            return f"Sequence{listed}"
        case "map":
            return "Variables" if required(kind) == VARIABLES else f"Map{listed}"
        case "function":
            return f"Action{listed}" if kind.arguments[-1] == NONE else f"Func{listed}"
    return _TYPES.get(kind.name, kind.name) + "?" * (kind.optional and kind.name in _STRUCTS)


def field_name(record: str, name: str) -> str:
    """No member may have the name of its class."""
    return pascal_case(name) + "_" * (pascal_case(name) == record)


def parameter_name(name: str) -> str:
    return "@" * (camel_case(name) in KEYWORDS) + camel_case(name)


@dataclass
class _Scope:
    names: dict[str, str] = field(default_factory=dict)
    inner: set[str] = field(default_factory=set)
    """Those of the blocks inside it, which C# does not let it use again."""


class CSharpPrinter(Printer):
    comment_mark = "//"
    templates = _TEMPLATES

    def __init__(self, globals: Mapping[str, str], pooled: Collection[int] = ()) -> None:
        """`globals` gives functions and constants their names in C#. `pooled` are the ids of terms."""
        self.globals, self.pooled = globals, pooled
        self.delegates: dict[str, str] = {}
        """The fields that hold functions which are passed as values. C# 9 would allocate at each use."""
        self._scopes = [_Scope()]
        self._function: tree.Function | None = None
        self._machine: str | None = None
        self._tables: str | None = None

    @contextmanager
    def _scope(self) -> Iterator[None]:
        self._scopes.append(_Scope())
        yield
        closed = self._scopes.pop()
        if len(self._scopes) > 1:
            self._scopes[-1].inner |= {*closed.inner, *closed.names.values()}

    def _declare(self, name: str) -> str:
        taken = {*self._scopes[-1].inner, *(each for scope in self._scopes for each in scope.names.values())}
        chosen, number = parameter_name(name), 1
        while chosen in taken:
            number += 1
            chosen = f"{camel_case(name)}{number}"
        self._scopes[-1].names[name] = chosen
        return chosen

    def _name(self, name: str) -> str:
        local = next((each.names[name] for each in reversed(self._scopes) if name in each.names), None)
        return local or self.globals.get(name) or pascal_case(name)

    def _owner(self, term: Term) -> str | None:
        """The machine from whose pool the term's object comes."""
        return self._machine if id(term) in self.pooled else None

    def term(self, term: Term) -> Printed:
        match term:
            case tree.Constant(type=kind, value=None) if kind.name in DYNAMIC:
                return Printed("Value.Null")
            case tree.Constant(value=value):
                return Printed(text := literal(value), 8 if text.startswith("-") else 10)
            case tree.Name(kind, name) if kind.name == "function" and name in self.delegates:
                return Printed(self.delegates[name])
            case tree.Name(name=name):
                return Printed(self._name(name))
            case tree.Member(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}.{field_name(owner.type.name, name)}")
            case tree.Slot(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}[{self.key(owner, tree.Constant(TEXT, name))}]")
            case tree.Item(owner=owner, key=tree.Constant(value=-1)) if owner.type.name == "list":
                return Printed(f"{self.term(owner):10}.Last")
            case tree.Item(owner=owner, key=key):
                return Printed(f"{self.term(owner):10}[{self.key(owner, key)}]")
            case tree.HostMember():
                return self.host_member(term)
            case tree.NewList(items=items):
                return self._collection(term, [self.term(each).text for each in items])
            case tree.NewMap(pairs=pairs):
                return self._collection(term, [self.listed(pair) for pair in pairs])
            case tree.NewRecord(type=kind, fields=fields, complete=complete):
                given = [
                    f"{parameter_name(name)}: " * (not complete) + self.term(x).text for name, x in fields
                ]
                opening = f"{pool}.New{kind.name}(" if (pool := self._owner(term)) else f"new {kind.name}("
                return Printed(wrapped(opening, given, ")"))
            case tree.Invoke(_, tree.Name(name=name), arguments):
                return Printed(f"{self._name(name)}({self.listed(arguments)})")
            case tree.Invoke(function=function, arguments=arguments):
                return Printed(f"{self.term(function):10}({self.listed(arguments)})")
            case Apply(operator="convert", operands=(operand,)):
                return self.conversion(operand, term.type)
            case Apply():
                return self._special_case(term) or self.apply(term)
            case tree.Chain():
                return self._chain(term)
        assert_never(term)

    def key(self, collection: Term, key: Term) -> str:
        return self.term(key).text

    def host_member(self, term: tree.HostMember) -> Printed:
        raise AssertionError("Only a chart's code names the members of its host.")

    def _collection(self, term: tree.NewList | tree.NewMap, entries: list[str]) -> Printed:
        name = type_name(term.type)
        if name == "Variables":
            empty = (
                f"new Variables({self._tables}.Slots)" if self._tables else "new Variables(new SlotTable())"
            )
        elif owner := self._owner(term):
            empty = f"{owner}.New{name}()"
        elif entries:
            items = [f"{{ {each} }}" for each in entries] if isinstance(term, tree.NewMap) else entries
            return Printed(wrapped(f"new {name} {{ ", items, " }"))
        else:
            empty = f"new {name}()"
        return Printed(empty + "".join(f".With({each})" for each in entries))

    def conversion(self, operand: Term, wanted: CodeType) -> Printed:
        given, value = operand.type, self.term(operand)
        if wanted.name in DYNAMIC:
            is_implicit = given.name in (*DYNAMIC, "text") or (given.name in _STRUCTS and not given.optional)
            return value if is_implicit else Printed(f"Value.Of({value})")
        if given.name in DYNAMIC:
            return Printed(f"{value:10}.{'Optional' * wanted.optional}{_UNWRAPPED[wanted.name]}")
        if given.name == "function":
            return Printed(f"GivingValue({value})")
        if given.name != wanted.name:
            return Printed(f"({type_name(wanted)}){value:9}", 8)
        return Printed(f"{value:10}.Value") if given.name in _STRUCTS and given.optional else value

    def _special_case(self, term: Apply) -> Printed | None:
        operator, operands, kind = term.operator, term.operands, term.type
        first = operands[0]
        match operator:
            case "is" | "is not" if first.type.name in DYNAMIC:
                is_null = f"{self.term(first):10}.IsNull"
                return Printed(is_null) if operator == "is" else Printed(f"!{is_null}", 8)
            case "min" | "max":
                nested, *others = map(self.term, operands)
                for each in others:
                    nested = Printed(f"Math.{operator.title()}({nested}, {each})")
                return nested
            case "if" if _needs_cast(kind) and all(map(_is_implicit, operands[1:])):
                test, yes, no = map(self.term, operands)
                return Printed(f"{test:2} ? ({type_name(kind)}){yes:9} : {no:1}", 1)
            case "+" | "-" | "*" | "negate" | "abs" if all(map(_has_32_bits, operands)):
                template, precedence = self.templates[operator]
                widened = Printed(f"(long){self.term(first):9}", 8)
                return Printed(template.format(widened, *map(self.term, operands[1:])), precedence)
            case "get" if kind.name in _STRUCTS:
                return Printed(f"{self.term(first):10}.Find({self.term(operands[1])})")
            case "get or" if kind.name in ("list", "map"):
                return Printed("{:10}.Get({}) ?? {:2}".format(*map(self.term, operands)), 1)
            case "get or":
                key, default = self.key(first, operands[1]), self.term(operands[2])
                return Printed(f"{self.term(first):10}.Get({key}, {default})")
            case _ if operator == "repeat" or operator in _COPYING_METHODS:
                return self._copy(term)
        return None

    def _copy(self, term: Apply) -> Printed:
        given = [*map(self.term, term.operands), *map(Printed, filter(None, [self._owner(term)]))]
        if term.operator == "repeat":
            return Printed(f"{type_name(term.type)}.Repeat({', '.join(map(format, given))})")
        return Printed(
            f"{given[0]:10}.{_COPYING_METHODS[term.operator]}({', '.join(map(format, given[1:]))})"
        )

    def _chain(self, term: tree.Chain) -> Printed:
        """An operand in the middle is kept by a pattern, unless it is simple."""
        links: list[str] = []
        first, *others = term.operands
        left = self.term(first)
        for number, (sign, right) in enumerate(zip(term.operators, others, strict=True), 1):
            value = self.term(right)
            if number < len(others) and not _is_simple(right):
                if not links and not _is_simple(first):
                    left = self._kept(left, "first", links)
                value = self._kept(value, "middle", links)
            links.append(self.templates[sign][0].format(left, value))
            left = value
        return Printed(" && ".join(links), 3)

    def _kept(self, value: Printed, stem: str, links: list[str]) -> Printed:
        name = self._declare(self._unused(stem))
        links.append(f"{value:8} is var {name}")
        return Printed(name)

    def _unused(self, stem: str) -> str:
        """A name that no local of the portable code can have."""
        return stem + " " * (1 + sum(len(each.names) for each in self._scopes))

    def _block(self, heading: str, body: tree.Body) -> list[str]:
        with self._scope():
            return [heading, "{", *self.block(body), "}"]

    def instruction(self, instruction: tree.Instruction) -> list[str]:
        match instruction:
            case tree.Remark(text):
                return [self.comment(text)]
            case tree.Declare(local, value) if (keys := self._borrowed_keys(value)) and (
                self._function and is_only_walked(local, self._function)
            ):
                loan = self._declare(self._unused("loan"))
                return [f"using var {loan} = {keys};", f"var {self._declare(local.name)} = {loan}.Keys;"]
            case tree.Declare(local, value):
                given, kind = self.term(value), type_name(local.type)
                is_evident = given.text.startswith(
                    (f"new {kind}(", f"new {kind} ", f"{self._machine}.New{kind}(")
                )
                return [f"{'var' if is_evident else kind} {self._declare(local.name)} = {given};"]
            case tree.Store(target, Apply(operator="+" | "-" as sign, operands=(left, right))) if (
                left == target
            ):
                return [f"{self.term(target)} {sign}= {self.term(right)};"]
            case tree.Store(target, value):
                return [f"{self.term(target)} = {self.term(value)};"]
            case tree.Perform(call):
                return [f"{self.term(call)};"]
            case tree.Branch(cases, otherwise):
                lines: list[str] = []
                for test, body in cases:
                    lines += self._block(f"{'else if' if lines else 'if'} ({self.term(test)})", body)
                return lines + self._block("else", otherwise) if otherwise else lines
            case tree.While(test, body):
                return self._block(f"while ({self.term(test)})", body)
            case tree.ForEach() | tree.ForRange():
                with self._scope():
                    return self._block(self._loop(instruction), instruction.body)
            case tree.Protect(call, result, error, handler):
                attempt = self._block("try", (tree.Store(result, call) if result else tree.Perform(call),))
                with self._scope():
                    return attempt + self._block(f"catch (Exception {self._declare(error)})", handler)
            case tree.Return(value):
                return [f"return {self.term(value)};" if value else "return;"]
            case tree.Break():
                return ["break;"]
        assert_never(instruction)

    def _loop(self, loop: tree.ForEach | tree.ForRange) -> str:
        if isinstance(loop, tree.ForEach):
            items = self._borrowed_keys(loop.items) or self.term(loop.items)
            return f"foreach ({type_name(loop.local.type)} {self._declare(loop.local.name)} in {items})"
        start, stop, index = self.term(loop.start), self.term(loop.stop), self._declare(loop.local.name)
        if isinstance(loop.stop, tree.Constant) or loop.stop in [tree.Name(INT, x) for x in self.globals]:
            return f"for (long {index} = {start}; {index} < {stop}; {index}++)"
        end = self._declare(self._unused("end"))
        return f"for (long {index} = {start}, {end} = {stop}; {index} < {end}; {index}++)"

    def _borrowed_keys(self, items: Term) -> str | None:
        """For sorted keys that no machine's pool can hold."""
        match items:
            case Apply(_, "keys", (owner,)) if required(owner.type) != VARIABLES and not self._owner(items):
                return f"KeyWalk<{type_name(owner.type.arguments[0])}>.Over({self.term(owner)})"
        return None

    def function(self, function: tree.Function, modifiers: str) -> list[str]:
        self._function = function
        with self._scope():
            parameters = [
                f"{type_name(each.type)} {self._declare(each.name)}" for each in function.parameters
            ]
            tables = (self._name(each.name) for each in function.parameters if each.type.name == "Tables")
            self._machine = (machine := machine_of(function)) and parameter_name(machine)
            self._tables = next(tables, self._machine and f"{self._machine}.Tables")
            opening = f"{modifiers} {type_name(function.result)} {self._name(function.name)}("
            lines = [wrapped(opening, parameters, ")"), "{", *self.block(function.body), "}"]
        self._function = self._machine = self._tables = None
        return [*summary(function.description), *lines]

    def definition(self, definition: tree.Definition) -> list[str]:
        """Of a function or a constant. `records.py` prints the records."""
        access = "private" if tree.name_of(definition).startswith("_") else "internal"
        if isinstance(definition, tree.Function):
            return self.function(definition, f"{access} static")
        assert isinstance(definition, tree.Declare)
        local, value = definition.local, definition.value
        storage = (
            "const"
            if isinstance(value, tree.Constant) and local.type.name not in DYNAMIC
            else "static readonly"
        )
        return [f"{access} {storage} {type_name(local.type)} {self._name(local.name)} = {self.term(value)};"]


def _needs_cast(kind: CodeType) -> bool:
    return kind.name in DYNAMIC or (kind.optional and kind.name in _STRUCTS)


def _is_implicit(term: Term) -> bool:
    """Whether it may be printed as something of another type than its own."""
    return isinstance(term, tree.Constant) or (isinstance(term, Apply) and term.operator == "convert")


def _is_simple(term: Term) -> bool:
    is_conversion = isinstance(term, Apply) and term.operator in ("convert", "negate")
    return _is_simple(term.operands[0]) if isinstance(term, Apply) and is_conversion else tree.is_simple(term)


def _has_32_bits(term: Term) -> bool:
    """Whether C# would take it for an `int`, which could overflow."""
    if isinstance(term, Apply) and term.operator in ("if", "min", "max"):
        return all(map(_has_32_bits, term.operands[term.operator == "if" :]))
    return isinstance(term, tree.Constant) and term.type == INT
