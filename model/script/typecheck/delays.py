"""Checks how long a timer, a `wait` or a delayed event lasts."""

from model.engine.core.clock import LONGEST_WAIT, SECOND
from model.script.nodes import Expr, OperationExpr
from model.script.syntax.delays import DelaySyntax, is_second, parse_delay
from model.script.syntax.source import ParseError, SourceText
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import ExpressionChecker, check_value


def check_delay(source: SourceText, context: LineContext) -> Expr:
    """The N of `after N`, in ticks. One in seconds is the operation `seconds`, which gives microseconds."""
    tick = context.scope.names.chart.tick
    syntax = parse_delay(source, tick)
    if syntax.unknown_unit:
        others = "" if is_second(tick) else " Or write the time in seconds."
        message = f'This chart counts time by the {tick}, so leave out "{syntax.unknown_unit.text}".{others}'
        context.report(message, syntax.unknown_unit.span)
    if syntax.seconds:
        return OperationExpr("seconds", "int", (_check_seconds(syntax, context),), source.text)
    return _check_ticks(syntax, context, tick)


def _check_seconds(syntax: DelaySyntax, context: LineContext) -> Expr:
    amount, span = check_value(syntax.amount, context, "float"), syntax.amount.source.span
    if amount.op == "const" and amount.type == "float":
        if amount.number <= 0:
            context.report("A wait must be longer than 0 seconds.", span)
        elif amount.number * SECOND > LONGEST_WAIT:
            context.report(f"The longest wait is {LONGEST_WAIT // SECOND:,} seconds.", span)
    return amount


def _check_ticks(syntax: DelaySyntax, context: LineContext, tick: str) -> Expr:
    source, node = syntax.amount
    if isinstance(node, ParseError):
        return check_value(syntax.amount, context)
    checker = ExpressionChecker(source, context)
    amount = checker.check(node)
    if amount.type == "float":
        remedy = "give the tick another name to count real seconds"
        remedy = remedy if is_second(tick) else f"write {amount.text} seconds"
        return checker.fail(node, f"Ticks are counted in whole numbers. Use floor() or round(), or {remedy}.")
    if amount.op == "const" and amount.type == "int" and amount.number < 1:
        context.report("The shortest wait is 1.", source.span)
    return checker.convert(node, amount, "int")
