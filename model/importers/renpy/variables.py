"""Finds which of a game's variables a chart can hold, and their types."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from model import limits
from model.chart import ZERO, Variable
from model.chart.ids import declared_id
from model.importers.renpy.game_code import GameCode
from model.importers.renpy.statements import Script, parse_python, statements_in
from model.importers.renpy.values import Values
from model.importers.story.code import NUMBERS
from model.importers.story.passages import UnsupportedError

_NO_PLAIN_VALUE = (
    ast.List,
    ast.Tuple,
    ast.Dict,
    ast.Set,
    ast.ListComp,
    ast.DictComp,
    ast.SetComp,
    ast.Lambda,
)
_MOST_PASSES = 8
_ENGINE_VARIABLES = re.compile(
    r"_(?!return\Z).*|quick_menu|save_name|mouse_visible|default_mouse|main_menu|suppress_overlay|nvl_variant"
)
"""Setting one changes what Ren'Py does."""


def assignment_in(code: str) -> tuple[str, ast.expr, bool] | None:
    """The variable, its new value, and whether it is written like `+=`."""
    match parse_python(code):
        case ast.Assign([ast.Name(name) | ast.Attribute(ast.Name("store"), name)], value):
            return name, value, False
        case ast.AugAssign(ast.Name(name) | ast.Attribute(ast.Name("store"), name), operator, value):
            return name, ast.BinOp(ast.Name(name), operator, value), True
    return None


def assignments_of(script: Script) -> list[tuple[str, ast.expr]]:
    """Those that are played."""
    statements = (each for file in script.files for each in statements_in(file) if each.kind == "python")
    return [found[:2] for each in statements if (found := assignment_in(each.code))]


def infer_types(script: Script, values: Values, excluded: set[str]) -> None:
    """A variable has a type if all that is put in it, and that a script can work out, has that type."""
    assignments = [*((name, value) for name, value, _ in script.definitions), *assignments_of(script)]
    for name, value in assignments:
        if isinstance(value, _NO_PLAIN_VALUE) or (isinstance(value, ast.Constant) and value.value is None):
            excluded.add(name)
        if _ENGINE_VARIABLES.fullmatch(name):
            excluded.add(name)
    for _ in range(_MOST_PASSES):
        before = dict(values.types)
        for name, value in assignments:
            if name not in excluded and (kind := _type_of(value, values)):
                known = values.types.setdefault(name, kind)
                if known != kind:
                    values.types[name] = "float"
                    if known not in NUMBERS or kind not in NUMBERS:
                        excluded.add(name)
        values.types = {name: kind for name, kind in values.types.items() if name not in excluded}
        if values.types == before:
            break
    values.used.clear()


def _type_of(value: ast.expr, values: Values) -> str:
    if ast.unparse(value).startswith("renpy.input("):
        return "text"
    with suppress(UnsupportedError):
        return values.value(value).type
    return ""


def declare_variables(script: Script, values: Values, game: GameCode) -> Iterator[Variable]:
    """One that the game's own code mentions, or whose first value only the game knows, is the game's."""
    definitions = {name: (value, block) for name, value, block in script.definitions}
    defaults = [
        x for x, _, block in script.definitions if block.text.startswith("default") and x not in game.words
    ]
    for original in [each for each in dict.fromkeys([*defaults, *values.used]) if each in values.types]:
        name, kind = values.names.name(original), values.types[original]
        variable = Variable(
            id=declared_id("variables", name), name=name, type=kind, game=original in game.words
        )
        if original in definitions:
            value, block = definitions[original]
            first = None
            with suppress(UnsupportedError):
                first = values.value(value).value
            variable = variable.but(
                default=float(first) if first is not None and kind == "float" else first,
                game=variable.game or first is None,
                note=_note(block.comments),
            )
        elif variable.game:
            variable = variable.but(note=f"default {name} = {ZERO[kind]!r}")
            game.defaults.append(variable.note)
        yield variable
    yield from (Variable(id=declared_id("variables", name), name=name, type="text") for name in values.own)


def _note(comments: Sequence[str]) -> str:
    return " ".join(filter(None, comments))[: limits.TEXT_BYTES]
