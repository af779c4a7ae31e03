"""What the printers of all languages share: precedence, templates for operators, and layout."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from model.compiler.codegen.tree import Apply, Body, Definition, Function, Instruction, Operator, Term

ATOM = 10
"""The precedence of names, literals and calls, which never need brackets."""
_WIDTH = 110


class Printed(NamedTuple):
    text: str
    precedence: int = ATOM

    def __format__(self, least: str) -> str:
        """In a template, `{0:6}` brackets an operand that binds less tightly than 6."""
        return f"({self.text})" if least and self.precedence < int(least) else self.text


class Printer(ABC):
    comment_mark: str
    templates: Mapping[Operator, tuple[str, int]]
    """Each operator's text and precedence. One with two places is repeated for further operands."""

    @abstractmethod
    def term(self, term: Term) -> Printed: ...

    @abstractmethod
    def instruction(self, instruction: Instruction) -> list[str]: ...

    @abstractmethod
    def definition(self, definition: Definition) -> list[str]: ...

    def apply(self, term: Apply) -> Printed:
        template, precedence = self.templates[term.operator]
        operands = [self.term(each) for each in term.operands]
        if term.operator in ("min", "max"):
            return Printed(template.format(", ".join(each.text for each in operands)), precedence)
        while term.operator in ("and", "or", "concat") and len(operands) > 2:
            operands[:2] = [Printed(template.format(*operands[:2]), precedence)]
        return Printed(template.format(*operands), precedence)

    def piece(self, piece: Function | Instruction) -> list[str]:
        return self.definition(piece) if isinstance(piece, Function) else self.instruction(piece)

    def listed(self, terms: Iterable[Term]) -> str:
        return ", ".join(self.term(each).text for each in terms)

    def block(self, body: Body) -> list[str]:
        return indented([line for each in body for line in self.instruction(each)])

    def comment(self, text: str) -> str:
        """Any text, a designer's too, as one harmless line."""
        plain = text if text.isprintable() else "".join(each if each.isprintable() else " " for each in text)
        return f"{self.comment_mark} {plain[:_WIDTH]}".rstrip(" \\")

    def comments(self, text: str) -> list[str]:
        return [self.comment(line) for line in text.splitlines()]


def indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}".replace("\n", "\n    ") if line else line for line in lines]


def bracketed(opening: str, items: Sequence[str], closing: str) -> str:
    """On one line if it fits, and otherwise in indented rows."""
    if sum(map(len, items)) + 2 * len(items) + len(opening) < _WIDTH - 40 or len(items) < 2:
        return f"{opening}{', '.join(items)}{closing}"
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item) > _WIDTH - 16:
            rows.append("")
        rows[-1] += f"{item}, "
    return "\n".join([opening, *indented([row.rstrip() for row in rows]), closing])
