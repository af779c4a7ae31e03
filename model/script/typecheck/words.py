"""Checks the values and markup in the words of a line or choice."""

from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Markup, Template
from model.script.scope import Scope
from model.script.syntax.expressions import parse_expression
from model.script.syntax.source import SourceText
from model.script.syntax.words import parse_words
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_value


def check_words(words: str, scope: Scope, result: CheckResult) -> Template:
    """For words that stand alone, such as a choice or a translation."""
    return check_template(SourceText(words), LineContext(scope, result))


def check_template(source: SourceText, context: LineContext) -> Template:
    """Markup that is left open is closed at the end."""
    parts: list[str | Expr | Markup] = []
    open_tags: list[str] = []
    for piece in parse_words(source.text):
        kind, text, start, end = piece
        if kind == "text":
            parts.append(str(parts.pop()) + text if parts and isinstance(parts[-1], str) else text)
        elif kind == "value":
            parts.append(check_value(parse_expression(piece.inside(source)), context))
        elif message := _brace_error(kind == "stray", text, open_tags, context.scope):
            context.report(message, (source.start + start, source.start + end))
        else:
            parts.append(Markup(text))
            if text != "pause":
                open_tags = open_tags[:-1] if text.startswith("/") else [*open_tags, text]
    return (*parts, *(Markup(f"/{tag}") for tag in reversed(open_tags)))


def _brace_error(is_stray: bool, text: str, open_tags: list[str], scope: Scope) -> str:
    if is_stray:
        return f"This brace has no partner. Write {text}{text} to show a brace."
    if scope.variable(text):
        return f"{{{text}}} could be markup or the variable. Write {{({text})}} for its value, or rename it."
    if text.startswith("/") and open_tags[-1:] != [text[1:]]:
        wanted = f"Close {{{open_tags[-1]}}} first." if open_tags else f"Put {{{text[1:]}}} before it."
        return f"{{{text}}} does not close anything. {wanted}"
    return ""
