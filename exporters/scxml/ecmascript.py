"""A chart's expressions in ECMAScript, and the data that they need."""

import json
import re
from typing import assert_never

from exporters.losses import Losses
from exporters.scxml.names import ScxmlNames
from model.chart import Value
from model.script.nodes import Expr, OperationExpr, ReadExpr, Template, constant_args

_INFIX = {"+": "+", "concat": "+", "-": "-", "*": "*", "/": "/", "and": "&&", "or": "||"}
_LIBRARY = {"abs": "abs", "min": "min", "max": "max", "floor": "floor", "**": "pow"}
_WHOLE = ("var", "field", "query", "active", "visits", "text", "//", *_LIBRARY)
"""These are spelled as a name or a call, and need no brackets."""


def literal(value: Value) -> str:
    spelled = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        # Single quotes read better inside an XML attribute.
        spelled = (
            "'" + re.sub(r"\\.|'", lambda c: {'\\"': '"', "'": "\\'"}.get(c[0], c[0]), spelled[1:-1]) + "'"
        )
    return re.sub(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda c: f"\\u{ord(c[0]):04x}", spelled)


class Ecmascript:
    def __init__(self, names: ScxmlNames, losses: Losses) -> None:
        self._names, self._losses = names, losses
        self.visits: dict[str, str] = {}
        """By state, the data that must count its entries."""
        self.entered: dict[str, str] = {}
        """By state, the data that must hold the time of its entry."""

    def spell(self, expr: Expr) -> str:
        if expr.op == "const":
            return literal(expr.value)
        if expr.op == "compare":
            parts = [self.part(each) for each in expr.args]
            signs = [f"{sign}=" if sign in ("==", "!=") else sign for sign in expr.value]
            return " && ".join(f"{parts[n]} {sign} {parts[n + 1]}" for n, sign in enumerate(signs))
        return self._read(expr) if isinstance(expr, ReadExpr) else self._operation(expr)

    def _read(self, expr: ReadExpr) -> str:
        match expr.op:
            case "var" | "query":
                return self._names.data[expr.value]
            case "field":
                return f"_event.data.{self._names.field(expr.value)}"
            case "active":
                return f"In('{self._names.states[expr.value]}')"
            case "visits":
                return self._kept(self.visits, expr.value, "visits")
            case "elapsed":
                return f"Date.now() - {self._kept(self.entered, expr.value, 'entered')}"
            case _:
                assert_never(expr.op)

    def _operation(self, expr: OperationExpr) -> str:
        op, first, parts = expr.op, expr.args[0], map(self.part, expr.args)
        if op in ("/", "//", "%") and expr.args[1].op != "const":
            self._losses.add("Dividing by zero gives Infinity or NaN, not a fault", expr.text)
        if op in ("chance", "random"):
            self._losses.add(
                "Chance uses Math.random(): it has no seed, and is rolled at every test", expr.text
            )
        match op:
            case "+" | "concat" | "-" | "*" | "/" | "and" | "or":
                return f" {_INFIX[op]} ".join(parts)
            case "abs" | "min" | "max" | "floor" | "**":
                return f"Math.{_LIBRARY[op]}({', '.join(map(self.spell, expr.args))})"
            case "float":
                return self.spell(first)
            case "text":
                return f"String({self.spell(self._printed(first))})"
            case "if":
                test, yes, no = parts
                return f"{test} ? {yes} : {no}"
            case "//":
                return f"Math.floor({' / '.join(parts)})"
            case "%":
                left, right = parts
                if expr.args[1].op in ("const", "var"):
                    return f"({left} % {right} + {right}) % {right}"
                return f"(function (a, b) {{ return (a % b + b) % b; }})({left}, {right})"
            case "round":
                x = self.part(first)
                if first.op in ("const", "var", "field"):
                    return f"Math.sign({x}) * Math.round(Math.abs({x}))"
                return f"(function (x) {{ return Math.sign(x) * Math.round(Math.abs(x)); }})({x})"
            case "chance":
                return f"Math.random() < {self.part(first)}"
            case "random":
                low, high = parts
                if ends := constant_args(expr):
                    return f"{low} + Math.floor(Math.random() * {ends[1].number - ends[0].number + 1})"
                roll = "function (a, b) { return a + Math.floor(Math.random() * (b - a + 1)); }"
                return f"({roll})({low}, {high})"
            case "neg":
                return "-" + self.part(first)
            case "not":
                return "!" + self.part(first)
            case _:
                assert_never(op)

    def part(self, expr: Expr) -> str:
        """Fit to stand beside an operator."""
        expr = expr.args[0] if expr.op == "float" else expr
        spelled = self.spell(expr)
        whole = expr.op in _WHOLE or (expr.op == "const" and not spelled.startswith("-"))
        return spelled if whole else f"({spelled})"

    def words(self, template: Template) -> str:
        """Without markup."""
        parts = [
            literal(part) if isinstance(part, str) else self.part(self._printed(part))
            for part in template
            if isinstance(part, str | Expr)
        ]
        return " + ".join(parts if parts and parts[0].startswith("'") else ["''", *parts])

    def _printed(self, value: Expr) -> Expr:
        if value.type == "float":
            self._losses.add("Fractions print with up to 17 digits, not 14", value.text)
        return value

    def _kept(self, table: dict[str, str], state: str, word: str) -> str:
        if state not in table:
            table[state] = self._names.fresh(f"{self._names.states[state]}_{word}")
        return table[state]
