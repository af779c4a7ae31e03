"""The state that the checks of one line share."""

from dataclasses import dataclass

from model.script.diagnostics import CheckResult, NameKind, NameUse, TextSpan
from model.script.scope import Scope
from model.script.syntax.source import ColumnSpan


@dataclass(slots=True)
class LineContext:
    scope: Scope
    result: CheckResult
    number: int = 0
    """The line's index in its script. A guard, a trigger or an expression is line 0."""

    def report(self, message: str, span: ColumnSpan) -> None:
        self.result.report(message, TextSpan(self.number, *span))

    def use(self, kind: NameKind, name: str, found: str | None, span: ColumnSpan, event: str = "") -> None:
        self.result.uses.append(NameUse(kind, name, found, TextSpan(self.number, *span), event))
