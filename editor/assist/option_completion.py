"""Which enum's options belong at the cursor. The type checker is asked, with a stand-in for the word."""

from model.chart import Enum
from model.script.diagnostics import CheckResult
from model.script.scope import Scope
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import tokenize_code
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_expression
from model.script.typecheck.statements import check_line

_STAND_IN = "_option"
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_MOST_ARGUMENTS_TO_COME = 6


def expected_enum(before: str, scope: Scope, is_line: bool) -> Enum | None:
    """`before` is a script's line, or else an expression, up to the word that is being typed."""
    closers = _closers(before[max(before.rfind("{"), 0) :]) if scope.names.enums else None
    if closers is None:
        return None
    for count in range(_MOST_ARGUMENTS_TO_COME + 1 if ")" in closers else 1):
        text, result = before + _STAND_IN + closers.replace(")", ", 0" * count + ")", 1), CheckResult()
        if is_line:
            check_line(parse_line(text), LineContext(scope, result))
        else:
            check_expression(text, scope, result)
        for use in result.uses:
            if (use.kind, use.name) == ("option", _STAND_IN):
                return scope.names.enums[use.event]
    return None


def _closers(code: str) -> str:
    pending: list[str] = []
    for token in tokenize_code(SourceText(code)):
        if token.source.text in _CLOSERS:
            pending.append(_CLOSERS[token.source.text])
        elif pending[-1:] == [token.source.text]:
            pending.pop()
    return "".join(reversed(pending))
