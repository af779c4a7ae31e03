"""A part of one line of text, which knows the column at which it starts."""

import ast
from typing import NamedTuple

ColumnSpan = tuple[int, int]
"""The start and end of a span within one line, in characters from 0."""
AstNode = ast.expr | ast.stmt | ast.keyword


class ParseError(NamedTuple):
    """A node of the syntax tree, not an exception."""

    message: str
    span: ColumnSpan


class SourceText(NamedTuple):
    text: str
    start: int = 0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def span(self) -> ColumnSpan:
        """At least one character wide, so that something missing can be underlined."""
        return self.start, self.start + max(len(self.text), 1)

    def error(self, message: str) -> ParseError:
        return ParseError(message, self.span)

    def slice(self, start: int, end: int | None = None) -> "SourceText":
        """A part of this text, without the spaces around it."""
        part = self.text[start:end]
        return SourceText(part.strip(), self.start + start + len(part) - len(part.lstrip()))

    def span_of(self, node: AstNode) -> ColumnSpan:
        """The span of a node that was parsed from this text."""
        return self.start + self._index(node.col_offset), self.start + self._index(node.end_col_offset)

    def text_of(self, node: AstNode) -> str:
        return self.text[self._index(node.col_offset) : self._index(node.end_col_offset)]

    def _index(self, offset: int | None) -> int:
        """`ast` counts bytes."""
        return offset or 0 if self.text.isascii() else len(self.text.encode()[:offset].decode())


def indent_of(text: str) -> int:
    return len(text[: len(text) - len(text.lstrip())].expandtabs(4))
