"""Prints portable code as ECMAScript 2020."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import assert_never

from exporters.js.names import KEYWORDS, accessor, camel_case, js_literal, property_name
from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printed, Printer, bracketed, indented

_IS_MODEST = 'typeof {0} === "number" && {0} > -1e9 && {0} < 1e9'
# The functions that these name are in primitives.js.
_TEMPLATES: Mapping[tree.Operator, tuple[str, int]] = {
    "if": ("{0:2} ? {1:1} : {2:1}", 1), "or": ("{0:2} || {1:3}", 2), "and": ("{0:3} && {1:4}", 3),
    "not": ("!{0:8}", 8), "==": ("{0:5} === {1:5}", 4), "!=": ("{0:5} !== {1:5}", 4),
    "<": ("{0:6} < {1:6}", 5), "<=": ("{0:6} <= {1:6}", 5), ">": ("{0:6} > {1:6}", 5),
    ">=": ("{0:6} >= {1:6}", 5), "is": ("{0:5} === {1:5}", 4), "is not": ("{0:5} !== {1:5}", 4),
    "+": ("{0:6} + {1:7}", 6), "-": ("{0:6} - {1:7}", 6), "*": ("{0:7} * {1:8}", 7),
    "/": ("{0:7} / {1:8}", 7), "//": ("floorDivide({0}, {1})", 10), "%": ("modulo({0}, {1})", 10),
    "negate": ("0 - {0:7}", 6), "abs": ("Math.abs({0})", 10), "min": ("Math.min({0})", 10),
    "max": ("Math.max({0})", 10), "floor": ("Math.floor({0})", 10),
    "concat": ("{0:6} + {1:7}", 6), "int text": ("String({0})", 10), "join": ("{1:10}.join({0})", 10),
    "length": ("{0:10}.length", 10), "has items": ("{0:10}.length > 0", 5),
    "is empty": ("{0:10}.length === 0", 4),
    "list contains": ("{0:10}.includes({1})", 10), "list concat": ("{0:10}.concat({1})", 10),
    "slice": ("{0:10}.slice({1}, {2})", 10), "reversed": ("{0:10}.slice().reverse()", 10),
    "repeat": ("repeated({0}, {1})", 10), "copy list": ("{0:10}.slice()", 10),
    "append": ("{0:10}.push({1})", 10), "extend": ("extendList({0}, {1})", 10),
    "insert": ("{0:10}.splice({1}, 0, {2})", 10), "pop": ("{0:10}.splice({1}, 1)[0]", 10),
    "map contains": ("{0:10}[{1}] !== undefined", 4), "get": ("{0:10}[{1}] ?? null", 1),
    "get or": ("{0:10}[{1}] ?? {2:4}", 1), "keys": ("sortedKeys({0})", 10),
    "copy map": ("toTable({0})", 10), "remove": ("delete {0:10}[{1}]", 0),
    "truth": ("!!{0:8}", 8), "nonzero": ("{0} !== 0 ? {0} : {1}", 1),
    "accept int": (_IS_MODEST + " && Number.isInteger({0}) ? {0} : {1}", 1),
    "accept float": (_IS_MODEST + " ? {0} : {1}", 1),
}  # fmt: skip
HELPERS = frozenset(
    {"floorDivide", "modulo", "repeated", "extendList", "hasKeys", "sortedKeys", "toTable", "Table"}
)


def identifier(name: str) -> str:
    spelled = camel_case(name)
    return f"{spelled}$" if spelled in KEYWORDS or spelled in HELPERS else spelled


class JavaScriptPrinter(Printer):
    comment_mark = "//"
    templates = _TEMPLATES

    def __init__(self) -> None:
        self._reassigned: set[str] = set()

    def comment(self, text: str) -> str:
        return super().comment(text).replace("</", "<\\/").replace("<!", "<\\!")

    def term(self, term: tree.Term) -> Printed:
        match term:
            case tree.Constant(value=value):
                text = js_literal(value)
                return Printed(text, 8 if text.startswith("-") else 10 if isinstance(value, str) else 9)
            case tree.Name(name=name):
                return Printed(identifier(name))
            case tree.Member(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}.{camel_case(name)}")
            case (
                tree.Slot(owner=owner, name=name) | tree.Item(owner=owner, key=tree.Constant(value=str(name)))
            ):
                return Printed(f"{self.term(owner):10}{accessor(name)}")
            case tree.Item(owner=owner, key=tree.Constant(value=-1)) if owner.type.name != "map":
                return Printed("{0:10}[{0:10}.length - 1]".format(self.term(owner)))
            case tree.Item(owner=owner, key=key):
                return Printed(f"{self.term(owner):10}[{self.term(key)}]")
            case tree.HostMember(host=host, name=name, arguments=arguments):
                call = "" if arguments is None else f"({self.listed(arguments)})"
                return Printed(f"{self.term(host)}{accessor(name)}{call}")
            case tree.NewList(items=items):
                return Printed(bracketed("[", [self.term(each).text for each in items], "]"))
            case tree.NewMap(pairs=pairs):
                entries = [f"{self._map_key(key)}: {self.term(value)}" for key, value in pairs]
                return Printed(bracketed("toTable({", entries, "})") if pairs else "new Table()")
            case tree.NewRecord(type=kind, fields=fields, complete=complete):
                literal = bracketed("{", [self._field(*each) for each in fields], "}")
                return Printed(literal, 9) if complete else Printed(f"{kind.name}({literal})")
            case tree.Invoke(function=function, arguments=arguments):
                return Printed(f"{self.term(function):10}({self.listed(arguments)})")
            case tree.Apply():
                return self._special_case(term) or self.apply(term)
            case tree.Chain():
                return self._chain(term)
        assert_never(term)

    def _map_key(self, key: tree.Term) -> str:
        return property_name(str(key.value)) if isinstance(key, tree.Constant) else f"[{self.term(key)}]"

    def _field(self, name: str, value: tree.Term) -> str:
        label, text = camel_case(name), self.term(value).text
        return label if label == text and isinstance(value, tree.Name) else f"{label}: {text}"

    def _special_case(self, term: tree.Apply) -> Printed | None:
        first = term.operands[0]
        match term.operator, term.operands[1:]:
            case "float" | "convert", _:
                return self.term(first)
            case "is" | "is not", (tree.Constant(value=None),) if first.type.name in (
                "Json",
                "Host",
                "Error",
            ):
                # What comes from the game may be undefined.
                return Printed(f"{self.term(first):5} {'==' if term.operator == 'is' else '!='} null", 4)
            case "has items" | "is empty", _ if first.type.name == "map":
                return Printed(f"{'!' * (term.operator == 'is empty')}hasKeys({self.term(first)})", 8)
            case "length", _ if first.type.name == "map":
                keys = tree.Apply(tree.CodeType("list"), "keys", (first,))
                return self.apply(tree.Apply(term.type, term.operator, (keys,)))
            case "keys", _ if first.type.arguments[:1] == (tree.INT,):
                return Printed(f"{self.apply(term)}.map(Number).sort((a, b) => a - b)")
            case "pop", (tree.Constant(value=0),):
                return Printed(f"{self.term(first):10}.shift()")
            case "remove", (key,) if first.type.arguments[-1].name == "Value":
                # After a deletion, every later read of a character's variables would be slower.
                return Printed(f"{self.term(first):10}[{self.term(key)}] = undefined", 0)
            case "*", _ if term.type == tree.INT and not any(map(_is_positive, term.operands)):
                return Printed(f"{self.apply(term)} + 0", 6)  # Or else it could be -0.
        return None

    def _chain(self, term: tree.Chain) -> Printed:
        if all(map(tree.is_simple, term.operands[1:-1])):
            pairs = zip(term.operators, pairwise(term.operands), strict=True)
            return self.term(tree.Apply(tree.BOOL, "and", tuple(tree.Apply(tree.BOOL, *x) for x in pairs)))
        links = (
            self.templates[sign][0].format(Printed("$"), Printed(f"($ = {self.term(operand)})"))
            for sign, operand in zip(term.operators, term.operands[1:], strict=True)
        )
        return Printed(f"(($) => {' && '.join(links)})({self.term(term.operands[0])})")

    def instruction(self, instruction: tree.Instruction) -> list[str]:
        match instruction:
            case tree.Remark(text):
                return [self.comment(text)]
            case tree.Declare(local, value):
                return [f"{self._declared(local)} = {self.term(value)};"]
            case tree.Store(target, value):
                return [f"{self.term(target)} = {self.term(value)};"]
            case tree.Perform(call):
                return [f"{self.term(call)};"]
            case tree.Branch(cases, otherwise):
                lines: list[str] = []
                for test, body in cases:
                    lines += [f"{'} else if' if lines else 'if'} ({self.term(test)}) {{", *self.block(body)]
                return [*lines, *(["} else {", *self.block(otherwise)] if otherwise else []), "}"]
            case tree.While(test, body):
                return [f"while ({self.term(test)}) {{", *self.block(body), "}"]
            case tree.ForEach(local, items, body):
                return [f"for ({self._declared(local)} of {self.term(items)}) {{", *self.block(body), "}"]
            case tree.ForRange(local, start, stop, body):
                name, limit = self.term(local), self.term(stop)
                heading = (
                    f"let {name} = {self.term(start)}, {name}End = {limit}; {name} < {name}End; {name}++"
                )
                return [f"for ({heading}) {{", *self.block(body), "}"]
            case tree.Protect(call, result, error, handler):
                attempt = self.block((tree.Store(result, call) if result else tree.Perform(call),))
                return ["try {", *attempt, f"}} catch ({identifier(error)}) {{", *self.block(handler), "}"]
            case tree.Return(value):
                return [f"return {self.term(value)};" if value else "return;"]
            case tree.Break():
                return ["break;"]
        assert_never(instruction)

    def _declared(self, local: tree.Name) -> str:
        return f"{'let' if local.name in self._reassigned else 'const'} {self.term(local)}"

    def definition(self, definition: tree.Definition) -> list[str]:
        match definition:
            case tree.Declare(local, value):
                return [f"const {self.term(local)} = {self.term(value)};"]
            case tree.Function(name, parameters, _, body, description):
                self._reassigned = set(_assigned_locals(body))
                heading = f"function {identifier(name)}({self.listed(parameters)}) {{"
                return [*self.comments(description), heading, *self.block(body), "}"]
            case tree.Record(name, fields, description):
                parameters_lines = [line for each in fields for line in self._parameter(each)]
                named = [self._field(each.name, tree.Name(each.type, each.name)) for each in fields]
                result = indented([bracketed("return {", named, "};")])
                heading_lines = [f"function {name}({{", *indented(parameters_lines), "}) {"]
                return [*self.comments(description), *heading_lines, *result, "}"]
        assert_never(definition)

    def _parameter(self, field: tree.RecordField) -> list[str]:
        default = f" = {self.term(field.default)}" if field.default else ""
        named = self._field(field.name, tree.Name(field.type, field.name))
        return [*self.comments(field.description), f"{named}{default},"]


def _assigned_locals(body: tree.Body) -> Iterator[str]:
    for instruction in body:
        match instruction:
            case tree.Store(target=tree.Name(name=name)):
                yield name
            case tree.Protect(result=result, handler=handler):
                yield from [result.name] if result else []
                yield from _assigned_locals(handler)
            case tree.Branch(cases, otherwise):
                for inner in (*(each for _, each in cases), otherwise):
                    yield from _assigned_locals(inner)
            case tree.While(body=inner) | tree.ForEach(body=inner) | tree.ForRange(body=inner):
                yield from _assigned_locals(inner)


def _is_positive(term: tree.Term) -> bool:
    return isinstance(term, tree.Constant) and isinstance(term.value, int) and term.value > 0
