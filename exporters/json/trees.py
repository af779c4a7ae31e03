"""Expressions and actions as JSON trees."""

from typing import Any

from model.script.nodes import Assign, Block, Call, Expr, If, Log, Raise, Say, Statement, Vary

_VALUE_NAMES = {
    "const": "value",
    "var": "variable",
    "field": "field",
    "query": "query",
    "active": "state",
    "visits": "state",
    "elapsed": "state",
    "compare": "operators",
}


def expression(node: Expr) -> dict[str, Any]:
    tree: dict[str, Any] = {"op": node.op, "type": node.type}
    if node.op in _VALUE_NAMES:
        tree[_VALUE_NAMES[node.op]] = node.value
    if node.args or node.op == "query":
        tree["args"] = [expression(each) for each in node.args]
    return tree


def block(statements: Block) -> list[dict[str, Any]]:
    return [tree for tree in map(_action, statements) if tree]


def _action(statement: Statement) -> dict[str, Any] | None:
    match statement:
        case Say(id=key):
            return {"do": "say", "phrase": key}
        case Vary(order, lines):
            return {"do": "vary", "order": order, "phrases": [line.id for line in lines]}
        case Assign(variable, value):
            return {"do": "assign", "variable": variable, "value": expression(value)}
        case Call(command, args):
            return {"do": "command", "command": command, "args": [expression(each) for each in args]}
        case Raise(event, fields, delay, broadcast):
            given = [{"name": name, "value": expression(value)} for name, value in fields]
            tree = {"do": "broadcast" if broadcast else "raise", "event": event, "fields": given}
            return tree | {"delay": delay and expression(delay)}
        case If(branches, otherwise):
            tests = [{"test": expression(test), "then": block(body)} for test, body in branches]
            return {"do": "if", "branches": tests, "else": block(otherwise)}
        case Log():
            return None
