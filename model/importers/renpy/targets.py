"""Finds the labels that a `jump expression`, or the game's own code, can go to."""

import ast
import re

from model.importers.renpy.statements import Script, parse_value, statements_in

_QUOTED = re.compile(r"""(?<=["'])[\w.]++(?=["'])""")
_ENGINE_LABELS = ("after_load", "after_warp", "before_main_menu", "main_menu", "splashscreen", "quit")


class Targets:
    def __init__(self, script: Script) -> None:
        statements = [each for file in script.files for each in statements_in(file)]
        self._labels = [x.name for x in statements if x.kind == "label" and not x.is_made_up]
        sources = [
            *(each.source for each in script.game_code),
            *(block.source for *_, block in script.definitions),
            *(each.block.source if each.kind == "other" else each.code for each in statements),
            *(each.expression for each in statements),
        ]
        quoted = {name for each in sources for name in _QUOTED.findall(each)}
        self.named = [each for each in self._labels if each in quoted and each not in _ENGINE_LABELS]
        """Those whose names stand in quotes, anywhere but in what is said."""

    def of(self, expression: str) -> list[str]:
        """If it begins with letters in quotes, the labels that begin so; otherwise all that are named."""
        if start := _beginning(parse_value(expression)):
            return [each for each in self._labels if each.startswith(start)]
        return self.named


def _beginning(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(str(text)):
            return re.split(r"[%{]", text)[0]
        case ast.BinOp(first) | ast.JoinedStr([first, *_]) | ast.Call(ast.Attribute(first, "format")):
            return _beginning(first)
    return ""
