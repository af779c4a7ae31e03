"""Checks a script: each line on its own, and then the typed lines are nested as the syntax tree is."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from model.chart import Script
from model.script.diagnostics import MAX_DIAGNOSTICS, CheckResult, Diagnostic, TextSpan
from model.script.joining import join_lines
from model.script.nodes import (
    Block,
    Expr,
    If,
    Menu,
    Once,
    Say,
    SceneChoice,
    Statement,
    Timeout,
    Vary,
)
from model.script.scope import Scope
from model.script.syntax.blocks import ScriptSyntax, StatementSyntax, parse_script
from model.script.syntax.nodes import BranchLine, ChoiceLine, OnceLine, VariantsLine
from model.script.syntax.source import ParseError
from model.script.typecheck.context import LineContext
from model.script.typecheck.scenes import SceneChecker, report_scene_lines
from model.script.typecheck.statements import CheckedLine, check_line


def check_script(script: Script, scope: Scope, result: CheckResult, is_scene: bool = False) -> Block:
    """The block is only meaningful if `result` gains no diagnostics."""
    syntax, ids = parse_script([line.text for line in script]), [line.id for line in script]
    lines = [
        check_line(line, LineContext(scope, result, number), ids[number])
        for number, line in enumerate(syntax.lines)
    ]
    if is_scene:
        checker = SceneChecker(syntax, ids, scope, result)
        checker.check()
        for number, statement in checker.statements.items():
            lines[number] = statement
    else:
        report_scene_lines(syntax, scope, result)
    for number, line in enumerate(syntax.lines):
        if isinstance(line, OnceLine):
            lines[number] = Once(ids[number], ())
    result.diagnostics = with_block_errors(syntax, result.diagnostics)
    return _nest(syntax.body, lines)


def with_block_errors(syntax: ScriptSyntax, line_diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """All of a script's diagnostics, from top to bottom. On one line, those about its body come last."""
    found = [*_diagnostics(syntax.placement_errors), *line_diagnostics, *_diagnostics(syntax.body_errors)]
    return sorted(found, key=lambda each: each.span.line)[:MAX_DIAGNOSTICS]


def _diagnostics(errors: list[tuple[int, ParseError]]) -> Iterable[Diagnostic]:
    return (Diagnostic(error.message, TextSpan(number, *error.span)) for number, error in errors)


def _nest(block: Iterable[StatementSyntax], lines: Sequence[CheckedLine]) -> Block:
    statements: list[Statement] = []
    for statement in block:
        if isinstance(statement.line, BranchLine):
            statements.append(_nest_branches(statement, lines))
        elif isinstance(statement.line, VariantsLine):
            spoken = (each for each in _nest(statement.body, lines) if isinstance(each, Say))
            statements.append(Vary(statement.line.order, tuple(spoken)))
        elif isinstance(statement.line, ChoiceLine):
            statements.append(_nest_menu(statement, lines))
        elif isinstance(checked := lines[statement.number], Once):
            statements.append(replace(checked, body=_nest(statement.body, lines)))
        elif checked and not isinstance(checked, Expr | SceneChoice | Timeout):
            statements.append(checked)
    return join_lines(statements)


def _nest_branches(statement: StatementSyntax, lines: Sequence[CheckedLine]) -> If:
    branches, otherwise = [], Block()
    for clause in statement.clauses:
        if isinstance(condition := lines[clause.number], Expr):
            branches.append((condition, _nest(clause.body, lines)))
        else:
            otherwise = _nest(clause.body, lines)
    return If(tuple(branches), otherwise)


def _nest_menu(statement: StatementSyntax, lines: Sequence[CheckedLine]) -> Menu:
    choices, otherwise, timeout = [], Block(), None
    for clause in statement.clauses:
        if isinstance(choice := lines[clause.number], SceneChoice):
            choices.append(replace(choice, body=_nest(clause.body, lines)))
        elif isinstance(choice, Timeout):
            timeout = replace(choice, body=_nest(clause.body, lines))
        else:
            otherwise = _nest(clause.body, lines)
    return Menu(tuple(choices), otherwise, timeout)
