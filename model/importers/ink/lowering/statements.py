"""Lowers the content between choices and gathers. What cannot be lowered becomes a refusal on its line."""

from model.chart.value_types import is_set
from model.importers.ink.lowering.alternatives import lower_alternatives
from model.importers.ink.lowering.diverts import lower_divert
from model.importers.ink.lowering.expressions import Evaluator
from model.importers.ink.lowering.frames import Frame
from model.importers.ink.lowering.list_operations import ListOperations
from model.importers.ink.lowering.operators import truth
from model.importers.ink.steps import (
    Block,
    Branching,
    Case,
    Output,
    Refusal,
    Remark,
    Spacing,
    Stop,
    Tagging,
    optional_value,
)
from model.importers.ink.syntax.nodes import (
    Alternatives,
    Assignment,
    Comment,
    Conditional,
    Content,
    Divert,
    Evaluation,
    FunctionCall,
    FunctionReturn,
    Mark,
    Node,
    Prose,
    Tag,
    Unsupported,
)
from model.importers.story.code import Code, constant, operation
from model.importers.story.passages import UnsupportedError

_FRACTIONS = "A number with a fraction is shown with up to 14 digits, where ink shows about 7."


def lower_statements(content: Content, frame: Frame) -> Block:
    steps = Block()
    for place, node in enumerate(content):
        frame.shared.count_work()
        beside = [*content[max(place - 1, 0) : place], *content[place + 1 : place + 2]]
        try:
            steps += _statement(
                node, frame, all(each.origin != node.origin or _is_newline(each) for each in beside)
            )
        except UnsupportedError as error:
            steps.append(Refusal(node.origin, str(error)))
    return steps


def _is_newline(node: Node) -> bool:
    return isinstance(node, Mark) and node.kind == "newline"


def _statement(node: Node, frame: Frame, is_whole_line: bool) -> Block:
    origin, steps = node.origin, Block()
    evaluator = Evaluator(frame, origin, steps)
    match node:
        case Prose():
            steps += [Output(origin, [node.text])] if node.text else []
        case Mark():
            steps.append(Spacing(origin, node.kind))
        case Comment():
            steps.append(Remark(origin, node.text))
        case Tag():
            text = evaluator.text(_stripped(node.content))
            steps += [Tagging(origin, text)] if text.value != "" else []
        case Evaluation():
            _evaluate(node, evaluator)
        case Assignment():
            variable = frame.changeable(node.name)
            value = evaluator.value(node.value, variable.type)
            steps.append(frame.shared.variables.assign(origin, variable, value))
        case FunctionReturn() if frame.place.function:
            steps.append(Stop(origin, "return", value=_returned(node, evaluator)))
        case Conditional():
            _branch(node, evaluator)
        case Alternatives():
            return lower_alternatives(node, frame, is_whole_line)
        case Divert():
            return lower_divert(node, frame)
        case Unsupported():
            raise UnsupportedError(node.reason)
        case _:
            raise UnsupportedError("Ink allows this only in a function.")
    return steps


def _stripped(content: Content) -> Content:
    """A tag has no spaces at its ends."""
    nodes = [
        Prose(x.origin, " ".join(f"[{x.text}]".split())[1:-1]) if isinstance(x, Prose) else x for x in content
    ]
    if nodes and isinstance(last := nodes[-1], Prose):
        last.text = last.text.rstrip()
    return nodes


def _returned(node: FunctionReturn, evaluator: Evaluator) -> Code | None:
    if isinstance(node.value, FunctionCall):
        return evaluator.call(node.value, "any")
    return evaluator.value(node.value) if node.value else None


def _evaluate(node: Evaluation, evaluator: Evaluator) -> None:
    shared = evaluator.frame.shared
    if isinstance(node.value, FunctionCall):
        value = evaluator.call(node.value, "shown" if node.is_shown else "")
    else:
        value = evaluator.value(node.value)
    if not (value and node.is_shown):
        return
    has_words = None
    if is_set(value.type):
        value = evaluator.repeatable(value, node)
        has_words, value = truth(shared.variables, value), ListOperations(evaluator, node).shown(value)
    elif value.text.isidentifier() and shared.variables.may_be_empty(value):
        has_words = operation(value, "!=", constant(""))
    if value.type in ("int", "float") and "bool" in shared.variables.types_in(value):
        raise UnsupportedError(f"{value.text} holds a number at times, and true or false at others.")
    if value.type == "float" and value.value is None:
        shared.notices[_FRACTIONS] = None
    if isinstance(value.value, str):
        evaluator.steps += [Output(node.origin, [value.value])] if value.value else []
    else:
        evaluator.steps.append(
            Output(node.origin, [optional_value(has_words, value) if has_words else value])
        )


def _branch(node: Conditional, evaluator: Evaluator) -> None:
    """A test that needs steps of its own starts a new `if` in the `else`."""
    frame, block, last = evaluator.frame, evaluator.steps, None
    subject = node.subject and evaluator.repeatable(evaluator.value(node.subject, "int"), node)
    for clause in node.clauses:
        if clause.test is None:
            block += frame.shared.lower(clause.content, frame)
            return
        tester = Evaluator(frame, clause.origin, Block())
        try:
            if subject:
                test = tester.binary(subject, "==", tester.value(clause.test), clause.test)
            else:
                test = tester.truth(clause.test)
        except UnsupportedError as error:
            test = constant(False)
            tester.steps.append(Refusal(clause.origin, str(error)))
        if last is None or tester.steps:
            block += [*tester.steps, last := Branching(clause.origin, [])]
            block = last.otherwise
        last.cases.append(Case(test, frame.shared.lower(clause.content, frame), clause.origin))
