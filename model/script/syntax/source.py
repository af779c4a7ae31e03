"""A piece of one script line, handed to `ast` and mapped back to columns."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

from model import limits
from model.script.diagnostics import CheckResult, TextSpan

_FILE = "<chart>"
# A stray backslash in a designer's text is not worth a warning on the console.
warnings.filterwarnings("ignore", module=_FILE)


@dataclass(frozen=True, slots=True)
class Source:
    text: str
    line: int = 0
    column: int = 0

    @property
    def whole(self) -> TextSpan:
        return TextSpan(self.line, self.column, self.column + max(len(self.text), 1))

    def cut(self, start: int, end: int | None = None) -> "Source":
        """A part of this, less the spaces around it."""
        part = self.text[start:end]
        return Source(part.strip(), self.line, self.column + start + len(part) - len(part.lstrip()))

    def _index(self, offset: int | None) -> int:
        """`ast` counts bytes."""
        return offset or 0 if self.text.isascii() else len(self.text.encode()[:offset].decode())

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> TextSpan:
        start, end = self._index(node.col_offset), self._index(node.end_col_offset)
        return TextSpan(self.line, self.column + start, self.column + end)

    def of(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        return self.text[self._index(node.col_offset) : self._index(node.end_col_offset)]

    def parse(self, checked: CheckResult) -> ast.stmt | None:
        """The one statement here, or None after a complaint."""
        result = _parse(self.text)
        if isinstance(result, ast.stmt):
            return result
        message, offset = result
        start = min(self.column + offset, self.whole.end - 1)
        checked.report(message, TextSpan(self.line, start, self.whole.end))
        return None


@lru_cache(maxsize=32768)
def _parse(text: str) -> ast.stmt | tuple[str, int]:
    if len(text) > limits.EXPRESSION_LENGTH:
        return f"This is longer than the limit of {limits.EXPRESSION_LENGTH:,} characters.", 0
    too_deep = f"This is nested deeper than the limit of {limits.EXPRESSION_DEPTH} levels.", 0
    try:
        body = ast.parse(text.replace("\n", " ").replace("\r", " "), _FILE).body
    except SyntaxError as error:
        return _reason(text, error.msg), max((error.offset or 1) - 1, 0)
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


def _reason(text: str, message: str) -> str:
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
