"""Indentation: of a new line, by Tab and Backspace, and of pasted lines."""

from editor.assist.slots import parts_of
from model.script.syntax.nodes import ChoiceLine, JumpLine, ReturnLine
from model.script.syntax.source import indent_of
from model.script.syntax.statements import parse_line

_INDENT = "    "


def next_indent(before: str, slot: str) -> str:
    """The margin for a line that follows this text: that of its last line, and more below a header."""
    last = before.rpartition("\n")[2]
    margin = last[: len(last) - len(last.lstrip())]
    *_, script = parts_of(before, slot).values()
    line = parse_line(before[script.start :].rpartition("\n")[2])
    return margin + _INDENT if line.opens_block and not line.errors else margin


def margin_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip())]


def shifted(text: str, levels: int) -> str:
    """The line moved to a tab stop further in or out."""
    width = len(_INDENT)
    level = indent_of(text) // width if levels > 0 else -(-indent_of(text) // width)
    return _INDENT * max(level + levels, 0) + text.lstrip()


def line_break(before: str, after: str) -> str:
    """What Enter inserts between two parts of a line.

    It finishes a choice with its colon, goes in below a header, and comes out after a jump.
    """
    line, margin = parse_line(before), margin_of(before)
    if after.strip():
        return "\n" + next_indent(before, "scene")
    if isinstance(line, ChoiceLine):
        return (":" if line.errors and not parse_line(before + ":").errors else "") + "\n" + margin + _INDENT
    if isinstance(line, JumpLine | ReturnLine):
        return "\n" + shifted(margin, -1)
    return "\n" + next_indent(before, "scene")


def reindented(lines: list[str], margin: str) -> list[str]:
    """The lines moved together, so that the least indented has this margin."""
    least = min((indent_of(text) for text in lines if text.strip()), default=0)
    return [
        margin + " " * (indent_of(text) - least) + text.lstrip() if text.strip() else "" for text in lines
    ]
