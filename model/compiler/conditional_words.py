"""Keeps a value inside `{if}` from being worked out, and perhaps faulting, while it is not shown."""

from dataclasses import dataclass, field

from model.script.nodes import ConstExpr, Expr, Markup, OperationExpr, Template


@dataclass(slots=True)
class _OpenCondition:
    test: Expr | None = None
    """That of the present branch. None in an `else`."""
    failed: list[Expr] = field(default_factory=list)


def with_guarded_values(words: Template) -> Template:
    """A condition that rolls dice guards nothing, as asking it again would roll again."""
    parts: list[str | Expr | Markup] = []
    conditions: list[_OpenCondition] = []
    is_test = False
    for part in words:
        if isinstance(part, Expr):
            parts.append(_guarded(part, conditions, is_test) if conditions else part)
            if is_test:
                conditions[-1].test = part
        else:
            parts.append(part)
        tag = part.tag if isinstance(part, Markup) else ""
        is_test = tag in ("if", "elif")
        if tag == "if":
            conditions.append(_OpenCondition())
        elif tag == "/if":
            conditions.pop()
        elif tag in ("elif", "else") and (test := conditions[-1].test):
            conditions[-1] = _OpenCondition(None, [*conditions[-1].failed, test])
    return tuple(parts)


def _guarded(value: Expr, conditions: list[_OpenCondition], is_test: bool) -> Expr:
    tests: list[Expr] = []
    for each in conditions:
        tests += (OperationExpr("not", "bool", (test,), f"not ({test.text})") for test in each.failed)
        tests += [each.test] if each.test else []
    tests = [each for each in tests if not each.uses("chance", "random")]
    if not tests or value.op in ("const", "var"):
        return value
    if is_test:
        return OperationExpr("and", "bool", (*tests, value), value.text)
    test = tests[0] if len(tests) == 1 else OperationExpr("and", "bool", tuple(tests))
    shown = value if value.type == "text" else OperationExpr("text", "text", (value,), value.text)
    return OperationExpr("if", "text", (test, shown, ConstExpr("text", "", '""')), value.text)
