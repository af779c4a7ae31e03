"""How one language spells the few things that compiled charts are made of."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from model.script.nodes import Expr


@dataclass(frozen=True, slots=True)
class Code:
    """Source text, as opposed to a text value."""

    text: str


class Dialect(ABC):
    comment_mark: str

    def comment(self, text: str) -> str:
        """A designer's text as one harmless line."""
        plain = "".join(each if each.isprintable() else " " for each in text[:100])
        return f"{self.comment_mark} {plain}".rstrip(" \\")

    @abstractmethod
    def literal(self, value: object) -> str:
        """Spells a constant, a tuple, a dict with text keys, or `Code`."""

    @abstractmethod
    def operation(self, node: Expr, args: Sequence[str], site: str) -> str:
        """Spells an operator or a pure function. The result is safe to use as an operand."""

    @abstractmethod
    def counter(self, key: str) -> str:
        """A number in the machine's data that is 0 until first set."""

    @abstractmethod
    def clamp(self, value: str, low: float | None, high: float | None) -> str: ...

    def clamp_arithmetic(
        self, node: Expr, args: Sequence[str], site: str, low: float | None, high: float | None
    ) -> tuple[list[str], str]:
        """For `+`, `-` and `*`, as most actions are: statements to run first, and the value to store."""
        return [], self.clamp(self.operation(node, args, site), low, high)

    @abstractmethod
    def branches(self, branches: Sequence[tuple[str, list[str]]], otherwise: list[str]) -> list[str]: ...

    @abstractmethod
    def function(self, name: str, body: list[str]) -> tuple[str, str]:
        """The definition of a function of `m` and `v`, and how to refer to it."""

    @abstractmethod
    def row(self, table: str, args: Sequence[object], fields: Mapping[str, object]) -> str:
        """A call of one of the engine's table builders."""


def indented(lines: Sequence[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def bare(code: str) -> str:
    """Drops the brackets that `operation` puts around a whole expression."""
    return code[1:-1] if code.startswith("(") else code
