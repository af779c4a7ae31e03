"""The grammar of `await walk(x, y)` and `found = await search()`."""

import ast
import re

from model.script.syntax.expressions import parse_code
from model.script.syntax.nodes import AwaitLine
from model.script.syntax.source import ParseError, SourceText, indent_of

# Words with a colon after them are a speaker's name.
AWAIT = re.compile(r"\s*+(?:\w++\s*+=\s*+)?(await)(?=\s|\Z)(?![\w -]*+(?:\([\w -]*\)\s*)?[:：])")
_FORM = "Write await walk(x, y), or found = await search(), on a line of its own."


def parse_await(text: str, match: re.Match[str]) -> AwaitLine:
    source, keyword = SourceText(text).slice(0), SourceText(match[1], match.start(1))
    target: ast.Name | None = None
    call: ast.Call | None = None
    errors: list[ParseError] = []
    match statement := parse_code(source):
        case ast.Expr(value=ast.Await(value=ast.Call(func=ast.Name()) as call)):
            pass
        case ast.Assign(targets=[ast.Name() as target], value=ast.Await(ast.Call(func=ast.Name()) as call)):
            pass
        case ParseError() if "(" in source.text:
            errors.append(statement)
        case _:
            errors.append(source.error(_FORM))
    return AwaitLine(keyword, source, call, target, text=text, indent=indent_of(text), errors=tuple(errors))
