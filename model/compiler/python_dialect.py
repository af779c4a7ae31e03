"""Compiled charts in the Python that versions 2.7 and 3 share."""

from collections.abc import Mapping, Sequence

from model.compiler.dialect import Code, Dialect, bare, indented
from model.script.nodes import Expr

_CALLS = {
    "abs": "abs", "min": "min", "max": "max", "float": "float", "floor": "round_down", "round": "round_off",
    "text": "show",
}  # fmt: skip
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n"}

_MODEST = 10**9
"""Python compares numbers below 2^30 much faster than larger ones."""


class PythonDialect(Dialect):
    comment_mark = "#"

    def literal(self, value: object) -> str:
        match value:
            case Code(text):
                return text
            case str():
                if not value.isprintable() or '"' in value or "\\" in value:
                    value = "".join(
                        _ESCAPES.get(c) or (c if c.isprintable() else f"\\U{ord(c):08x}") for c in value
                    )
                return f'"{value}"'
            case tuple():
                return f"({', '.join(map(self.literal, value))}{',' if len(value) == 1 else ''})"
            case dict():
                return (
                    "{" + ", ".join(f"{self.literal(k)}: {self.literal(v)}" for k, v in value.items()) + "}"
                )
        return repr(value)

    def operation(self, node: Expr, args: Sequence[str], site: str) -> str:
        match node.op:
            case "+" | "-" | "*":
                return f"exact({args[0]} {node.op} {args[1]}, {site})"
            case "/" | "//" | "%":
                safe = node.args[1].op == "const" and abs(node.args[1].value) >= 1
                result = f"{args[0]} {node.op} {args[1] if safe else f'divisor({bare(args[1])}, {site})'}"
                return f"({result})" if safe or node.op == "%" else f"exact({result}, {site})"
            case "**":
                return f"power({args[0]}, {args[1]}, {node.type == 'int'}, {site})"
            case "concat":
                return f"join({args[0]}, {args[1]}, {site})"
            case "neg":
                return f"(-{args[0]})"
            case "not":
                return f"(not {args[0]})"
            case "and" | "or":
                return "(" + f" {node.op} ".join(args) + ")"
            case "compare":
                return (
                    "("
                    + args[0]
                    + "".join(f" {op} {a}" for op, a in zip(node.value, args[1:], strict=True))
                    + ")"
                )
            case "if":
                return f"({args[1]} if {args[0]} else {args[2]})"
        return f"{_CALLS[node.op]}({', '.join(map(bare, args))})"

    def counter(self, key: str) -> str:
        return f"v.get({key}, 0)"

    def clamp(self, value: str, low: float | None, high: float | None) -> str:
        value = value if low is None else f"max({value}, {self.literal(low)})"
        return value if high is None else f"min({value}, {self.literal(high)})"

    def clamp_arithmetic(
        self, node: Expr, args: Sequence[str], site: str, low: float | None, high: float | None
    ) -> tuple[list[str], str]:
        """A result that is plainly within bounds costs no call."""
        modest = float(_MODEST) if node.type == "float" else _MODEST
        least, most = -modest if low is None else low, modest if high is None else high
        checked = self.clamp(f"exact(n, {site})", low, high)
        return [f"n = {args[0]} {node.op} {args[1]}"], f"n if {least!r} <= n <= {most!r} else {checked}"

    def branches(self, branches: Sequence[tuple[str, list[str]]], otherwise: list[str]) -> list[str]:
        lines: list[str] = []
        for test, body in branches:
            lines += [f"{'elif' if lines else 'if'} {test}:", *indented(body or ["pass"])]
        return lines + (["else:", *indented(otherwise)] if otherwise else [])

    def function(self, name: str, body: list[str]) -> tuple[str, str]:
        return "\n".join([f"def {name}(m, v):", *indented(body)]), name

    def row(self, table: str, args: Sequence[object], fields: Mapping[str, object]) -> str:
        named = (f"{name}={self.literal(value)}" for name, value in fields.items())
        return f"TABLES.{table}({', '.join([*map(self.literal, args), *named])})"
