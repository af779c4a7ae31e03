"""Checks the values, conditions, forms and markup in the words of a line or choice."""

from dataclasses import dataclass

from model.script.diagnostics import CheckResult
from model.script.nodes import Expr, Markup, Template
from model.script.scope import Scope
from model.script.syntax.expressions import parse_expression
from model.script.syntax.forms import SELECTORS, is_form
from model.script.syntax.markup import markup_advice, markup_name, normalise_markup
from model.script.syntax.scene_lines import unescape_choice
from model.script.syntax.source import ColumnSpan, SourceText
from model.script.syntax.words import JOIN, RUN_ON, WordsPiece, parse_words
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_value
from model.script.typecheck.forms import SelectionChecker, check_formatted

_MOST_CONDITIONS = 20


def check_words(words: str, scope: Scope, result: CheckResult) -> Template:
    """For words that stand alone, such as a choice or a translation. A translation may keep its `{+}`."""
    return check_template(SourceText(words), LineContext(scope, result), may_join=True)


def check_quoted(source: SourceText, context: LineContext) -> Template:
    """For words between quotes, with their escapes still in them."""
    return tuple(unescape_choice(x) if isinstance(x, str) else x for x in check_template(source, context))


def check_template(source: SourceText, context: LineContext, may_join: bool = False) -> Template:
    """Markup that is left open is closed at the end."""
    if "{" not in source.text and "}" not in source.text:
        return (source.text,) if source.text else ()
    checker = _WordsChecker(source, context, may_join)
    for piece in parse_words(source.text):
        checker.add(piece)
    return checker.finish()


@dataclass(slots=True)
class _OpenTag:
    name: str
    selection: SelectionChecker | None = None
    has_else: bool = False


class _WordsChecker:
    def __init__(self, source: SourceText, context: LineContext, may_join: bool) -> None:
        self._source, self._context, self._may_join = source, context, may_join
        self._parts: list[str | Expr | Markup] = []
        self._open: list[_OpenTag] = []
        self._conditions = 0

    def add(self, piece: WordsPiece) -> None:
        source, report, parts = self._source, self._context.report, self._parts
        span = (source.start + piece.start, source.start + piece.end)
        selection = self._open[-1].selection if self._open else None
        if piece.kind == "markup" and is_form(piece.text):
            if selection:
                parts.append(selection.add_form(piece.inside(source), span))
            else:
                report(self._misplaced_form(piece.text), span)
        elif selection and not selection.forms and piece.text != f"/{selection.kind}":
            if piece.kind != "text" or piece.text.strip():
                report(f"Put a form first, as in {selection.example}.", span)
        elif piece.kind == "text":
            parts.append(
                str(parts.pop()) + piece.text if parts and isinstance(parts[-1], str) else piece.text
            )
        elif piece.kind == "stray":
            report(f"This brace has no partner. Write {piece.text * 2} to show a brace.", span)
        elif piece.kind == "value" and not piece.keyword:
            parts += check_formatted(piece, source, self._context)
        elif piece.text == JOIN and not piece.keyword:
            if not self._may_join or piece.end < len(source.text):
                report("{+} joins the next line, so put it at the end of a spoken line.", span)
        elif piece.text == RUN_ON and not piece.keyword:
            if not self._may_join or (piece.start and piece.end < len(source.text)):
                report("{...} goes at the start or the end of a spoken line.", span)
        elif piece.keyword in SELECTORS:
            selection = SelectionChecker(piece, source, self._context)
            parts += selection.opening
            self._open.append(_OpenTag(piece.keyword, selection))
            self._count_condition(span)
        elif message := self._markup_error(piece.keyword or piece.text):
            report(message, span)
        else:
            self._add_markup(piece.keyword or normalise_markup(piece.text) or "")
            if piece.keyword:
                parts.append(check_value(parse_expression(piece.inside(source)), self._context, "bool"))
                self._count_condition(span)

    def finish(self) -> Template:
        while self._open:
            self._parts.append(Markup(f"/{self._open[-1].name}"))
            self._close()
        return tuple(self._parts)

    def _add_markup(self, tag: str) -> None:
        parts, name = self._parts, markup_name(tag)
        if tag == "/style" and isinstance(parts[-1], Markup) and parts[-1].tag.startswith("style"):
            parts.append("")  # A style around nothing marks a place, so the game must still get it.
        parts.append(Markup(tag))
        if name.startswith("/"):
            self._close()
        elif name == "else":
            self._open[-1].has_else = True
        elif name not in ("pause", "elif"):
            self._open.append(_OpenTag(name))

    def _close(self) -> None:
        if selection := self._open.pop().selection:
            selection.finish()

    def _count_condition(self, span: ColumnSpan) -> None:
        self._conditions += 1
        if self._conditions == _MOST_CONDITIONS + 1:
            self._context.report(f"A line can hold at most {_MOST_CONDITIONS} conditions.", span)

    def _misplaced_form(self, tag: str) -> str:
        if any(each.selection for each in self._open):
            return f"{{{tag}}} starts another form. Close {{{self._open[-1].name}}} first."
        return f"{{{tag}}} is a form. Put {{plural ...}} or {{select ...}} before it."

    def _markup_error(self, tag: str) -> str:
        name, innermost = markup_name(tag), self._open[-1] if self._open else _OpenTag("")
        close_first = innermost.name and f"Close {{{innermost.name}}} first."
        if self._context.scope.variable(tag):
            remedy = f"Write {{({tag})}} for its value, or rename it."
            return f"{{{tag}}} could be markup or the variable. {remedy}"
        if normalise_markup(tag) is None:
            return markup_advice(tag)
        if name in ("elif", "else") and (innermost.name != "if" or innermost.has_else):
            return f"{{{name}}} has no {{if}} to follow. {close_first or 'Put {if ...} before it.'}"
        if name.startswith("/") and innermost.name != name[1:]:
            return f"{{{tag}}} does not close anything. {close_first or f'Put {{{name[1:]}}} before it.'}"
        return ""
