"""Parses expressions, assignments and calls with Python's `ast`. Nothing is ever evaluated."""

import ast
import re
import warnings
from functools import lru_cache
from typing import NamedTuple

from model import limits
from model.script.syntax.quoting import QUOTED_SO_FAR
from model.script.syntax.source import ParseError, SourceText

_FILE = "<chart>"
_TEXT_OR_SPACE = re.compile(rf"({QUOTED_SO_FAR})|\s")
# A stray backslash in a designer's text is not worth a warning on the console.
warnings.filterwarnings("ignore", module=_FILE)


class ExpressionSyntax(NamedTuple):
    source: SourceText
    node: ast.expr | ParseError
    """`source` gives the span of each node."""

    @property
    def code(self) -> str:
        """The text without any comment after it. Empty if it does not parse."""
        return "" if isinstance(self.node, ParseError) else self.source.text_of(self.node)


def parse_expression(source: SourceText | str) -> ExpressionSyntax:
    source = SourceText(source).slice(0) if isinstance(source, str) else source
    match statement := parse_code(source):
        case ParseError():
            return ExpressionSyntax(source, statement)
        case ast.Expr():
            return ExpressionSyntax(source, statement.value)
        case ast.Assign():
            return ExpressionSyntax(source, source.error("To compare, write == instead of =."))
    return ExpressionSyntax(source, source.error("Write a value."))


def parse_code(source: SourceText) -> ast.stmt | ParseError:
    """Exactly one statement, within the limits of length and depth."""
    result = _parse(source.text)
    if isinstance(result, ast.stmt):
        return result
    message, offset = result
    end = source.span[1]
    return ParseError(message, (min(source.start + offset, end - 1), end))


@lru_cache(maxsize=32768)
def _parse(text: str) -> ast.stmt | tuple[str, int]:
    if len(text) > limits.EXPRESSION_LENGTH:
        return f"This is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters.", 0
    too_deep = f"This is nested deeper than the limit of {limits.EXPRESSION_DEPTH} levels.", 0
    try:
        body = ast.parse(_with_plain_spaces(text), _FILE).body
    except SyntaxError as error:
        return _explain(text, error.msg), max((error.offset or 1) - 1, 0)
    except ValueError:
        return "This holds a character that cannot be used here.", 0
    except (RecursionError, MemoryError):
        return too_deep
    if len(body) != 1:
        return ("Write one action to a line." if body else "Something is missing here."), 0
    level: list[ast.AST] = [body[0]]
    for _ in range(limits.EXPRESSION_DEPTH + 3):
        level = [child for node in level for child in ast.iter_child_nodes(node)]
        if not level:
            return body[0]
    return too_deep


def _with_plain_spaces(text: str) -> str:
    """Pasted text has no-break and ideographic spaces. Each keeps its length in bytes, which `ast` counts."""
    text = text.replace("\n", " ").replace("\r", " ")
    if text.isascii():
        return text
    return _TEXT_OR_SPACE.sub(lambda found: found[1] or " " * len(found[0].encode()), text)


def _explain(text: str, message: str) -> str:
    """Python's syntax error, reworded for a designer."""
    for pattern, hint in (
        (r"&&", "Write and instead of &&."),
        (r"\|\|", "Write or instead of ||."),
        (r"!(?!=)\s*[\w(]", "Write not instead of !."),
        (r"(\+\+|--)$", "Write += 1 or -= 1."),
        (r"[“”‘’]", 'Use straight quotes (") around a text.'),
    ):
        if re.search(pattern, text):
            return hint
    if message.startswith("unterminated string"):
        return "A closing quote is missing."
    if "never closed" in message or "unmatched" in message:
        return "The brackets do not match."
    return "This cannot be read. Look for a missing value, operator or colon."
