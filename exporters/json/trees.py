"""Expressions and actions as JSON trees."""

from typing import Any, assert_never

from model.script.nodes import (
    Assign,
    Await,
    Block,
    Call,
    Cancel,
    Expr,
    Heading,
    If,
    Jump,
    Log,
    Menu,
    Once,
    OperationExpr,
    Raise,
    Return,
    Say,
    SectionCall,
    StageDirection,
    Statement,
    Vary,
    Wait,
)
from model.script.option_values import game_form


def expression(node: Expr) -> dict[str, Any]:
    tree = {"op": node.op, "type": node.type, **_operand(node)}
    if node.args or node.op == "query":
        tree["args"] = [expression(each) for each in node.args]
    return tree


def _operand(node: Expr) -> dict[str, object]:
    """What a node holds besides its arguments."""
    if isinstance(node, OperationExpr):
        return {}
    match node.op:
        case "const":
            return {"value": game_form(node.value, node.type)}
        case "var":
            return {"variable": node.value}
        case "field" | "query":
            return {node.op: node.value}
        case "active" | "visits" | "elapsed" | "elapsed_seconds":
            return {"state": node.value}
        case "compare":
            return {"operators": node.value}
        case _:
            assert_never(node.op)


def block(statements: Block) -> list[dict[str, Any]]:
    return [tree for tree in map(_action, statements) if tree]


def _action(statement: Statement) -> dict[str, Any] | None:
    match statement:
        case Say(id=key):
            return {"do": "say", "phrase": key}
        case StageDirection(key, verb, subject, attributes, place):
            named = {"do": "direction", "id": key, "name": verb, "subject": subject}
            return {**named, "attributes": attributes, "place": place}
        case Vary(order, lines):
            return {"do": "vary", "order": order, "phrases": [line.id for line in lines]}
        case Assign(variable, value):
            return {"do": "assign", "variable": variable, "value": expression(value)}
        case Call(command, args):
            return {"do": "command", "command": command, "args": [expression(each) for each in args]}
        case Cancel(event):
            return {"do": "cancel", "event": event}
        case Raise(event, fields, delay, broadcast):
            given = [{"name": name, "value": expression(value)} for name, value in fields]
            tree = {"do": "broadcast" if broadcast else "raise", "event": event, "fields": given}
            return tree | {"delay": delay and expression(delay)}
        case If(branches, otherwise):
            tests = [{"test": expression(test), "then": block(body)} for test, body in branches]
            return {"do": "if", "branches": tests, "else": block(otherwise)}
        case Once(key, body):
            return {"do": "once", "id": key, "then": block(body)}
        case Await() | Wait() | Menu() | Heading() | Jump() | SectionCall() | Return():
            raise AssertionError("A scene's own statements have been lowered to beats.")
        case Log():
            return None
        case _:
            assert_never(statement)
