"""Makes one line of those that `{+}` joins. An `if` among them becomes conditional words."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from model.script.nodes import Block, If, Markup, Say, Statement, Template, statements_in


def join_lines(block: Iterable[Statement]) -> Block:
    """Takes one block, without looking into those that are not part of a joined line."""
    statements: list[Statement] = []
    for statement in block:
        above = statements[-1] if statements else None
        if isinstance(above, Say) and above.joins and isinstance(statement, Say | If):
            statements[-1] = _joined(above, statement)
        else:
            statements.append(statement)
    return tuple(statements)


def _joined(first: Say, rest: Say | If) -> Say:
    lines = [each for each in statements_in([rest]) if isinstance(each, Say)]
    pieces = (*_pieces([first]), *_pieces([rest]))
    return replace(
        first,
        words=tuple(part for each in pieces for part in (each.words if isinstance(each, Say) else each)),
        tags=tuple(dict.fromkeys(tag for each in (first, *lines) for tag in each.tags)),
        joins=all(each.joins for each in lines),
        pieces=pieces,
    )


def _pieces(block: Iterable[Statement]) -> Iterator[Say | Template]:
    for statement in block:
        if isinstance(statement, Say):
            yield from statement.pieces or (statement,)
        elif isinstance(statement, If):
            for place, (test, body) in enumerate(statement.branches):
                yield (Markup("elif" if place else "if"), test)
                yield from _pieces(body)
            if statement.otherwise:
                yield (Markup("else"),)
                yield from _pieces(statement.otherwise)
            yield (Markup("/if"),)
