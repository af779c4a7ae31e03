"""Checks the values, conditions and markup in the words of a line or choice."""

from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Markup, Template
from model.script.scope import Scope
from model.script.syntax.expressions import parse_expression
from model.script.syntax.markup import markup_advice, markup_name, normalise_markup
from model.script.syntax.scene_lines import unescape_choice
from model.script.syntax.source import SourceText
from model.script.syntax.words import JOIN, RUN_ON, parse_words
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_value

_MOST_CONDITIONS = 20


def check_words(words: str, scope: Scope, result: CheckResult) -> Template:
    """For words that stand alone, such as a choice or a translation. A translation may keep its `{+}`."""
    return check_template(SourceText(words), LineContext(scope, result), may_join=True)


def check_quoted(source: SourceText, context: LineContext) -> Template:
    """For words between quotes, with their escapes still in them."""
    return tuple(unescape_choice(x) if isinstance(x, str) else x for x in check_template(source, context))


def check_template(source: SourceText, context: LineContext, may_join: bool = False) -> Template:
    """Markup that is left open is closed at the end."""
    parts: list[str | Expr | Markup] = []
    open_tags: list[str] = []
    conditions = 0
    for piece in parse_words(source.text):
        span = (source.start + piece.start, source.start + piece.end)
        if piece.kind == "text":
            parts.append(
                str(parts.pop()) + piece.text if parts and isinstance(parts[-1], str) else piece.text
            )
        elif piece.kind == "stray":
            context.report(f"This brace has no partner. Write {piece.text * 2} to show a brace.", span)
        elif piece.kind == "value" and not piece.keyword:
            parts.append(check_value(parse_expression(piece.inside(source)), context))
        elif piece.text == JOIN and not piece.keyword:
            if not may_join or piece.end < len(source.text):
                context.report("{+} joins the next line, so put it at the end of a spoken line.", span)
        elif piece.text == RUN_ON and not piece.keyword:
            if not may_join or (piece.start and piece.end < len(source.text)):
                context.report("{...} goes at the start or the end of a spoken line.", span)
        elif message := _markup_error(piece.keyword or piece.text, open_tags, context.scope):
            context.report(message, span)
        else:
            tag = piece.keyword or normalise_markup(piece.text) or ""
            if tag == "/style" and isinstance(parts[-1], Markup) and parts[-1].tag.startswith("style"):
                parts.append("")  # A style around nothing marks a place, so the game must still get it.
            parts.append(Markup(tag))
            _follow(markup_name(tag), open_tags)
            if piece.keyword:
                parts.append(check_value(parse_expression(piece.inside(source)), context, "bool"))
                conditions += 1
                if conditions == _MOST_CONDITIONS + 1:
                    context.report(f"A line can hold at most {_MOST_CONDITIONS} conditions.", span)
    return (*parts, *(Markup(f"/{_opener(tag)}") for tag in reversed(open_tags)))


def _opener(tag: str) -> str:
    return "if" if tag == "else" else tag


def _follow(name: str, open_tags: list[str]) -> None:
    if name.startswith("/"):
        open_tags.pop()
    elif name == "else":
        open_tags[-1] = name
    elif name not in ("pause", "elif"):
        open_tags.append(name)


def _markup_error(tag: str, open_tags: list[str], scope: Scope) -> str:
    name, innermost = markup_name(tag), open_tags[-1] if open_tags else ""
    if scope.variable(tag):
        return f"{{{tag}}} could be markup or the variable. Write {{({tag})}} for its value, or rename it."
    if normalise_markup(tag) is None:
        return markup_advice(tag)
    if name in ("elif", "else") and innermost != "if":
        wanted = f"Close {{{_opener(innermost)}}} first." if innermost else "Put {if ...} before it."
        return f"{{{name}}} has no {{if}} to follow. {wanted}"
    if name.startswith("/") and _opener(innermost) != name[1:]:
        wanted = f"Close {{{_opener(innermost)}}} first." if innermost else f"Put {{{name[1:]}}} before it."
        return f"{{{tag}}} does not close anything. {wanted}"
    return ""
