"""Checks what a script reads of another character: `active("mira/Partner")` and `mira.mood`."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from model.chart.cast import CharacterOutline, Reading
from model.script.diagnostics import did_you_mean
from model.script.nodes import Expr, ReadExpr

if TYPE_CHECKING:
    from model.script.typecheck.expressions import ExpressionChecker


def check_state_reading(checker: ExpressionChecker, node: ast.expr, path: str, text: str) -> Expr | None:
    """None unless the path starts with a chart's key. One of the chart's own states takes precedence."""
    names = checker.scope.names
    key, slash, inner = path.partition("/")
    if not (slash and names.chart.cast) or names.tree.lookup(path):
        return None
    outline = names.chart.cast.outline(key)
    if outline is None:
        hint = "" if names.tree.lookup(key) else did_you_mean(key, names.chart.cast.character_keys())
        return checker.fail(node, f"There is no state or chart called {key}.{hint}") if hint else None
    found = outline.tree.lookup(inner)
    if len(found) == 1:
        return _read(checker, node, outline.state_reading(found[0]), path, text)
    if found:
        example = outline.state_reading(found[0]).name
        return checker.fail(
            node, f'Several states of {key} are called {inner}. Write "{example}" or the like.'
        )
    hint = did_you_mean(inner, (each.name for each in outline.states.values()))
    return checker.fail(node, f"{key} has no state called {inner}.{hint}")


def check_output_reading(checker: ExpressionChecker, node: ast.Attribute, text: str) -> Expr:
    cast, key = checker.scope.names.chart.cast, checker.source.text_of(node.value)
    name = text.rpartition(".")[2].strip()
    if cast is None:
        return checker.fail(node, f"{text} is not something that a chart can work out outside a project.")
    outline = cast.outline(key)
    if outline is None:
        hint = did_you_mean(key, [*cast.character_keys(), "event", *checker.scope.names.enums])
        return checker.fail(node.value, f"No chart of the project has the key {key}.{hint}")
    found = next((id for id, each in outline.outputs.items() if each.name == name), None)
    if found is None:
        return checker.fail(node, f"{key} has no output called {name}.{_advice(outline, name)}")
    reading = outline.output_reading(found)
    if reading is None:
        cause = "it has a mistake, is a set, or is itself only another character's output"
        return checker.fail(node, f"{text} cannot be read: {cause}.")
    return _read(checker, node, reading, reading.name, text)


def _advice(outline: CharacterOutline, name: str) -> str:
    hint = did_you_mean(name, (each.name for each in outline.outputs.values()))
    return hint or f" Others can read only its outputs, so add one to {outline.key}."


def _read(checker: ExpressionChecker, node: ast.expr, reading: Reading, name: str, text: str) -> Expr:
    cast = checker.scope.names.chart.cast
    if not (cast and cast.offers(reading)):
        return checker.fail(
            node, f"None of this chart's scripts reads {reading.name}, so it is not known here."
        )
    checker.context.use("reading", name, reading.id, checker.source.span_of(node))
    return ReadExpr("var", reading.type, reading.id, text)
