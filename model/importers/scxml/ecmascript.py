"""Parses the ECMAScript expressions that could have an equivalent, into Python's syntax tree.

The operators in the tree still have ECMAScript's meaning, and `===` is `is`. Library calls are already
rewritten with the chart's own functions.
"""

import ast
import math
import re

from model import limits
from model.script.syntax.quoting import QUOTED


class NoEquivalent(Exception):
    """Its text says why, as a sentence."""


_TOKEN = re.compile(
    rf"""(?>(?:\s|//.*|/\*[\s\S]*?\*/)*)
    (0[xXoObB][0-9a-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|[\w$]+|{QUOTED}
    |[=!]==?|[<>]=|&&|\|\||\*\*|\+\+|--|\S)""",
    re.VERBOSE,
)
_ESCAPE = re.compile(
    r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{(0*10[0-9a-fA-F]{4}|[0-9a-fA-F]{1,5})\}|(.))"
)
_CONTROLS = dict(zip("nrtbfv0", "\n\r\t\b\f\v\0", strict=True))
_BINARY: dict[str, tuple[int, ast.operator | ast.cmpop | ast.boolop]] = {
    "||": (1, ast.Or()), "&&": (2, ast.And()),
    "==": (3, ast.Eq()), "!=": (3, ast.NotEq()), "===": (3, ast.Is()), "!==": (3, ast.IsNot()),
    "<": (4, ast.Lt()), "<=": (4, ast.LtE()), ">": (4, ast.Gt()), ">=": (4, ast.GtE()),
    "+": (5, ast.Add()), "-": (5, ast.Sub()), "*": (6, ast.Mult()), "/": (6, ast.Div()), "%": (6, ast.Mod()),
    "**": (7, ast.Pow()),
}  # fmt: skip
_UNARY = {"!": ast.Not(), "-": ast.USub(), "+": ast.UAdd()}
_CONSTANTS: dict[str, bool | float] = {
    "true": True, "false": False, "Math.PI": math.pi, "Math.E": math.e, "Math.SQRT2": math.sqrt(2),
    "Math.SQRT1_2": math.sqrt(0.5), "Math.LN2": math.log(2), "Math.LN10": math.log(10),
    "Number.MAX_SAFE_INTEGER": 2**53 - 1, "Number.MIN_SAFE_INTEGER": 1 - 2**53,
}  # fmt: skip
BARE_DATA = "data"
"""The field that stands for `_event.data` itself."""
_DICE = ast.Name("Math.random()")
"""Stands for a roll until the expression around it shows what kind it is."""
_TOO_DEEP = f"This expression is nested deeper than the limit of {limits.EXPRESSION_DEPTH} levels."
_MAX_NODES = 3_000


def parse_ecmascript(text: str) -> ast.expr:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise NoEquivalent(f"This expression is longer than the limit of {limits.EXPRESSION_LENGTH:,}.")
    parser = _Parser(text.strip().rstrip(";"))
    node = parser.expression(0)
    parser.take("")
    if len(parser.reads_bare_data) > 1:
        raise NoEquivalent("Objects and arrays have no equivalent.")
    level, count = [node], 0
    for _ in range(limits.EXPRESSION_DEPTH):
        level = [x for each in level for x in ast.iter_child_nodes(each) if isinstance(x, ast.expr)]
        if (count := count + len(level)) > _MAX_NODES:
            break
        if not level:
            return node
    raise NoEquivalent(_TOO_DEEP)


def call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), list(arguments), [])


def negative(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        return ast.Constant(-node.value)
    return ast.UnaryOp(ast.USub(), node)


def repeatable(node: ast.expr) -> ast.expr:
    """For a part that its translation must mention twice."""
    for count, each in enumerate(ast.walk(node)):
        if count > _MAX_NODES:
            raise NoEquivalent(_TOO_DEEP)
        if isinstance(each, ast.Call) and getattr(each.func, "id", "") in ("chance", "random"):
            raise NoEquivalent("The translation would roll the dice twice.")
    return node


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens, position = [], 0
        while match := _TOKEN.match(text, position):
            self.tokens.append(match[1])
            position = match.end()
        self.tokens = ["", *reversed(self.tokens)]
        self.reads_bare_data: set[bool] = set()
        """Both answers mean that `_event.data` is an object, and is also used whole."""

    def take(self, wanted: str | None = None) -> str:
        token = self.tokens.pop() if len(self.tokens) > 1 else ""
        if wanted not in (None, token):
            raise _unexpected(token)
        return token

    def skip(self, token: str) -> bool:
        return self.tokens[-1] == token and bool(self.take())

    def expression(self, depth: int) -> ast.expr:
        test = self._binary(1, depth)
        if not self.skip("?"):
            return test
        yes = self.expression(depth + 1)
        self.take(":")
        return ast.IfExp(test, yes, self.expression(depth + 1))

    def _binary(self, weakest: int, depth: int) -> ast.expr:
        left = self._operand(depth)
        while self.tokens[-1] in _BINARY and _BINARY[self.tokens[-1]][0] >= weakest:
            strength, op = _BINARY[self.take()]
            left = _joined(left, op, self._binary(strength + (not isinstance(op, ast.Pow)), depth + 1))
        return left

    def _operand(self, depth: int) -> ast.expr:
        if depth > 2 * limits.EXPRESSION_DEPTH:
            raise NoEquivalent(_TOO_DEEP)
        token = self.take()
        if token in _UNARY:
            inner = self._operand(depth + 1)
            return negative(inner) if token == "-" else ast.UnaryOp(_UNARY[token], inner)
        if token == "(":
            inner = self.expression(depth + 1)
            self.take(")")
            return inner
        if re.match(r"\.?[0-9]", token):
            return ast.Constant(_number(token))
        if len(token) > 1 and token[0] in "\"'":
            return ast.Constant(_string(token))
        if not re.match(r"[\w$]", token):
            raise _unexpected(token)
        return self._named(token, depth)

    def _named(self, name: str, depth: int) -> ast.expr:
        while self.skip("."):
            name += "." + self.take()
        if self.skip("("):
            arguments: list[ast.expr] = []
            while not self.skip(")"):
                if arguments:
                    self.take(",")
                arguments.append(self.expression(depth + 1))
            return _library(name, arguments)
        if name in _CONSTANTS:
            return ast.Constant(_CONSTANTS[name])
        if name == "_event.data" and self.skip("["):
            name += "." + _string(key) if (key := self.take())[:1] in ("'", '"') else "[]"
            self.take("]")
        if field := re.fullmatch(r"_event\.data(?:\.([\w$]+))?", name):
            self.reads_bare_data.add(not field[1])
            return ast.Attribute(ast.Name("event"), field[1] or BARE_DATA)
        if "." in name or name in ("typeof", "new", "function", "null", "undefined", "NaN", "Infinity"):
            raise _unexpected(name)
        return ast.Name(name)


def _unexpected(token: str) -> NoEquivalent:
    if token in ("[", "{", "."):
        return NoEquivalent("Objects and arrays have no equivalent.")
    return NoEquivalent(
        f"{token[:60]} has no equivalent here." if token else "This expression is unfinished."
    )


def _number(token: str) -> int | float:
    try:
        value = int(token, 0) if token[1:2].isalpha() and token[1] not in "eE" else float(token)
    except ValueError as error:
        raise _unexpected(token) from error
    if abs(value) > limits.NUMBER or re.match(r"0\d", token):
        raise _unexpected(token)
    return int(value) if token.isdigit() else value


def _string(token: str) -> str:
    def character(match: re.Match[str]) -> str:
        code = match[1] or match[2] or match[3]
        return chr(int(code, 16)) if code else _CONTROLS.get(match[4], match[4])

    # Going through UTF-16 joins the two escapes that spell an emoji.
    return _ESCAPE.sub(character, token[1:-1]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _joined(left: ast.expr, op: ast.operator | ast.cmpop | ast.boolop, right: ast.expr) -> ast.expr:
    if isinstance(op, ast.boolop):
        before = left.values if isinstance(left, ast.BoolOp) and left.op is op else [left]
        return ast.BoolOp(op, [*before, right])
    if isinstance(op, ast.Pow) and not (isinstance(right, ast.Constant) and str(right.value).isdigit()):
        # A power that may be negative gives a fraction, even of whole numbers.
        left = ast.BinOp(left, ast.Mult(), ast.Constant(1.0))
    if isinstance(op, ast.operator):
        return ast.BinOp(left, op, right)
    if left is _DICE and isinstance(op, ast.Lt | ast.LtE):
        return call("chance", right)
    if left is _DICE and isinstance(op, ast.Gt | ast.GtE):
        return ast.UnaryOp(ast.Not(), call("chance", right))
    return ast.Compare(left, [op], [right])


def _library(name: str, arguments: list[ast.expr]) -> ast.expr:
    zero = ast.Constant(0)
    match name, arguments:
        case "In", [ast.Constant(value=str()) as state]:
            return call("active", state)
        case "Math.random", []:
            return _DICE
        case "Math.floor", [ast.BinOp(left=left, op=ast.Mult(), right=ast.Constant(value=int(sides)))] if (
            left is _DICE and sides > 0
        ):
            return call("random", zero, ast.Constant(sides - 1))
        case (("Math.abs" | "Math.floor"), [_]) | (("Math.min" | "Math.max"), [_, _, *_]):
            return call(name.removeprefix("Math."), *arguments)
        case (("Math.min" | "Math.max"), [x]) | (("Number" | "parseFloat"), [x]):
            return ast.UnaryOp(ast.UAdd(), x)
        case "Math.ceil", [x]:
            return negative(call("floor", negative(x)))
        case "Math.round", [x]:
            return call("floor", ast.BinOp(ast.UnaryOp(ast.UAdd(), x), ast.Add(), ast.Constant(0.5)))
        case (("Math.trunc" | "parseInt"), [x]) | ("parseInt", [x, ast.Constant(value=10)]):
            below = ast.Compare(repeatable(x), [ast.Lt()], [zero])
            return ast.IfExp(below, negative(call("floor", negative(x))), call("floor", x))
        case "Math.sign", [x]:
            below, above = (ast.Compare(repeatable(x), [op], [zero]) for op in (ast.Lt(), ast.Gt()))
            return ast.IfExp(below, ast.Constant(-1), ast.IfExp(above, ast.Constant(1), zero))
        case "Math.pow", [base, power]:
            return _joined(base, ast.Pow(), power)
        case "Math.sqrt", [x]:
            return call("sqrt", x)
        case "String", [x]:
            return call("text", x)
        case "Boolean", [x]:
            return ast.UnaryOp(ast.Not(), ast.UnaryOp(ast.Not(), x))
    raise NoEquivalent(f"This call to {name[:60]} has no equivalent.")
