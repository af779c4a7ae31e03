"""A chart's expressions in ECMAScript, and the data that they need."""

import json
import re
from collections.abc import Iterator
from typing import assert_never

from exporters.losses import Losses
from exporters.scxml.forms import as_conditions
from exporters.scxml.names import ScxmlNames
from model.chart import Value
from model.chart.value_types import is_set
from model.engine.core.enums import members_of
from model.script.nodes import Expr, Markup, OperationExpr, ReadExpr, Template, constant_args

_INFIX = {"+": "+", "concat": "+", "-": "-", "*": "*", "/": "/", "and": "&&", "or": "||"}
_MATH_FUNCTIONS = {"abs": "abs", "min": "min", "max": "max", "floor": "floor", "**": "pow", "sqrt": "sqrt"}
_ATOMS = ("var", "field", "query", "active", "visits", "text", "//", *_MATH_FUNCTIONS)
"""These are emitted as a name or a call, and need no brackets."""


def literal(value: Value) -> str:
    code = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        # Single quotes read better inside an XML attribute.
        code = "'" + re.sub(r"\\.|'", lambda c: {'\\"': '"', "'": "\\'"}.get(c[0], c[0]), code[1:-1]) + "'"
    return re.sub(r"[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda c: f"\\u{ord(c[0]):04x}", code)


def typed_literal(value: Value, kind: str) -> str:
    """An option is its name, and a set is an array of names."""
    return f"[{', '.join(map(literal, members_of(str(value))))}]" if is_set(kind) else literal(value)


class EcmascriptEmitter:
    def __init__(self, names: ScxmlNames, losses: Losses) -> None:
        self._names, self._losses = names, losses
        self.visits: dict[str, str] = {}
        """By state, the data that must count its entries."""
        self.entered: dict[str, str] = {}
        """By state, the data that must hold the time of its entry."""

    def emit(self, expr: Expr) -> str:
        if expr.op == "const":
            return typed_literal(expr.value, expr.type)
        if expr.op == "compare":
            parts = [self._comparable(each) for each in expr.args]
            signs = [f"{sign}=" if sign in ("==", "!=") else sign for sign in expr.value]
            return " && ".join(f"{parts[n]} {sign} {parts[n + 1]}" for n, sign in enumerate(signs))
        return self._read(expr) if isinstance(expr, ReadExpr) else self._operation(expr)

    def _comparable(self, expr: Expr) -> str:
        return f"{self.operand(expr)}.slice().sort().join()" if is_set(expr.type) else self.operand(expr)

    def _set_operation(self, expr: OperationExpr) -> str:
        parts = [self.operand(each) for each in expr.args]
        distinct = ".filter(function (x, n, all) { return all.indexOf(x) === n; })"
        if expr.op == "in":
            return f"{parts[1]}.indexOf({parts[0]}) >= 0"
        if expr.op == "count":
            return f"{parts[0]}.length"
        if expr.op == "difference":
            kept = "a.filter(function (x) { return [].concat(b).indexOf(x) < 0; })"
            return f"(function (a, b) {{ return {kept}; }})({parts[0]}, {parts[1]})"
        return f"[].concat({', '.join(parts)}){distinct}"

    def _read(self, expr: ReadExpr) -> str:
        match expr.op:
            case "var" | "query":
                return self._names.data[expr.value]
            case "field":
                return f"_event.data.{self._names.field(expr.value)}"
            case "active":
                return f"In('{self._names.states[expr.value]}')"
            case "visits":
                return self._data_for_state(self.visits, expr.value, "visits")
            case "elapsed_seconds":
                return f"(Date.now() - {self._data_for_state(self.entered, expr.value, 'entered')}) / 1000"
            case "elapsed":
                return f"Date.now() - {self._data_for_state(self.entered, expr.value, 'entered')}"
            case _:
                assert_never(expr.op)

    def _operation(self, expr: OperationExpr) -> str:
        op, first, parts = expr.op, expr.args[0], map(self.operand, expr.args)
        if op in ("/", "//", "%") and expr.args[1].op != "const":
            self._losses.add("Dividing by zero gives Infinity or NaN, not a fault", expr.text)
        if op == "sqrt" and first.op != "const":
            self._losses.add("The root of a negative number is NaN, not a fault", expr.text)
        if op in ("chance", "random"):
            self._losses.add(
                "Chance uses Math.random(): it has no seed, and is rolled at every test", expr.text
            )
        match op:
            case "+" | "concat" | "-" | "*" | "/" | "and" | "or":
                return f" {_INFIX[op]} ".join(parts)
            case "abs" | "min" | "max" | "floor" | "**" | "sqrt":
                return f"Math.{_MATH_FUNCTIONS[op]}({', '.join(map(self.emit, expr.args))})"
            case "float":
                return self.emit(first)
            case "text":
                return f"String({self.emit(self._note_float_loss(first))})"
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
                x = self.operand(first)
                if first.op in ("const", "var", "field"):
                    return f"Math.sign({x}) * Math.round(Math.abs({x}))"
                return f"(function (x) {{ return Math.sign(x) * Math.round(Math.abs(x)); }})({x})"
            case "lerp":
                between = "function (a, b, t) { return t === 1 ? b : a + (b - a) * t; }"
                return f"({between})({', '.join(parts)})"
            case "round_to":
                number, places = parts
                size = "Math.round(Math.abs(x) * scale * (1 + 4e-16)) / scale"
                rounding = f"function (x, scale) {{ return Math.sign(x) * {size}; }}"
                return f"({rounding})({number}, Math.pow(10, {places}))"
            case "chance":
                return f"Math.random() < {self.operand(first)}"
            case "seconds":
                return f"Math.max(0, Math.round({self.operand(first)} * 1000))"
            case "random" if expr.type == "float":
                return f"(function (a, b) {{ return a + Math.random() * (b - a); }})({', '.join(parts)})"
            case "random":
                low, high = parts
                if ends := constant_args(expr):
                    return f"{low} + Math.floor(Math.random() * {ends[1].number - ends[0].number + 1})"
                roll = "function (a, b) { return a + Math.floor(Math.random() * (b - a + 1)); }"
                return f"({roll})({low}, {high})"
            case "set" | "in" | "union" | "difference" | "count":
                return self._set_operation(expr)
            case "neg":
                return "-" + self.operand(first)
            case "not":
                return "!" + self.operand(first)
            case _:
                assert_never(op)

    def operand(self, expr: Expr) -> str:
        """The expression, in brackets if it needs them beside an operator."""
        expr = expr.args[0] if expr.op == "float" else expr
        code = self.emit(expr)
        is_atom = expr.op in _ATOMS or (expr.op == "const" and not code.startswith("-"))
        return code if is_atom else f"({code})"

    def words(self, template: Template) -> str:
        """A line's text as a concatenation, without markup."""
        return self._concatenation(as_conditions(template, self._losses))[0]

    def _concatenation(self, template: Iterator[str | Expr | Markup]) -> tuple[str, str]:
        """The words up to the end of a conditional branch, and the tag that ended it."""
        parts, ending = [], ""
        for part in template:
            if not isinstance(part, Markup):
                parts.append(
                    literal(part) if isinstance(part, str) else self.operand(self._note_float_loss(part))
                )
            elif part.tag == "if":
                parts.append(self._conditional(template))
            elif part.tag in ("elif", "else", "/if"):
                ending = part.tag
                break
        return " + ".join(parts if parts and parts[0].startswith("'") else ["''", *parts]), ending

    def _conditional(self, template: Iterator[str | Expr | Markup]) -> str:
        test = next(template)
        assert isinstance(test, Expr)
        condition, (shown, ending) = self.operand(test), self._concatenation(template)
        if ending == "elif":
            otherwise = self._conditional(template)
        else:
            otherwise = self._concatenation(template)[0] if ending == "else" else "''"
        return f"({condition} ? {shown} : {otherwise})"

    def _note_float_loss(self, value: Expr) -> Expr:
        if value.type == "float":
            self._losses.add("Fractions print with up to 17 digits, not 14", value.text)
        return value

    def _data_for_state(self, table: dict[str, str], state: str, word: str) -> str:
        if state not in table:
            table[state] = self._names.unique(f"{self._names.states[state]}_{word}")
        return table[state]
