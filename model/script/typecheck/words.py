"""Checks the values and markup in the words of a line or choice."""

from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Markup, Template
from model.script.scope import Scope
from model.script.syntax.source import Source
from model.script.syntax.words import parse_words
from model.script.typecheck.expressions import check_expression


def check_words(source: Source | str, scope: Scope, checked: CheckResult) -> Template:
    source = Source(source) if isinstance(source, str) else source
    parts: list[str | Expr | Markup] = []
    open_tags: list[str] = []
    for kind, text, start, end in parse_words(source.text):
        if kind == "text":
            parts.append(str(parts.pop()) + text if parts and isinstance(parts[-1], str) else text)
        elif kind == "value":
            parts.append(check_expression(source.cut(start + 1, end - 1), scope, checked))
        elif kind == "stray":
            message = f"This brace has no partner. Write {text}{text} to show a brace."
            checked.report(message, source.cut(start, end).whole)
        elif scope.variable(text):
            message = (
                f"{{{text}}} could be markup or the variable. Write {{({text})}} for its value, or rename it."
            )
            checked.report(message, source.cut(start, end).whole)
        elif text.startswith("/") and open_tags[-1:] != [text[1:]]:
            wanted = f"Close {{{open_tags[-1]}}} first." if open_tags else f"Put {{{text[1:]}}} before it."
            checked.report(f"{{{text}}} does not close anything. {wanted}", source.cut(start, end).whole)
        else:
            parts.append(Markup(text))
            if text != "pause":
                open_tags = open_tags[:-1] if text.startswith("/") else [*open_tags, text]
    return (*parts, *(Markup(f"/{tag}") for tag in reversed(open_tags)))
