"""Cuts the imports and annotations out of hand-written Python, so that an export can carry it."""

import ast
import re
from collections.abc import Iterator

Cut = tuple[tuple[int, int], tuple[int, int], bytes]


def plain_source(source: str) -> str:
    """The module without imports and annotations, but with its comments and layout."""
    tree, data = ast.parse(source), source.encode()
    starts = [0, 0]
    for line in data.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    pieces, position = [], 0
    for (line_from, column_from), (line_to, column_to), new in sorted(_cuts(tree)):
        pieces += [data[position : starts[line_from] + column_from], new]
        position = starts[line_to] + column_to
    text = b"".join([*pieces, data[position:]]).decode().replace("  # fmt: skip", "")
    return re.sub(r"\)\s*-> (?=:)", ")", text).replace("\0 = ", "=").replace("\0", "")


def _start(node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: ast.expr | ast.stmt | ast.arg) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def _lines(node: ast.stmt) -> Cut:
    return (node.lineno, 0), (_end(node)[0] + 1, 0), b""


def _cuts(tree: ast.Module) -> Iterator[Cut]:
    title, *body = tree.body
    yield _start(title), _end(title), f"# --- {ast.get_docstring(tree)}".encode()
    for statement in body:
        if isinstance(statement, ast.Import | ast.ImportFrom | ast.If):
            yield _lines(statement)
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.arg) and node.annotation:
                yield _start(node), _end(node), node.arg.encode() + b"\0"
            elif isinstance(node, ast.FunctionDef) and node.returns:
                yield _start(node.returns), _end(node.returns), b""
            elif isinstance(node, ast.AnnAssign):
                yield (_end(node.target), _end(node.annotation), b"") if node.value else _lines(node)
