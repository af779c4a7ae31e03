"""Sorts a Ren'Py file's blocks into the statements that are played, and the definitions that are not."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from model.importers.renpy.blocks import STRING, Block, string_values
from model.script.syntax.expressions import parse_code
from model.script.syntax.source import ParseError, SourceText

Kind = Literal[
    "label", "branches", "clause", "menu", "choice", "say", "jump", "call", "return", "python", "other",
    "pass",
]  # fmt: skip
_LABEL = re.compile(r"(label|menu)\s*+(?<=\s)([\w.]++)\s*+(\(.*\))?\s*+(?:hide\s*+)?:", re.DOTALL)
_MENU = re.compile(r"menu\s*+(\(.*\))?\s*+:", re.DOTALL)
_CLAUSE = re.compile(r"(if|elif|while|else)\b(.*):", re.DOTALL)
_CHOICE = re.compile(rf"(r?(?:{STRING}))\s*+(\(.*?\))?\s*+(?:if\b(.*))?:", re.DOTALL)
_GO = re.compile(r"(jump|call)\s++(?!screen\b)(.*?)(?:\sfrom\s++[\w.]++)?", re.DOTALL)
_DEFINE = re.compile(r"(define|default)\s++(?:-?\d++\s++)?(.*)", re.DOTALL)
_INIT = re.compile(r"init\b\s*+(?:-?\d++)?\s*+(.*)", re.DOTALL)
_DEFINITION = re.compile(r"(?:image|layeredimage|transform|screen|style|translate|python early)\s")
_IGNORED = re.compile(r"(?:testcase|testsuite|rpy python)\s")
_KEYWORDS = (
    "show|hide|scene|play|queue|stop|voice|with|pause|window|call|jump|camera|return|if|elif|else|while|label"
)
SAY = re.compile(
    rf"(?!(?:{_KEYWORDS})\b)(?:(?P<name>r?(?:{STRING}))\s*+|(?P<who>(?!r[\"'])[^\W\d][\w.]*+)(?P<face>[\w\s@-]*+))?"
    rf"(?P<what>r?(?:{STRING}))(?P<clauses>.*)",
    re.DOTALL,
)


@dataclass(slots=True)
class Statement:
    kind: Kind
    block: Block
    name: str = ""
    """Of a label or its target; a clause's keyword; or a choice's words."""
    code: str = ""
    """A condition, a line of Python, a label's parameters, a call's arguments or a menu's set."""
    body: list["Statement"] = field(default_factory=list)
    inside: str = ""
    """For a label: the one whose scene it shares."""
    is_made_up: bool = False
    """For a label that the story does not have."""
    tag: str = ""
    expression: str = ""
    """What works out the label of a jump or a call, if it has no `name`."""


@dataclass
class Script:
    """All the files of a game."""

    files: list[list[Statement]] = field(default_factory=list)
    definitions: list[tuple[str, ast.expr, Block]] = field(default_factory=list)
    """What is given a value before the game starts, by name."""
    game_code: list[Block] = field(default_factory=list)
    """Screens, images and the like, which stay in the game."""


def parse_python(text: str) -> ast.stmt | None:
    """Nothing is ever run."""
    found = parse_code(SourceText(text.strip()))
    return None if isinstance(found, ParseError) else found


def parse_value(text: str) -> ast.expr | None:
    found = parse_python(text)
    return found.value if isinstance(found, ast.Expr) else None


def statements_in(block: Sequence[Statement]) -> Iterator[Statement]:
    pending = list(reversed(block))
    while pending:
        yield (each := pending.pop())
        pending += reversed(each.body)


class StatementParser:
    """For one file."""

    def __init__(self, script: Script) -> None:
        self._script, self._global, self._scene = script, "", ""

    def parse(self, blocks: Sequence[Block], is_top: bool = False) -> list[Statement]:
        statements: list[Statement] = []
        for block in blocks:
            if self._is_definition(block):
                continue
            clause = _CLAUSE.fullmatch(block.text)
            if clause and clause[1] in ("elif", "else") and statements and _takes_clause(statements[-1]):
                statements[-1].body.append(self._clause(block, clause))
            else:
                statements += self._statement(block, clause, is_top)
        return statements

    def _is_definition(self, block: Block) -> bool:
        if defined := _DEFINE.fullmatch(block.text):
            self._define(defined[2], block)
        elif init := _INIT.fullmatch(block.text):
            is_code = init[1] in (":", "python:")
            for each in block.children if is_code else [block]:
                if not (is_code and self._is_definition(each)):
                    self._define(each.text.removeprefix("$"), each)
        elif _DEFINITION.match(block.text):
            self._script.game_code.append(block)
        else:
            return bool(_IGNORED.match(block.text))
        return True

    def _define(self, code: str, block: Block) -> None:
        match parse_python(code):
            case ast.Assign(
                targets=[ast.Name(id=name) | ast.Attribute(ast.Name("character"), name)], value=value
            ):
                self._script.definitions.append((name, value, block))
            case _:
                self._script.game_code.append(block)

    def _clause(self, block: Block, match: re.Match[str]) -> Statement:
        return Statement("clause", block, match[1], match[2].strip(), self.parse(block.children))

    def _full_name(self, label: str) -> str:
        return self._global + label if label.startswith(".") else label

    def _statement(self, block: Block, clause: re.Match[str] | None, is_top: bool) -> list[Statement]:
        text, bare = block.text, replace(block, comments=[], follows_gap=False)
        if label := _LABEL.fullmatch(text):
            return self._label(block, label, is_top)
        if menu := _MENU.fullmatch(text):
            return self._menu(block, menu[1] or "")
        if clause and clause[1] == "if":
            return [Statement("branches", block, body=[self._clause(bare, clause)])]
        if clause and clause[1] == "while":
            name = f"{self._scene} loop {block.origin.line}"
            start, loop = Statement("label", block, name, inside=self._scene), self._clause(bare, clause)
            start.is_made_up, loop.name = True, "if"
            loop.body.append(Statement("jump", bare, name))
            return [start, Statement("branches", bare, body=[loop])]
        if text == "python:" and all(_is_assignment(each) for each in block.children):
            lines = [Statement("python", each, code=each.text) for each in block.children]
            return [Statement("pass", block), *lines]
        if text.endswith(":") or (block.children and re.match(r"(?:show|scene|camera)\b", text)):
            return [Statement("other", block)]
        return [self._simple(replace(block, children=[])), *self.parse(block.children)]

    def _simple(self, block: Block) -> Statement:
        text = block.text
        if text.startswith("$"):
            match parse_value(text[1:]):
                case ast.Call(
                    ast.Attribute(ast.Name("renpy"), "jump" | "call" as verb), [ast.Constant(str(name))], []
                ):
                    return Statement("jump" if verb == "jump" else "call", block, name)
                case ast.Call(ast.Attribute(ast.Name("renpy"), "jump" | "call" as verb), [label], []):
                    return Statement(
                        "jump" if verb == "jump" else "call", block, expression=ast.unparse(label)
                    )
            return Statement("python", block, code=text[1:].strip())
        if go := _GO.fullmatch(text):
            target = re.fullmatch(
                r"(?:expression\s*[\"']([\w.]+)[\"'](?:\s*pass)?|([\w.]+))\s*(\(.*\))?\s*", go[2], re.DOTALL
            )
            statement = Statement("jump" if go[1] == "jump" else "call", block)
            if target and target[2] != "expression":
                statement.name, statement.code = self._full_name(target[1] or target[2]), target[3] or ""
            elif re.match(r"expression\b", go[2]):
                statement.expression = go[2].removeprefix("expression").strip()
            return statement
        if re.match(r"return\b", text):
            return Statement("return", block, code=text.removeprefix("return").strip())
        if text in ("pass", ""):
            return Statement("pass", block)
        return Statement("say" if SAY.fullmatch(text) else "other", block)

    def _label(self, block: Block, match: re.Match[str], is_top: bool) -> list[Statement]:
        """What is indented below a label follows it, since the indentation means nothing."""
        name, is_menu = self._full_name(match[2]), match[1] == "menu"
        is_inner = bool(self._scene) and (is_menu or not is_top or "." in name)
        label = Statement(
            "label", block, name, "" if is_menu else match[3] or "", inside=self._scene * is_inner
        )
        self._global = name.partition(".")[0]
        if not is_inner:
            self._scene = name
        if is_menu:
            return [label, *self._menu(replace(block, comments=[]), match[3] or "")]
        return [label, *self.parse(block.children)]

    def _menu(self, block: Block, arguments: str) -> list[Statement]:
        """Its prompt goes above it."""
        menu = Statement("menu", replace(block, comments=[], follows_gap=False))
        above = [Statement("pass", block)]
        for item in block.children:
            if choice := _CHOICE.fullmatch(item.text):
                words, test = "".join(string_values(choice[1])), (choice[3] or "").strip()
                tag = arguments + (choice[2] or "")
                menu.body.append(Statement("choice", item, words, test, self.parse(item.children), tag=tag))
            elif named := re.fullmatch(r"set\s+(.*)", item.text):
                menu.code = named[1]
            else:
                above += self.parse([item])
        return [*above, menu]


def _takes_clause(statement: Statement) -> bool:
    return statement.kind == "branches" and statement.body[-1].name != "else"


def _is_assignment(block: Block) -> bool:
    return not block.children and isinstance(parse_python(block.text), ast.Assign | ast.AugAssign)
