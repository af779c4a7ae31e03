"""Parses Yarn's expressions by precedence climbing."""

import re

from model import limits
from model.importers.story.passages import UnsupportedError
from model.importers.yarn.syntax import Expression

NAME = r"[A-Za-z_\xa8-\u2fff\u3001-\U000effff][\w\xa8-\u2fff\u3001-\U000effff]*+"
_TOKEN = re.compile(
    rf'\s*+(?:(?P<number>[0-9]++(?:\.[0-9]++)?)|"(?P<string>(?>(?:\\.|[^"\\])*))"|\$(?P<variable>{NAME})'
    rf"|(?P<word>{NAME})|(?P<sign>>>|[<>=!]=|&&|\|\||.|\Z))"
)
_SPELLINGS = {
    "&&": "and", "||": "or", "^": "xor", "!": "not", "is": "==", "eq": "==", "neq": "!=",
    "lt": "<", "lte": "<=", "gt": ">", "gte": ">=",
}  # fmt: skip
_LEVELS = (("and", "or", "xor"), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
"""Unlike in a script, `and` binds no tighter than `or`."""
_LEVEL_OF = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_MOST_TOKENS = 400


def parse_expression(text: str, start: int) -> tuple[Expression, int]:
    """The longest expression that begins there, and where it ends."""
    parser = _Parser(text, start)
    return parser.expression(0, 0), parser.position


class _Parser:
    def __init__(self, text: str, start: int) -> None:
        self._text, self.position, self._taken = text, start, 0

    def _peek(self) -> tuple[str, str, int]:
        match = _TOKEN.match(self._text, self.position)
        assert match and match.lastgroup, "The pattern matches anything."
        kind, text = match.lastgroup, match[match.lastgroup]
        if kind in ("word", "sign") and (spelled := _SPELLINGS.get(text, text)) in (*_LEVEL_OF, "not"):
            return "sign", spelled, match.end()
        return kind, text, match.end()

    def _take(self) -> tuple[str, str]:
        kind, text, self.position = self._peek()
        self._taken += 1
        if self._taken > _MOST_TOKENS:
            raise UnsupportedError(f"This expression has over {_MOST_TOKENS} parts.")
        return kind, text

    def _accept(self, sign: str) -> bool:
        return self._peek()[:2] == ("sign", sign) and bool(self._take())

    def _close(self) -> None:
        if not self._accept(")"):
            raise UnsupportedError("A bracket is not closed.")

    def expression(self, least: int, depth: int) -> Expression:
        left = self._operand(depth)
        while (token := self._peek())[0] == "sign" and _LEVEL_OF.get(token[1], -1) >= least:
            self._take()
            left = Expression("operator", token[1], (left, self.expression(_LEVEL_OF[token[1]] + 1, depth)))
        return left

    def _operand(self, depth: int) -> Expression:
        if depth > limits.EXPRESSION_DEPTH:
            raise UnsupportedError(
                f"This is nested deeper than the limit of {limits.EXPRESSION_DEPTH} levels."
            )
        match self._take():
            case "number", text if len(text) < 100:
                return Expression("number", text)
            case "variable", text:
                return Expression("variable", text)
            case "string", text:
                return Expression("string", re.sub(r'\\(["\\])', r"\1", text))
            case "word", "true" | "false" as text:
                return Expression("bool", text)
            case "sign", "-" | "not" as text:
                return Expression("operator", text, (self._operand(depth + 1),))
            case "sign", "(":
                inner = self.expression(0, depth + 1)
                self._close()
                return inner
            case "sign", "." if self._peek()[0] == "word":
                return Expression("member", f".{self._take()[1]}")
            case "word", text if self._accept("("):
                return Expression("function", text, self._arguments(depth + 1))
            case "word", text if self._accept(".") and self._peek()[0] == "word":
                return Expression("member", f"{text}.{self._take()[1]}")
            case "word", text:
                raise UnsupportedError(f"{text[:40]} is not a value. A variable starts with $.")
        raise UnsupportedError("A value is missing.")

    def _arguments(self, depth: int) -> tuple[Expression, ...]:
        if self._accept(")"):
            return ()
        found = [self.expression(0, depth)]
        while self._accept(","):
            found.append(self.expression(0, depth))
        self._close()
        return tuple(found)
