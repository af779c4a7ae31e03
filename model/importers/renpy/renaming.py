"""Gives a character whose name changes during play a variable, which holds the name as it is written."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from model.importers.renpy.characters import Cast, is_character
from model.importers.renpy.statements import Script, Statement, parse_python, statements_in
from model.importers.renpy.variables import assignments_of
from model.script.naming import numbered


class ChangingName(NamedTuple):
    variable: str
    names: list[str]


def track_names(script: Script) -> dict[str, ChangingName]:
    """By character. Each statement that changes its name becomes an assignment to the variable."""
    defined = [(name, value) for name, value, _ in script.definitions]
    played = assignments_of(script)
    characters = {name for name, value in (*defined, *played) if is_character(value)}
    first = Cast(defined).characters
    changes = [
        (statement, *change)
        for file in script.files
        for statement in statements_in(file)
        for change in _changes(statement, characters)
    ]
    names = {who: {first[who].name: None} if who in first else {} for _, who, _ in changes}
    for _, who, name in changes:
        names[who][name] = None
    taken = {name for name, _ in (*defined, *played)}
    changing = {
        who: ChangingName(numbered(f"{who.lstrip('_')}_name", taken), list(each))
        for who, each in names.items()
        if len(each) > 1
    }
    for statement, who, name in changes:
        if who in changing:
            statement.code = f"{changing[who].variable} = {name!r}"
    for who, each in changing.items():
        block = replace(next(x.block for x, owner, _ in changes if owner == who), comments=[])
        script.definitions.append((each.variable, ast.Constant(each.names[0]), block))
    return changing


def _changes(statement: Statement, characters: set[str]) -> Iterator[tuple[str, str]]:
    """The character and its new name, if the statement gives it one."""
    match parse_python(statement.code) if statement.kind == "python" else None:
        case ast.Assign([ast.Name(who)], value) if is_character(value):
            yield who, Cast([(who, value)]).characters[who].name
        case ast.Assign([ast.Attribute(ast.Name(who), "name")], value) if who in characters:
            yield who, Cast([(who, ast.Call(ast.Name("Character"), [value], []))]).characters[who].name
