"""Checks number formats, and the forms of a `{plural}`, an `{ordinal}` or a `{select}`."""

from model.chart.value_types import is_set
from model.engine.core.values import as_float, show
from model.engine.primitives import parse_number
from model.script.diagnostics import did_you_mean
from model.script.nodes import Expr, Markup
from model.script.syntax.expressions import parse_expression
from model.script.syntax.forms import EXACT, FORMAT_ADVICE, parse_format
from model.script.syntax.source import ColumnSpan, SourceText
from model.script.syntax.words import WordsPiece
from model.script.typecheck.context import LineContext
from model.script.typecheck.expressions import check_value, type_words

_NUMBERS = ("int", "float")
_EXAMPLES = {
    "plural": "{plural n}{one}oar{other}oars{/plural}",
    "ordinal": "{ordinal n}{one}st{two}nd{few}rd{other}th{/ordinal}",
    "select": "{select gender}{=female}she{other}they{/select}",
}


def check_formatted(
    piece: WordsPiece, words: SourceText, context: LineContext
) -> tuple[Expr] | tuple[Markup, Expr]:
    """A value, after the markup of its format if it has one."""
    value = check_value(parse_expression(piece.inside(words)), context)
    if not piece.suffix:
        return (value,)
    span = (words.start + piece.start, words.start + piece.end)
    if not (number_format := parse_format(piece.suffix.split()[-1])):
        context.report(FORMAT_ADVICE, span)
        return (value,)
    if value.type not in (*_NUMBERS, "unknown"):
        context.report(f"{value.text} is {type_words(value.type)}, and only a number has a format.", span)
    return Markup(number_format.tag), value


class SelectionChecker:
    """One `{plural}`, `{ordinal}` or `{select}`, as its forms are read."""

    def __init__(self, piece: WordsPiece, words: SourceText, context: LineContext) -> None:
        self.kind, self.example, self._context = piece.keyword, _EXAMPLES[piece.keyword], context
        self._span = (words.start + piece.start, words.start + piece.end)
        self.forms: list[str] = []
        formatted = check_formatted(piece, words, context)
        self.opening = (Markup(self.kind), *formatted)
        self._value = value = formatted[-1]
        if self.kind != "select" and value.type not in (*_NUMBERS, "unknown"):
            cause = f"{value.text} is {type_words(value.type)}, but {{{self.kind}}} needs a number."
            context.report(f"{cause} Use {{select {value.text}}}.", self._span)
        elif is_set(value.type):
            context.report(f"{value.text} is a set. Ask about it with {{if ... in ...}}.", self._span)

    def add_form(self, tag: SourceText, span: ColumnSpan) -> Markup:
        is_exact, report = tag.text.startswith(EXACT), self._context.report
        form = EXACT + self._exact_value(tag.slice(len(EXACT)), span) if is_exact else tag.text
        if form in self.forms:
            report(f"{{{tag.text}}} is here twice. Delete one of the two.", span)
        elif "other" in self.forms:
            report(f"{{other}} takes every value that is left. Move {{{tag.text}}} before it.", span)
        elif is_exact and self.forms and not self.forms[-1].startswith(EXACT):
            report(f"The forms for single values come first. Move {{{tag.text}}} to the front.", span)
        elif self.kind == "select" and not is_exact and form != "other":
            report(f"{{{form}}} is a plural form. A select has values, as in {self.example}.", span)
        self.forms.append(form)
        return Markup(form)

    def finish(self) -> None:
        if "other" not in self.forms:
            message = f"End this {self.kind} with {{other}}, for any other value, as in {self.example}."
            self._context.report(message, self._span)

    def _exact_value(self, written: SourceText, span: ColumnSpan) -> str:
        """As a line shows that value."""
        value, context, text = self._value, self._context, written.text
        if enum := context.scope.names.enum_of(value.type):
            option = enum.option(text)
            context.use("option", text, option.id if option else None, written.span, enum.name)
            if not option:
                names = [each.name for each in enum.options]
                hint = did_you_mean(text, names) or f" It has {', '.join(names[:12])}."
                context.report(f"{enum.name} has no option called {text}.{hint}", span)
        elif value.type in _NUMBERS:
            if (number := as_float(parse_number(text))) is not None:
                return show(number)
            context.report(f"{value.text} is a number, so write a number after the =, like {{=0}}.", span)
        elif value.type == "bool" and text not in ("true", "false"):
            context.report(f"{value.text} is true or false, so write {{=true}} or {{=false}}.", span)
        elif text[:1] == text[-1:] == '"' and len(text) > 1:
            return text[1:-1]
        return text
