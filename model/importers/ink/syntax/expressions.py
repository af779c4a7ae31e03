"""Parses ink's expressions by precedence climbing."""

import re
from collections.abc import Callable

from model import limits
from model.importers.ink.syntax.nodes import (
    Constant,
    Content,
    DivertTarget,
    Expression,
    FunctionCall,
    ListLiteral,
    Operation,
    Quotation,
    Reference,
)
from model.importers.ink.syntax.scanner import PATH, Scanner
from model.importers.story.passages import UnsupportedError

# Each arithmetic operator has a level of its own, so that ink reads a * b / c as a * (b / c).
_LEVELS = {
    "and": 1, "or": 1, "==": 2, "!=": 2, "<": 2, "<=": 2, ">": 2, ">=": 2, "?": 3, "!?": 3, "^": 3,
    "+": 4, "-": 5, "*": 6, "/": 7, "%": 8,
}  # fmt: skip
_SYNONYMS = {"&&": "and", "||": "or", "has": "?", "hasnt": "!?", "mod": "%"}
_OPERATOR = re.compile(r"[ \t]*(&&|\|\||[=!<>]=|!\?|-(?!>)|[<>?^+*/%]|(?:and|or|hasnt|has|mod)(?=[ \t(]))")
_PREFIX = re.compile(r"-|!|not\b")
_NUMBER = re.compile(r"[0-9]++(\.[0-9]*+)?(?!\w)")
_LIST = re.compile(rf"\([ \t]*(?:{PATH.pattern}(?:[ \t]*,[ \t]*{PATH.pattern})+[ \t]*)?\)")
_MOST_OPERATORS = 100


class ExpressionParser:
    def __init__(self, scanner: Scanner, quoted: Callable[[], Content]) -> None:
        """`quoted` parses what stands between a string's quotes."""
        self._scanner, self._quoted = scanner, quoted

    def parse(self, above: int = 0) -> Expression:
        scanner, left = self._scanner, self._operand()
        for _ in range(_MOST_OPERATORS):
            start, found = scanner.position, scanner.match(_OPERATOR)
            operator = _SYNONYMS.get(found[1], found[1]) if found else ""
            if _LEVELS.get(operator, 0) <= above:
                scanner.position = start
                return left
            left = Operation(operator, [left, self.parse(_LEVELS[operator])])
        raise UnsupportedError(f"This has more than {_MOST_OPERATORS} operators in a row.")

    def arguments(self) -> list[Expression] | None:
        """None if no bracket follows."""
        if not self._scanner.take("("):
            return None
        found: list[Expression] = []
        while not self._scanner.take(")"):
            if found and not self._scanner.take(","):
                raise self._scanner.unexpected("a comma or )")
            found.append(self.parse())
        return found

    def _operand(self) -> Expression:
        scanner = self._scanner
        scanner.skip_spaces()
        with scanner.nested():
            if scanner.take("->"):
                return DivertTarget(scanner.path())
            if found := scanner.match(_PREFIX):
                return Operation("-" if found[0] == "-" else "not", [self._operand()])
            if found := scanner.match(_NUMBER):
                return _number(found[0])
            if found := scanner.match(_LIST):
                return ListLiteral([(*"".join(x.split()).split("."),) for x in PATH.findall(found[0])])
            if scanner.take("("):
                inner = self.parse()
                scanner.expect(")")
                return inner
            if scanner.take('"'):
                content = self._quoted()
                scanner.expect('"')
                return Quotation(content)
            if not scanner.sees(PATH):
                raise scanner.unexpected("a value")
            path = scanner.path()
            if path in (("true",), ("false",)):
                return Constant(path == ("true",))
            arguments = self.arguments()
            return Reference(path) if arguments is None else FunctionCall(".".join(path), arguments)


def _number(digits: str) -> Constant:
    if float(digits) > limits.NUMBER:
        raise UnsupportedError("This number is past the limit of 2^53.")
    return Constant(float(digits) if "." in digits else int(digits.lstrip("0") or "0"))
