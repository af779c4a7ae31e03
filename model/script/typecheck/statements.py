"""Checks one parsed line. The result depends only on the line and its scope, so an editor can cache it."""

import ast
from dataclasses import replace
from typing import assert_never

from model.script.diagnostics import did_you_mean
from model.script.nodes import (
    Assign,
    Call,
    Cancel,
    Expr,
    Log,
    Markup,
    Raise,
    Return,
    Say,
    SceneChoice,
    StageDirection,
    Statement,
    Template,
    Timeout,
    Wait,
    values_in,
)
from model.script.syntax.expressions import parse_expression
from model.script.syntax.forms import decides_words
from model.script.syntax.nodes import (
    AssignLine,
    AwaitLine,
    BranchLine,
    CallLine,
    ChoiceLine,
    DirectionLine,
    HeadingLine,
    InvalidLine,
    JumpLine,
    LineSyntax,
    LogLine,
    OnceLine,
    PassLine,
    RaiseLine,
    ReturnLine,
    SectionCallLine,
    SpeechLine,
    TimeoutLine,
    TriviaLine,
    VariantsLine,
    WaitLine,
)
from model.script.syntax.quoting import unquote
from model.script.syntax.source import SourceText
from model.script.syntax.tags import tag_names
from model.script.typecheck.awaits import check_await
from model.script.typecheck.context import LineContext
from model.script.typecheck.delays import check_delay
from model.script.typecheck.expressions import ExpressionChecker, check_value
from model.script.typecheck.words import check_quoted, check_template

NOTHING_LOCKS = "Nothing can lock this choice. Put a [guard] before locked."
CheckedLine = Statement | SceneChoice | Timeout | Expr | None
"""A simple statement, a branch of a menu with no body yet, the condition of a branch, or nothing."""


def check_line(line: LineSyntax, context: LineContext, line_id: str = "") -> CheckedLine:
    for error in line.errors:
        context.report(*error)
    match line:
        case SpeechLine():
            return _check_speech(line, context, line_id)
        case DirectionLine():
            return _check_direction(line, line_id)
        case AssignLine():
            return _check_assignment(line, context)
        case CallLine():
            return _check_call(line, context)
        case AwaitLine():
            return check_await(line, context, line_id)
        case BranchLine():
            return check_value(line.condition, context, "bool") if line.condition else None
        case RaiseLine():
            return _check_raise(line, context) if line.event else None
        case LogLine():
            return None if line.errors else _check_log(line, context)
        case ChoiceLine():
            return _check_choice(line, context, line_id)
        case WaitLine():
            return None if line.errors else Wait(line_id, check_delay(line.delay, context))
        case TimeoutLine():
            return None if line.errors else Timeout(line_id, check_delay(line.delay, context))
        case ReturnLine():
            return Return()
        case HeadingLine() | JumpLine() | SectionCallLine():
            return None  # These depend on the rest of the scene, so `SceneChecker` checks them.
        case TriviaLine() | VariantsLine() | OnceLine() | PassLine() | InvalidLine():
            return None
        case _:
            assert_never(line)


def _check_speech(line: SpeechLine, context: LineContext, line_id: str) -> Say:
    if line.speaker:
        speaker = context.scope.names.speakers.get(line.speaker)
        context.use("speaker", line.speaker, speaker.id if speaker else None, line.speaker_span)
    value = line.speaker_value and check_value(parse_expression(line.speaker_value), context, "text")
    words = check_template(line.words_source, context, may_join=True)
    if "{" not in line.words_source.text:
        return Say(line_id, line.speaker, words, line.expression, tag_names(line.tags), value)
    styles = (x for x in words if isinstance(x, Markup) and not decides_words(x.tag))
    if line.runs_on and (line.tags or line.expression or any(styles)):
        message = "Only plain words can run on. Move the markup, tags or expression to the finishing line."
        context.report(message, line.words_source.span)
    said = Say(line_id, line.speaker, words, line.expression, tag_names(line.tags), value, line.joins)
    return replace(said, runs_on=line.runs_on, continues=line.continues)


def _check_direction(line: DirectionLine, line_id: str) -> StageDirection | None:
    if not line.subject:
        return None
    subject = None if (line.verb, line.subject.text) == ("music", "stop") else unquote(line.subject.text)
    attributes = tuple(unquote(each.text) for each in line.attributes)
    return StageDirection(line_id, line.verb, subject, attributes, line.place and unquote(line.place.text))


def check_reason(source: SourceText, context: LineContext) -> Template:
    """The words after `locked`."""
    reason = check_quoted(source, context)
    if any(each.uses("chance", "random") for each in values_in(reason)):
        context.report("The reason for a lock cannot roll dice.", source.span)
    if any(each.uses("field") for each in values_in(reason)):
        context.report("The reason for a lock cannot show a field of an event.", source.span)
    return reason


def _check_choice(line: ChoiceLine, context: LineContext, line_id: str) -> SceneChoice:
    words = check_quoted(line.words_source, context)
    guard = check_value(line.guard, context, "bool") if line.guard else None
    reason = check_reason(line.reason_source, context) if line.reason_source else None
    cooldown = check_delay(line.cooldown.amount, context) if line.cooldown else None
    if line.locked and not (line.guard or cooldown):
        context.report(NOTHING_LOCKS, line.locked.span)
    label = line.text[: line.tags[0].start if line.tags else None].strip().removesuffix(":")
    return SceneChoice(
        line_id, words, bool(line.once), guard, reason, label, tags=tag_names(line.tags), cooldown=cooldown
    )


def _check_assignment(line: AssignLine, context: LineContext) -> Assign | None:
    checker = ExpressionChecker(line.source, context)
    target = checker.check(line.target)
    if line.augmented and isinstance(line.value, ast.BinOp):
        value = checker.convert(line.value, checker.binary(line.value, target), target.type)
    else:
        value = checker.expect(line.value, target.type)
    if target.op == "var":
        if context.scope.names.chart.variables[target.value].setting:
            checker.fail(line.target, f"{target.text} is a setting, which scripts only read. Use a variable.")
        return Assign(target.value, value)
    if target.type != "unknown":
        checker.fail(line.target, f"{target.text} cannot be changed.")
    return None


def _check_call(line: CallLine, context: LineContext) -> Call | None:
    checker, call, names = ExpressionChecker(line.source, context), line.call, context.scope.names
    name = line.source.text_of(call.func)
    command = names.commands.get(name)
    if name in names.queries and not command:
        checker.check(call)
        checker.fail(call, f"{name} is a query, and its answer is not used. Test it with if.")
        return None
    context.use("command", name, command.id if command else None, line.source.span_of(call.func))
    if command and command.task:
        checker.fail(call.func, f"{name} is a task, which takes time. In a scene, write await before it.")
    if command:
        return Call(command.id, checker.arguments(call, command.parameters))
    for each in call.args:
        checker.check(each)
    hint = did_you_mean(name, names.commands) or " Declare it first."
    checker.fail(call.func, f"There is no command called {name}.{hint}")
    return None


def _check_raise(line: RaiseLine, context: LineContext) -> Raise | Cancel:
    event = context.scope.names.events.get(line.event)
    context.use("event", line.event, event.id if event else None, line.event_source.span)
    if line.keyword.text == "cancel":
        return Cancel(line.event)
    declared, fields = {each.name: each for each in event.fields} if event else {}, {}
    for given in line.fields:
        name = given.name.text
        field = declared.get(name)
        context.use("field", name, field.id if field else None, given.name.span, line.event)
        if not field:
            context.report(f"{line.event} has no field {name}.{did_you_mean(name, declared)}", given.span)
        fields[name] = check_value(given.value, context, field.type if field else "unknown")
    operands = SourceText(line.text).slice(line.keyword.end).span
    if missing := [name for name in declared if name not in fields]:
        context.report(f"Give {line.event} its {missing[0]}: ({missing[0]}=...).", operands)
    delay = check_delay(line.delay, context) if line.delay else None
    broadcast = line.keyword.text == "broadcast"
    if delay and broadcast:
        context.report("A broadcast cannot wait. Put it on an arrow with a timer.", operands)
    return Raise(line.event, tuple(fields.items()), delay, broadcast)


def _check_log(line: LogLine, context: LineContext) -> Log:
    values = tuple(check_value(each, context) for each in line.values)
    if any(value.uses("chance", "random") for value in values):
        context.report("A log cannot roll dice, because exports leave logs out.", line.values[0].source.span)
    return Log(values)
