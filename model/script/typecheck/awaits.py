"""Checks an `await` line."""

import ast

from model.chart import Command
from model.engine.core.task_answers import result_field
from model.script.diagnostics import did_you_mean
from model.script.nodes import Assign, Await, ReadExpr
from model.script.syntax.nodes import AwaitLine
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import ExpressionChecker


def check_await(line: AwaitLine, context: LineContext, line_id: str) -> Await | None:
    if not line.call:
        return None
    checker, call, names = ExpressionChecker(line.source, context), line.call, context.scope.names
    name = line.source.text_of(call.func)
    command = names.commands.get(name)
    if name in names.queries and not command:
        checker.check(call)
        context.report(f"{name} is a query, which answers at once. Leave out await.", line.keyword.span)
        return None
    context.use("command", name, command.id if command else None, line.source.span_of(call.func))
    if not command:
        for each in filter(None, (line.target, *call.args)):
            checker.check(each)
        hint = did_you_mean(name, names.commands) or " Declare it first."
        checker.fail(call.func, f"There is no task called {name}.{hint}")
        return None
    if not command.task:
        message = f"{name} is a command that takes no time. Make it a task, or leave out await."
        checker.fail(call.func, message)
    result = _check_result(checker, line.target, call, command) if line.target else ()
    return Await(line_id, command.id, checker.arguments(call, command.parameters), result)


def _check_result(
    checker: ExpressionChecker, target: ast.Name, call: ast.Call, command: Command
) -> tuple[Assign, ...]:
    variable = checker.check(target)
    if command.result is None:
        if command.task:
            checker.fail(call.func, f"{command.name} has no result. Give it one, or keep none here.")
        return ()
    given = ReadExpr("field", command.result, result_field(command.name), text=checker.source.text_of(call))
    value = checker.convert(call, given, variable.type)
    if variable.op == "var":
        return (Assign(variable.value, value),)
    if variable.type != "unknown":
        checker.fail(target, f"{variable.text} cannot be changed.")
    return ()
