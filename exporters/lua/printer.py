"""Prints portable code in the Lua that 5.1, 5.4 and LuaJIT share."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import assert_never

from model.compiler.codegen import tree
from model.compiler.codegen.printer import Printed, Printer, bracketed, indented

KEYWORDS = frozenset({
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in", "local",
    "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
})  # fmt: skip
_IS_MODEST = 'type({0}) == "number" and {0} > -1e9 and {0} < 1e9'
# The functions that these name are in primitives.lua.
_TEMPLATES: Mapping[tree.Operator, tuple[str, int]] = {
    "if": ("{0:2} and {1:2} or {2:1}", 1), "or": ("{0:1} or {1:2}", 1), "and": ("{0:2} and {1:3}", 2),
    "not": ("not {0:7}", 7), "==": ("{0:4} == {1:4}", 3), "!=": ("{0:4} ~= {1:4}", 3),
    "<": ("{0:4} < {1:4}", 3), "<=": ("{0:4} <= {1:4}", 3), ">": ("{0:4} > {1:4}", 3),
    ">=": ("{0:4} >= {1:4}", 3), "is": ("{0:4} == {1:4}", 3), "is not": ("{0:4} ~= {1:4}", 3),
    "+": ("{0:5} + {1:6}", 5), "-": ("{0:5} - {1:6}", 5), "*": ("{0:6} * {1:7}", 6),
    "/": ("{0:6} / {1:7}", 6), "//": ("floor_divide({0}, {1})", 10), "%": ("modulo({0}, {1})", 10),
    "negate": ("0 - {0:6}", 5), "abs": ("abs({0})", 10), "min": ("min({0})", 10), "max": ("max({0})", 10),
    "floor": ("floor({0})", 10), "float": ("{0:5} + 0.0", 5),
    "concat": ("{0:4} .. {1:5}", 4), "int text": ("{0:10}", 10), "join": ("table.concat({1}, {0})", 10),
    "length": ("#{0:8}", 7), "has items": ("{0:10}[1] ~= nil", 3), "is empty": ("{0:10}[1] == nil", 3),
    "list contains": ("contains({0}, {1})", 10), "list concat": ("extend(copy({0}), {1})", 10),
    "slice": ("slice({0}, {1}, {2})", 10), "reversed": ("reversed({0})", 10),
    "repeat": ("repeated({0}, {1})", 10), "copy list": ("copy({0})", 10),
    "append": ("table.insert({0}, {1})", 10), "extend": ("extend({0}, {1})", 10),
    "insert": ("table.insert({0}, {1:5} + 1, {2})", 10), "pop": ("table.remove({0}, {1:5} + 1)", 10),
    "map contains": ("{0:10}[{1}] ~= nil", 3), "get": ("{0:10}[{1}]", 10),
    "get or": ("{0:10}[{1}] or {2:2}", 1),
    "keys": ("sorted_keys({0})", 10), "copy map": ("copy({0})", 10), "remove": ("{0:10}[{1}] = nil", 0),
    "truth": ("({0:1} or 0) ~= 0", 3), "nonzero": ("{0} ~= 0 and {0} or {1}", 1),
    "accept int": (_IS_MODEST + " and {0} % 1 == 0 and floor({0}) or {1}", 1),
    "accept float": (_IS_MODEST + " and {0} + 0.0 or {1}", 1),
}  # fmt: skip
_MAY_BE_FALSE = ("bool", "Value", "Json", "Host", "Error", "none")


def lua_literal(value: object) -> str:
    """Plain data, on one line."""
    match value:
        case None:
            return "nil"
        case bool():
            return str(value).lower()
        case str():
            plain = value.isprintable() and '"' not in value and "\\" not in value
            return '"' + (value if plain else "".join(map(_character, value))) + '"'
        case tuple() | list():
            return "{" + ", ".join(map(lua_literal, value)) + "}"
        case dict():
            return "{" + ", ".join(f"{_key(k)} = {lua_literal(v)}" for k, v in value.items()) + "}"
    return {"inf": "1/0", "-inf": "-1/0", "nan": "0/0"}.get(repr(value), repr(value))


def _character(each: str) -> str:
    if each in '"\\':
        return f"\\{each}"
    return (
        each if each.isprintable() else "".join(f"\\{byte:03d}" for byte in each.encode("utf-8", "replace"))
    )


def _is_name(text: object) -> bool:
    return (
        isinstance(text, str) and bool(re.fullmatch(r"[A-Za-z]\w*", text, re.ASCII)) and text not in KEYWORDS
    )


def _key(key: object) -> str:
    return str(key) if _is_name(key) else f"[{lua_literal(key)}]"


def _field(key: object) -> str:
    return f".{key}" if _is_name(key) else f"[{lua_literal(key)}]"


class LuaPrinter(Printer):
    comment_mark = "--"
    templates = _TEMPLATES

    def term(self, term: tree.Term) -> Printed:
        match term:
            case tree.Constant(value=value):
                text = lua_literal(value)
                return Printed(text, 7 if text.startswith("-") else 9)
            case tree.Name(name=name):
                return Printed(name)
            case tree.Member(owner=owner, name=name) | tree.Slot(owner=owner, name=name):
                return Printed(f"{self.term(owner):10}{_field(name)}")
            case tree.Item(owner=owner, key=key):
                return Printed(f"{self.term(owner):10}{self._index(owner, key)}")
            case tree.HostMember():
                return self._host_member(term)
            case tree.NewList(items=items):
                return Printed(bracketed("{", [self.term(each).text for each in items], "}"), 9)
            case tree.NewMap(pairs=pairs):
                entries = [f"{self._map_key(key)} = {self.term(value)}" for key, value in pairs]
                return Printed(bracketed("{", entries, "}"), 9)
            case tree.NewRecord(type=kind, fields=fields, needs_defaults=needs_defaults):
                table = bracketed("{", [f"{_key(name)} = {self.term(value)}" for name, value in fields], "}")
                return Printed(f"{kind.name}({table})") if needs_defaults else Printed(table, 9)
            case tree.Invoke(function=function, arguments=arguments):
                return Printed(f"{self.term(function):10}({self.listed(arguments)})")
            case tree.Apply():
                return self._special_case(term) or self.apply(term)
            case tree.Chain():
                return self._chain(term)
        assert_never(term)

    def _index(self, owner: tree.Term, key: tree.Term) -> str:
        if owner.type.name == "map":
            return _field(key.value) if isinstance(key, tree.Constant) else f"[{self.term(key)}]"
        match key:
            case tree.Constant(value=-1):
                return f"[#{self.term(owner):8}]"
            case tree.Constant(value=int(index)):
                return f"[{index + 1}]"
            case tree.Apply(operator="-", operands=(index, tree.Constant(value=1))):
                return f"[{self.term(index)}]"
        return f"[{self.term(key):5} + 1]"

    def _map_key(self, key: tree.Term) -> str:
        return _key(key.value) if isinstance(key, tree.Constant) else f"[{self.term(key)}]"

    def _host_member(self, term: tree.HostMember) -> Printed:
        host = self.term(term.host)
        if term.arguments is None:
            return Printed(f"{host}{_field(term.name)}")
        # The brackets make exactly one value of however many the host returns.
        if _is_name(term.name):
            return Printed(f"({host}:{term.name}({self.listed(term.arguments)}))")
        return Printed(f"({host}{_field(term.name)}({self.listed((term.host, *term.arguments))}))")

    def _special_case(self, term: tree.Apply) -> Printed | None:
        first, kind = term.operands[0], term.type
        may_be_false = kind.optional or kind.name in _MAY_BE_FALSE
        match term.operator:
            case "if" if may_be_false:
                return Printed("({:2} and {{{}}} or {{{}}})[1]".format(*map(self.term, term.operands)))
            case "get or" if may_be_false:
                return Printed(f"get_or({self.listed(term.operands)})")
            case "has items" | "is empty" if first.type.name == "map":
                return Printed(
                    f"next({self.term(first)}) {'==' if term.operator == 'is empty' else '~='} nil", 3
                )
            case "append" if tree.is_simple(first):
                return Printed("{0}[#{0} + 1] = {1}".format(*map(self.term, term.operands)), 0)
            # In 5.4 the result would be an integer, which can overflow.
            case "//" if kind == tree.FLOAT:
                return Printed(f"{self.apply(term)} + 0.0", 5)
            # In 5.1 the result could be -0.
            case "*" if kind == tree.INT and not any(map(_is_positive, term.operands)):
                return Printed(f"{self.apply(term)} + 0", 5)
        return None

    def _test(self, term: tree.Term) -> Printed:
        """What only decides a branch may test a record for nil as Lua's programmers do, which is quicker."""
        match term:
            case tree.Apply(operator="is" | "is not", operands=(value, tree.Constant(value=None))) if (
                value.type.name not in _MAY_BE_FALSE
            ):
                return Printed(f"not {self.term(value):7}", 7) if term.operator == "is" else self.term(value)
            case tree.Apply(operator="and" | "or" as word, operands=operands):
                precedence = self.templates[word][1]
                tests = (format(self._test(each), str(precedence)) for each in operands)
                return Printed(f" {word} ".join(tests), precedence)
        return self.term(term)

    def _chain(self, term: tree.Chain) -> Printed:
        if all(map(tree.is_simple, term.operands[1:-1])):
            links = zip(term.operators, pairwise(term.operands), strict=True)
            return self.term(
                tree.Apply(tree.BOOL, "and", tuple(tree.Apply(tree.BOOL, *each) for each in links))
            )
        steps = (
            f"_b = {self.term(operand)} if not (_a {sign.replace('!', '~')} _b) then return false end _a = _b"
            for sign, operand in zip(term.operators, term.operands[1:], strict=True)
        )
        return Printed(
            f"(function() local _a, _b = {self.term(term.operands[0])} {' '.join(steps)} return true end)()"
        )

    def instruction(self, instruction: tree.Instruction) -> list[str]:
        match instruction:
            case tree.Remark(text):
                return [self.comment(text)]
            case tree.Declare(local, value):
                return [f"local {local.name} = {self.term(value)}"]
            case tree.Store(target, value):
                return [f"{self.term(target)} = {self.term(value)}"]
            case tree.Perform(call):
                return [self.term(call).text]
            case tree.Branch(cases, otherwise):
                lines: list[str] = []
                for test, body in cases:
                    lines += [f"{'elseif' if lines else 'if'} {self._test(test)} then", *self.block(body)]
                return [*lines, *(["else", *self.block(otherwise)] if otherwise else []), "end"]
            case tree.While(test, body):
                return [f"while {self._test(test)} do", *self.block(body), "end"]
            case tree.ForEach(local, items, body) if tree.is_simple(items):
                # Twice as fast as ipairs.
                heading = "for _i = 1, #{0} do\n    local {1} = {0}[_i]".format(self.term(items), local.name)
                return [heading, *self.block(body), "end"]
            case tree.ForEach(local, items, body):
                return [f"for _, {local.name} in ipairs({self.term(items)}) do", *self.block(body), "end"]
            case tree.ForRange(local, start, stop, body):
                return [
                    f"for {local.name} = {self.term(start)}, {self.term(stop):5} - 1 do",
                    *self.block(body),
                    "end",
                ]
            case tree.Protect(call, result, error, handler):
                attempt = f"local fine, {error} = pcall({self.listed((call.function, *call.arguments))})"
                opening = f"if fine then\n    {result.name} = {error}\nelse" if result else "if not fine then"
                return [attempt, opening, *self.block(handler), "end"]
            case tree.Return(value):
                return [f"return {self.term(value)}" if value else "return"]
            case tree.Break():
                return ["break"]
        assert_never(instruction)

    def definition(self, definition: tree.Definition) -> list[str]:
        """Its name must have been declared as a local, since definitions refer to each other in any order."""
        match definition:
            case tree.Declare(local, value):
                return [f"{local.name} = {self.term(value)}"]
            case tree.Function(name, parameters, _, body, description):
                heading = f"function {name}({self.listed(parameters)})"
                return [*self.comments(description), heading, *self.block(body), "end"]
            case tree.Record(name, fields, description):
                body_lines = [line for each in fields for line in self._default(each)]
                filling = [f"function {name}(record)", *indented([*body_lines, "return record"]), "end"]
                names = f"{name} has: {', '.join(each.name for each in fields)}"
                has_defaults = any(each.default for each in fields)
                return [*self.comments(description), *(filling if has_defaults else [self.comment(names)])]
        assert_never(definition)

    def _default(self, field: tree.RecordField) -> list[str]:
        place, value = (
            f"record{_field(field.name)}",
            self.term(field.default).text if field.default else "nil",
        )
        if value == "nil":
            return [self.comment(f"{field.name}: {field.description}".removesuffix(": "))]
        return [*self.comments(field.description), f"if {place} == nil then {place} = {value} end"]


def _is_positive(term: tree.Term) -> bool:
    return isinstance(term, tree.Constant) and isinstance(term.value, int) and term.value > 0
