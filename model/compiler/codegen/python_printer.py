"""Prints portable code in the Python that versions 2.7 and 3 share."""

import keyword
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import assert_never

from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printed, Printer, bracketed, indented

KEYWORDS = frozenset({*keyword.kwlist, "print", "exec"})
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}
_TEMPLATES: Mapping[tree.Operator, tuple[str, int]] = {
    "if": ("{1:2} if {0:2} else {2:1}", 1), "or": ("{0:2} or {1:3}", 2), "and": ("{0:3} and {1:4}", 3),
    "not": ("not {0:4}", 4), "==": ("{0:6} == {1:6}", 5), "!=": ("{0:6} != {1:6}", 5),
    "<": ("{0:6} < {1:6}", 5), "<=": ("{0:6} <= {1:6}", 5), ">": ("{0:6} > {1:6}", 5),
    ">=": ("{0:6} >= {1:6}", 5), "is": ("{0:6} is {1:6}", 5), "is not": ("{0:6} is not {1:6}", 5),
    "+": ("{0:6} + {1:7}", 6), "-": ("{0:6} - {1:7}", 6), "*": ("{0:7} * {1:8}", 7),
    "/": ("{0:7} / {1:8}", 7), "//": ("{0:7} // {1:8}", 7), "%": ("{0:7} % {1:8}", 7),
    "negate": ("-{0:9}", 8), "abs": ("abs({0})", 10), "min": ("min({0})", 10), "max": ("max({0})", 10),
    "floor": ("int({0:7} // 1)", 10), "float": ("float({0})", 10),
    "concat": ("{0:6} + {1:7}", 6), "int text": ('"%d" % {0:8}', 7), "join": ("{0:10}.join({1})", 10),
    "length": ("len({0})", 10), "has items": ("bool({0})", 10), "is empty": ("not {0:4}", 4),
    "list contains": ("{1:6} in {0:6}", 5), "list concat": ("{0:6} + {1:7}", 6),
    "slice": ("{0:10}[{1}:{2}]", 10), "reversed": ("{0:10}[::-1]", 10),
    "repeat": ("[{0}] * {1:8}", 7), "copy list": ("{0:10}[:]", 10), "append": ("{0:10}.append({1})", 10),
    "extend": ("{0:10}.extend({1})", 10), "insert": ("{0:10}.insert({1}, {2})", 10),
    "pop": ("{0:10}.pop({1})", 10), "map contains": ("{1:6} in {0:6}", 5), "get": ("{0:10}.get({1})", 10),
    "get or": ("{0:10}.get({1}, {2})", 10), "keys": ("sorted({0})", 10), "copy map": ("{0:10}.copy()", 10),
    "remove": ("{0:10}.pop({1}, None)", 10), "truth": ("bool({0})", 10), "nonzero": ("{0:3} or {1:3}", 2),
    # Python compares whole numbers below 2^30 much faster than larger ones.
    "accept int": ("{0} if type({0}) is int and {0} > -1000000000 and {0} < 1000000000 else {1}", 1),
    "accept float": ("{0} if type({0}) is float and {0} > -1e9 and {0} < 1e9 else {1}", 1),
}  # fmt: skip


def python_literal(value: object) -> str:
    """A constant, with a text on one line whatever it holds."""
    if not isinstance(value, str):
        return repr(value)
    if not value.isprintable() or '"' in value or "\\" in value:
        value = "".join(_ESCAPES.get(c) or (c if c.isprintable() else f"\\U{ord(c):08x}") for c in value)
    return f'"{value}"'


class PythonPrinter(Printer):
    comment_mark = "#"
    templates = _TEMPLATES
    _table: tuple[tree.Term | None, str] = None, ""

    def term(self, term: tree.Term) -> Printed:
        match term:
            case tree.Constant(value=value):
                text = python_literal(value)
                return Printed(text, 8) if text.startswith("-") else Printed(text)
            case tree.Name(name=name):
                return Printed(name)
            case tree.Member(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}.{name}")
            case tree.Item(owner=owner, key=key):
                return Printed(f"{self.term(owner):10}[{self.term(key)}]")
            case tree.Slot(owner=owner, name=name):
                return Printed(f"{self.term(owner)}[{python_literal(name)}]")
            case tree.HostMember():
                return self._host_member(term)
            case tree.NewList(items=items):
                return Printed(bracketed("[", [self.term(each).text for each in items], "]"))
            case tree.NewMap(pairs=pairs):
                return Printed(bracketed("{", [f"{self.term(k)}: {self.term(v)}" for k, v in pairs], "}"))
            case tree.NewRecord(type=kind, fields=fields, complete=complete):
                given = [f"{'' if complete else name + '='}{self.term(value)}" for name, value in fields]
                return Printed(bracketed(f"{kind.name}(", given, ")"))
            case tree.Invoke(function=function, arguments=arguments):
                return Printed(f"{self.term(function):10}({self.listed(arguments)})")
            case tree.Apply():
                return self.apply(_without_needless_bools(term, is_test=False))
            case tree.Chain(operators=operators):
                first, *rest = term.operands
                links = (f" {op} {self.term(each):6}" for op, each in zip(operators, rest, strict=True))
                return Printed(f"{self.term(first):6}{''.join(links)}", 5)
        assert_never(term)

    def _host_member(self, term: tree.HostMember) -> Printed:
        host = self.term(term.host)
        plain = term.name.isascii() and term.name.isidentifier() and term.name not in KEYWORDS
        member = f"{host}.{term.name}" if plain else f"getattr({host}, {python_literal(term.name)})"
        return Printed(member if term.arguments is None else f"{member}({self.listed(term.arguments)})")

    def _test(self, term: tree.Term) -> str:
        return self.term(_as_test(term)).text

    def instruction(self, instruction: tree.Instruction) -> list[str]:
        match instruction:
            case tree.Store(
                tree.Slot(owner=owner, name=name), tree.NewList(items=(tree.Constant() as only,))
            ):
                # A whole game has a great many of these: one for each line in each language.
                if (table := self._table)[0] is not owner:
                    table = self._table = owner, self.term(owner).text
                return [f"{table[1]}[{python_literal(name)}] = [{python_literal(only.value)}]"]
            case tree.Remark(text):
                return [self.comment(text)]
            case tree.Store(target, tree.Apply(operator="+" | "-" as sign, operands=(left, right))) if (
                left == target
            ):
                return [f"{self.term(target)} {sign}= {self.term(right)}"]
            case tree.Declare(target, value) | tree.Store(target, value):
                return [f"{self.term(target)} = {self.term(value)}"]
            case tree.Perform(call):
                return [self.term(call).text]
            case tree.Branch(cases, otherwise):
                lines: list[str] = []
                for test, body in cases:
                    lines += [f"{'elif' if lines else 'if'} {self._test(test)}:", *self.block(body)]
                return [*lines, "else:", *self.block(otherwise)] if otherwise else lines
            case tree.While(test, body):
                return [f"while {self._test(test)}:", *self.block(body)]
            case tree.ForEach(local, items, body):
                return [f"for {local.name} in {self.term(items)}:", *self.block(body)]
            case tree.ForRange(local, start, stop, body):
                return [f"for {local.name} in range({self.listed((start, stop))}):", *self.block(body)]
            case tree.Protect(call, result, error, handler):
                attempt = self.block((tree.Store(result, call) if result else tree.Perform(call),))
                return ["try:", *attempt, f"except BaseException as {error}:", *self.block(handler)]
            case tree.Return(value):
                return [f"return {self.term(value)}" if value else "return"]
            case tree.Break():
                return ["break"]
        assert_never(instruction)

    def block(self, body: tree.Body) -> list[str]:
        idle = all(isinstance(each, tree.Remark) for each in body)
        return [*super().block(body), *(["    pass"] if idle else [])]

    def definition(self, definition: tree.Definition) -> list[str]:
        match definition:
            case tree.Declare():
                return self.instruction(definition)
            case tree.Function(name, parameters, _, body, description):
                heading = f"def {name}({self.listed(parameters)}):"
                return [*self.comments(description), heading, *self.block(body)]
            case tree.Record(name, _, description):
                return [
                    *self.comments(description),
                    f"class {name}(object):",
                    *indented([*self._class(definition)]),
                ]
        assert_never(definition)

    def _class(self, record: tree.Record) -> Iterator[str]:
        yield bracketed("__slots__ = [", [python_literal(each.name) for each in record.fields], "]")
        parameters, stores = ["self"], []
        for field in record.fields:
            name, default = field.name, field.default
            fresh = isinstance(default, tree.NewList | tree.NewMap)
            text = self.term(default).text if default else ""
            parameters.append(f"{name}={'None' if fresh else text}" if default else name)
            stores += self.comments(field.description)
            stores.append(f"self.{name} = " + (f"{text} if {name} is None else {name}" if fresh else name))
        yield from ("", bracketed("def __init__(", parameters, "):"), *indented(stores))


def _as_test(term: tree.Term) -> tree.Term:
    """A result that only decides a branch needs no `bool(...)`."""
    if not isinstance(term, tree.Apply):
        return term
    return (
        term.operands[0] if term.operator in ("truth", "has items") else _without_needless_bools(term, True)
    )


def _without_needless_bools(term: tree.Apply, is_test: bool) -> tree.Apply:
    first, *rest = term.operands
    if term.operator in ("not", "if"):
        return replace(term, operands=(_as_test(first), *rest))
    if term.operator in ("and", "or") and is_test:
        return replace(term, operands=tuple(map(_as_test, term.operands)))
    return term
