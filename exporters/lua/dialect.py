"""Compiled charts in the Lua that 5.1, 5.4 and LuaJIT share."""

import re
from collections.abc import Mapping, Sequence

from model.compiler.dialect import Code, Dialect, bare, indented
from model.script.nodes import Expr

KEYWORDS = frozenset(
    "and break do else elseif end false for function goto if in local nil not or repeat return then true until while".split()  # noqa: E501, SIM905
)
_CALLS = {
    "abs": "abs",
    "min": "math.min",
    "max": "math.max",
    "floor": "floor",
    "round": "round_off",
    "text": "show",
}


def _character(each: str) -> str:
    if each in '"\\':
        return f"\\{each}"
    return (
        each if each.isprintable() else "".join(f"\\{byte:03d}" for byte in each.encode("utf-8", "replace"))
    )


class LuaDialect(Dialect):
    comment_mark = "--"

    def literal(self, value: object) -> str:
        match value:
            case Code(text):
                return text
            case None:
                return "nil"
            case bool():
                return str(value).lower()
            case str():
                return '"' + "".join(map(_character, value)) + '"'
            case tuple() | list():
                return "{" + ", ".join(map(self.literal, value)) + "}"
            case dict():
                return "{" + ", ".join(f"{self._key(k)} = {self.literal(v)}" for k, v in value.items()) + "}"
        return {"inf": "1/0", "-inf": "-1/0", "nan": "0/0"}.get(repr(value), repr(value))

    def _key(self, key: str) -> str:
        return (
            key
            if re.fullmatch(r"[A-Za-z]\w*", key, re.ASCII) and key not in KEYWORDS
            else f"[{self.literal(key)}]"
        )

    def operation(self, node: Expr, args: Sequence[str], site: str) -> str:
        whole, listed = node.type == "int", ", ".join(map(bare, args))
        match node.op:
            case "+" | "*" if whole:
                return f"whole_{'sum' if node.op == '+' else 'product'}({listed}, {site})"
            case "-" if whole:
                return f"whole_sum({args[0]}, 0 - {args[1]}, {site})"
            case "+" | "-" | "*":
                return f"exact({args[0]} {node.op} {args[1]}, {site})"
            case "/":
                return f"exact({args[0]} / divisor({args[1]}, {site}), {site})"
            case "//":
                return f"quotient({listed}, {site})" if whole else f"(quotient({listed}, {site}) + 0.0)"
            case "%" | "concat":
                return f"{'modulo' if node.op == '%' else 'join'}({listed}, {site})"
            case "**":
                return f"power({listed}, {self.literal(whole)}, {site})"
            case "neg":
                return f"(0 - {args[0]})"
            case "float":
                return f"({args[0]} + 0.0)"
            case "not":
                return f"(not {args[0]})"
            case "and" | "or":
                return "(" + f" {node.op} ".join(args) + ")"
            case "compare":
                return self._compare([op.replace("!=", "~=") for op in node.value], args)
            case "if" if node.type == "bool":
                return f"(({args[0]} and {{{args[1]}}} or {{{args[2]}}})[1])"
            case "if":
                return f"({args[0]} and {args[1]} or {args[2]})"
        return f"{_CALLS[node.op]}({listed})"

    def _compare(self, operators: Sequence[str], args: Sequence[str]) -> str:
        if len(operators) == 1:
            return f"({args[0]} {operators[0]} {args[1]})"
        # Each middle value is worked out once, and only if the comparison before it held.
        steps = (
            f"b = {arg} if not (a {op} b) then return false end a = b"
            for op, arg in zip(operators, args[1:], strict=True)
        )
        return f"((function() local a, b = {args[0]} {' '.join(steps)} return true end)())"

    def counter(self, key: str) -> str:
        return f"(v[{key}] or 0)"

    def clamp(self, value: str, low: float | None, high: float | None) -> str:
        value = value if low is None else f"math.max({value}, {self.literal(low)})"
        return value if high is None else f"math.min({value}, {self.literal(high)})"

    def branches(self, branches: Sequence[tuple[str, list[str]]], otherwise: list[str]) -> list[str]:
        lines: list[str] = []
        for test, body in branches:
            lines += [f"{'elseif' if lines else 'if'} {test} then", *indented(body)]
        return [*lines, *(["else", *indented(otherwise)] if otherwise else []), "end"]

    def function(self, name: str, body: list[str]) -> tuple[str, str]:
        return "\n".join([f"function F.{name}(m, v)", *indented(body), "end"]), f"F.{name}"

    def row(self, table: str, args: Sequence[object], fields: Mapping[str, object]) -> str:
        plain = ("output", "redirect", "translation", "known_event", "former_name")
        given = args if table in plain else [*args, dict(fields)]
        return f"TABLES:{table}({', '.join(map(self.literal, given))})"
