"""Automatic indentation of a new line."""

from editor.assist.slots import parts_of
from model.script.syntax.lines import parse_line

_INDENT = "    "


def next_indent(before: str, slot: str) -> str:
    """The margin for a line that follows this text: that of its last line, and more below a header."""
    last = before.rpartition("\n")[2]
    margin = last[: len(last) - len(last.lstrip())]
    *_, script = parts_of(before, slot).values()
    line = parse_line(before[script.start :].rpartition("\n")[2])
    return margin + _INDENT if line.opens_block and not line.errors else margin
