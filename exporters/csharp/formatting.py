"""Lays out lines of C#."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

from model.compiler.codegen.printer import indented

_WIDTH = 90


def braced(heading: str, lines: Sequence[str]) -> list[str]:
    return [heading, "{", *indented(lines), "}"]


def summary(text: str) -> list[str]:
    """Any text, a designer's too, as a documentation comment."""
    lines = [
        escape("".join(x if x.isprintable() else " " for x in line)) for line in text.strip().splitlines()
    ]
    if len(lines) == 1:
        return [f"/// <summary>{lines[0]}</summary>"]
    return [f"/// {line}".rstrip() for line in ["<summary>", *lines, "</summary>"]] if lines else []


def paragraphs(*groups: Sequence[str]) -> list[str]:
    """Those that have lines, with an empty line between."""
    return [line for group in groups if group for line in ("", *group)][1:]


def wrapped(opening: str, items: Sequence[str], closing: str) -> str:
    """On one line if it fits, and otherwise in indented rows."""
    if sum(map(len, items)) + 2 * len(items) + len(opening) < _WIDTH or not items:
        return f"{opening}{', '.join(items)}{closing}"
    rows = [""]
    for item in items:
        if rows[-1] and len(rows[-1]) + len(item) > _WIDTH:
            rows.append("")
        rows[-1] += f"{item}, "
    body = "\n".join(indented([row.rstrip() for row in rows])).removesuffix(",")
    return f"{opening.rstrip()}\n{body}{closing}"
