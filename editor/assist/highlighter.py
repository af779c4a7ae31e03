"""Incremental highlighting: what to colour and underline in a text that is being typed.

A keystroke parses and checks only the line that it changed. The other lines come from caches keyed by
their text, and colours are worked out only for the range that is asked for. Offsets count characters from
the start of the text.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Literal, NamedTuple

from editor.assist.slots import ONE_LINE, parts_of, scope_of
from model.chart import Element, Rule
from model.script.diagnostics import MAX_DIAGNOSTICS, CheckResult, Diagnostic, NameKind, NameUse, TextSpan
from model.script.scope import Names, Scope
from model.script.syntax.blocks import has_same_blocks, parse_script
from model.script.syntax.nodes import LineSyntax
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line
from model.script.syntax.tokens import Token, TokenKind, tokenize_code, tokenize_line
from model.script.syntax.triggers import TriggerKind, choice_columns, parse_trigger
from model.script.typecheck.context import LineContext
from model.script.typecheck.elements import ElementScripts, check_trigger
from model.script.typecheck.expressions import check_expression
from model.script.typecheck.scripts import with_block_errors
from model.script.typecheck.statements import check_line

Style = NameKind | Literal["keyword", "function", "comment", "string", "number", "timer", "choice"]

_TOKEN_STYLES: dict[TokenKind, Style] = {
    "keyword": "keyword", "function": "function", "comment": "comment", "string": "string",
    "number": "number", "value": "comment", "markup": "comment", "event": "event",
}  # fmt: skip
_TRIGGER_STYLES: dict[TriggerKind, Style] = {
    "after": "timer", "choice": "choice", "always": "keyword", "done": "keyword",
}  # fmt: skip


class StyledRange(NamedTuple):
    start: int
    end: int
    style: Style


class Underline(NamedTuple):
    start: int
    end: int
    says: str


@dataclass
class _CheckedScript:
    lines: list[LineSyntax] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    """The offset of each line."""
    results: list[CheckResult] = field(default_factory=list)

    def styles(self, start: int, end: int) -> Iterator[StyledRange]:
        first, last = max(bisect_right(self.starts, start) - 1, 0), bisect_left(self.starts, end)
        for number in range(first, min(last, len(self.lines))):
            offsets = _offsets(SourceText(self.lines[number].text, self.starts[number]))
            yield from _token_styles(tokenize_line(self.lines[number]), self.starts[number])
            yield from _name_styles(self.results[number], offsets)


@dataclass
class Highlighting:
    mistakes: list[Underline] = field(default_factory=list)
    undeclared: list[tuple[int, NameUse]] = field(default_factory=list)
    """Each use of a name that is not declared, with the offset of the text that it is in."""
    one_line_styles: list[StyledRange] = field(default_factory=list)
    script: _CheckedScript = field(default_factory=_CheckedScript)

    def styles(self, start: int, end: int) -> list[StyledRange]:
        """At least those of the lines that touch this range."""
        return [*self.one_line_styles, *self.script.styles(start, end)]

    def add(self, result: CheckResult, offsets: Sequence[int]) -> None:
        """Takes in the result for a one-line part, given the offset of each of its columns."""
        self.one_line_styles += _name_styles(result, offsets)
        self.mistakes += (Underline(*_locate(x.span, offsets), x.message) for x in result.diagnostics)
        self.undeclared += ((offsets[0], use) for use in result.uses if use.id is None)


class Highlighter:
    """Keep one for each field: it remembers the result for each line until a declaration changes."""

    def __init__(self) -> None:
        self._environment: object = None
        self._results: dict[str, CheckResult] = {}
        self._blocks = parse_script([])

    def highlight(self, text: str, slot: str, element: Element | None, names: Names) -> Highlighting:
        """`element` gives the scope. An expression may have none, or belong to any element."""
        parts, highlighting = parts_of(text, slot), Highlighting()
        scope = scope_of(element, parts, names)
        for name, part in parts.items():
            if not part.text.strip():
                continue
            if name == "trigger":
                _add_trigger(highlighting, part, scope)
            elif name in ONE_LINE:
                is_test = name != "expression" or isinstance(element, Rule)
                check_expression(part.text, scope, result := CheckResult(), "bool" if is_test else "unknown")
                highlighting.one_line_styles += _token_styles(tokenize_code(part))
                highlighting.add(result, _offsets(part))
            else:
                self._add_script(highlighting, part, scope)
        if element is None and slot not in ("expression", "condition"):
            # The field's element has been deleted, so there is no scope to judge its names by.
            return replace(highlighting, mistakes=[], undeclared=[])
        return highlighting

    def _add_script(self, highlighting: Highlighting, part: SourceText, scope: Scope) -> None:
        texts = part.text.split("\n")
        lines = list(map(parse_line, texts))
        if not has_same_blocks(self._blocks, lines):
            self._blocks = parse_script(texts)
        starts = list(accumulate([len(text) + 1 for text in texts], initial=part.start))
        results = self._check(lines, scope)
        highlighting.script = _CheckedScript(lines, starts, results)
        diagnostics: list[Diagnostic] = []
        for number, result in enumerate(results):
            if result.diagnostics and len(diagnostics) < MAX_DIAGNOSTICS:
                diagnostics += (replace(x, span=replace(x.span, line=number)) for x in result.diagnostics)
            for use in result.uses:
                if use.id is None:
                    highlighting.undeclared.append((starts[number], use))
        for each in with_block_errors(self._blocks, diagnostics):
            offsets = _offsets(SourceText(texts[each.span.line], starts[each.span.line]))
            highlighting.mistakes.append(Underline(*_locate(each.span, offsets), each.message))

    def _check(self, lines: list[LineSyntax], scope: Scope) -> list[CheckResult]:
        environment = scope.environment()
        known = self._results if environment == self._environment else {}
        results = []
        for line in lines:
            result = known.get(line.text)
            if result is None:
                result = known[line.text] = CheckResult()
                check_line(line, LineContext(scope, result))
            results.append(result)
        if len(known) > 2 * len(lines):
            known = {line.text: known[line.text] for line in lines}
        self._environment, self._results = environment, known
        return results


def _add_trigger(highlighting: Highlighting, part: SourceText, scope: Scope) -> None:
    trigger = parse_trigger(part.text)
    if style := _TRIGGER_STYLES.get(trigger.kind):
        end = trigger.clauses[0].keyword.start if trigger.clauses else len(part.text)
        highlighting.one_line_styles += [StyledRange(part.start, part.start + end, style)] if end else []
    for keyword, amount in trigger.clauses:
        tokens = [Token("keyword", keyword), *tokenize_code(amount)]
        highlighting.one_line_styles += _token_styles(tokens, part.start)
    check_trigger(part.text, scope, scripts := ElementScripts())
    highlighting.add(scripts.results["trigger"], _offsets(part))
    if choice := scripts.results.get("choice"):
        highlighting.add(choice, [part.start + column for column in choice_columns(part.text)])


def _token_styles(tokens: Iterable[Token], offset: int = 0) -> Iterator[StyledRange]:
    for kind, source, children in tokens:
        if style := _TOKEN_STYLES.get(kind):
            yield StyledRange(offset + source.start, offset + source.end, style)
        yield from _token_styles(children, offset)


def _name_styles(result: CheckResult, offsets: Sequence[int]) -> Iterator[StyledRange]:
    return (StyledRange(*_locate(use.span, offsets), use.kind) for use in result.uses)


def _offsets(line: SourceText) -> range:
    return range(line.start, line.end + 1)


def _locate(span: TextSpan, offsets: Sequence[int]) -> tuple[int, int]:
    """A span past the end of its line falls on the last character, so that it can be seen."""
    last = len(offsets) - 1
    return offsets[max(min(span.start, last - 1), 0)], offsets[min(span.end, last)]
