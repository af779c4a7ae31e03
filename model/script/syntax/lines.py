"""The grammar of statements. Each line is parsed on its own, and the result is cached by its text."""

import ast
import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast, get_args

from model.script.syntax import scene_lines
from model.script.syntax.expressions import ExpressionSyntax, parse_code, parse_expression
from model.script.syntax.nodes import (
    AssignLine,
    BranchLine,
    CallLine,
    FieldSyntax,
    InvalidLine,
    LineSyntax,
    LogLine,
    OnceLine,
    RaiseLine,
    SpeechLine,
    TriviaLine,
    VariantsLine,
)
from model.script.syntax.quoting import QUOTED, QUOTED_NAME, quote, unquote
from model.script.syntax.source import ParseError, SourceText, indent_of
from model.script.syntax.vocabulary import ARITHMETIC, VariantOrder

_Rule = Callable[[str, re.Match[str]], LineSyntax]

_SPEECH = re.compile(rf'[ \t]*+({QUOTED_NAME}|[^:="(#]*+(?:\([\w ]*\))?)[ \t]*:[ \t]*')
_HEADER = re.compile(rf"((?>(?:{QUOTED}|[^:])*)):(.*)")
_RAISE = re.compile(rf"({QUOTED_NAME}|[\w.]+)\s*(\((?:{QUOTED}|[^\"'])*?\))?(?:\s*\b(after)\b(.*))?\Z")
_EVENT_SO_FAR = re.compile(rf'\s*({QUOTED_NAME}|"[^"]*|[\w.]*)')
_SENTENCE = re.compile(r"[^\W\d]\w*+(?:[,.!?'’]|\s+[^\W\d])[^=(]*")


@lru_cache(maxsize=65536)
def parse_line(text: str) -> LineSyntax:
    """Never raises. A line with a mistake keeps as much of its structure as can be told."""
    for pattern, rule in _RULES:
        if match := pattern.match(text):
            return rule(text, match)
    return _parse_action(text)


def parse_speech(text: str) -> SpeechLine | None:
    """What `parse_line` gives, if that is a spoken line. It spends no time on the code of other lines."""
    for pattern, rule in _RULES:
        if match := pattern.match(text):
            return _parse_speech(text, match) if rule is _parse_speech else None
    return None


def is_spoken(text: str) -> bool:
    return parse_speech(text) is not None


def needs_id(text: str) -> bool:
    """Whether translations, saves or the canvas know such a line by a permanent id."""
    rule = next((rule for pattern, rule in _RULES if pattern.match(text)), None)
    return rule in _IDENTIFIED


def format_speaker(name: str) -> str:
    """A speaker's name, in quotes if the line would otherwise parse as something else."""
    speech = parse_speech(f"{name}: x")
    return name if speech and speech.speaker == name else quote(name)


def _first_group(match: re.Match[str]) -> SourceText:
    return SourceText(match[1], match.start(1))


def _parse_trivia(text: str, match: re.Match[str]) -> TriviaLine:
    return TriviaLine(text=text, indent=indent_of(text))


def _parse_speech(text: str, match: re.Match[str]) -> SpeechLine:
    speaker = SourceText(match[1].rstrip(), match.start(1))
    words = SourceText(text[match.end() :].rstrip(" \t"), match.end())
    span = (speaker.start, speaker.end)
    return SpeechLine(unquote(speaker.text), span, words, text=text, indent=indent_of(text))


def _parse_variants(text: str, match: re.Match[str]) -> VariantsLine:
    return VariantsLine(_first_group(match), cast(VariantOrder, match[1]), text=text, indent=indent_of(text))


def _parse_once(text: str, match: re.Match[str]) -> OnceLine:
    return OnceLine(_first_group(match), text=text, indent=indent_of(text))


def _parse_branch(text: str, match: re.Match[str]) -> BranchLine:
    keyword, rest = _first_group(match), SourceText(text).slice(match.end())
    header, errors = _HEADER.match(rest.text), []
    if not header:
        errors.append(SourceText(text).error(f"End this {keyword.text} with a colon."))
    elif header[2].strip()[:1] not in ("", "#"):
        errors.append(rest.slice(header.start(2)).error("Put the action on its own indented line."))
    test = rest.slice(0, header.end(1)) if header else rest
    condition = None if keyword.text == "else" else parse_expression(test)
    if condition is None and test.text:
        errors.append(test.error("An else has no condition. Write elif."))
    return BranchLine(keyword, condition, text=text, indent=indent_of(text), errors=tuple(errors))


def _parse_log(text: str, match: re.Match[str]) -> LogLine:
    source = SourceText(text).slice(match.end())
    values: tuple[ExpressionSyntax, ...] = ()
    errors: tuple[ParseError, ...] = ()
    match statement := parse_code(source):
        case ParseError():
            errors = (statement,)
        case ast.Expr(value=value):
            nodes = value.elts if isinstance(value, ast.Tuple) else [value]
            values = tuple(ExpressionSyntax(source, node) for node in nodes)
        case _:
            errors = (source.error('Write it like this: log "gold is", gold.'),)
    return LogLine(_first_group(match), values, text=text, indent=indent_of(text), errors=errors)


def _parse_raise(text: str, match: re.Match[str]) -> RaiseLine:
    keyword, rest = _first_group(match), SourceText(text).slice(match.end())
    parts = _RAISE.match(rest.text)
    if not parts or not unquote(parts[1]):
        word, so_far = keyword.text, _EVENT_SO_FAR.match(text, match.end())
        assert so_far, "The pattern also matches nothing."
        message = f'Write {word} alarm, {word} hit(damage=3) or, for a name with spaces, {word} "use key".'
        error = rest.error(message)
        return RaiseLine(keyword, _first_group(so_far), text=text, indent=indent_of(text), errors=(error,))
    fields = _parse_fields(rest.slice(*parts.span(2))) if parts[2] else ()
    return RaiseLine(
        keyword,
        event_source=rest.slice(*parts.span(1)),
        event=unquote(parts[1]),
        fields=() if isinstance(fields, ParseError) else fields,
        after=rest.slice(*parts.span(3)) if parts[3] else None,
        delay=rest.slice(parts.start(4)) if parts[3] else None,
        text=text,
        indent=indent_of(text),
        errors=(fields,) if isinstance(fields, ParseError) else (),
    )


def _parse_fields(brackets: SourceText) -> tuple[FieldSyntax, ...] | ParseError:
    """`(damage=3)`, which is parsed as the arguments of a call."""
    source = SourceText("f" + brackets.text, brackets.start - 1)

    def field(node: ast.keyword) -> FieldSyntax:
        span = source.span_of(node)
        name = SourceText(source.text_of(node).partition("=")[0].strip(), span[0])
        return FieldSyntax(name, ExpressionSyntax(source, node.value), span)

    match statement := parse_code(source):
        case ParseError():
            return statement
        case ast.Expr(value=ast.Call(func=ast.Name(), args=[], keywords=keywords)):
            return tuple(map(field, keywords))
    return source.error("Name each field, like (damage=3).")


def _parse_action(text: str) -> AssignLine | CallLine | InvalidLine:
    source, indent = SourceText(text).slice(0), indent_of(text)
    if _SENTENCE.fullmatch(source.text):
        message = f'To say this, put a speaker first: "Guard: {source.text[:20]}". To narrate, put a colon.'
        return InvalidLine(text=text, indent=indent, errors=(source.error(message),))
    match statement := parse_code(source):
        case ParseError():
            return InvalidLine(text=text, indent=indent, errors=(statement,))
        case ast.Assign(targets=[ast.Name() as target]):
            return AssignLine(source, target, statement.value, augmented=False, text=text, indent=indent)
        case ast.AugAssign(target=ast.Name() as target) if type(statement.op) in ARITHMETIC:
            value = ast.copy_location(ast.BinOp(target, statement.op, statement.value), statement)
            return AssignLine(source, target, value, augmented=True, text=text, indent=indent)
        case ast.Expr(value=ast.Call(func=ast.Name()) as call):
            return CallLine(source, call, text=text, indent=indent)
    message = 'This is not an action. Write "Speaker: words", "name = value" or "command()".'
    return InvalidLine(text=text, indent=indent, errors=(source.error(message),))


def _keyword(*words: str) -> re.Pattern[str]:
    """One of these words at the start of a line, unless it is being assigned to, as in `log += 1`."""
    return re.compile(rf"\s*+({'|'.join(words)})(?=[\s(:\"']|\Z)(?!\s*[-+*/%]*=(?!=))")


_RULES: tuple[tuple[re.Pattern[str], _Rule], ...] = (
    (re.compile(r"\s*+(?:#|\Z)"), _parse_trivia),
    (re.compile(rf"\s*+({'|'.join(get_args(VariantOrder))})\s*:\s*\Z"), _parse_variants),
    (re.compile(r"\s*+(once)\s*:\s*\Z"), _parse_once),
    (scene_lines.HEADING, scene_lines.parse_heading),
    (scene_lines.JUMP, scene_lines.parse_jump),
    (scene_lines.CALL, scene_lines.parse_section_call),
    (scene_lines.RETURN, scene_lines.parse_return),
    (scene_lines.CHOICE, scene_lines.parse_choice),
    (_keyword("if", "elif", "else"), _parse_branch),
    (_keyword("raise", "broadcast"), _parse_raise),
    (_keyword("log"), _parse_log),
    (_SPEECH, _parse_speech),
)
"""The first rule whose pattern matches the start of a line parses it. Any other line is an action."""
_IDENTIFIED = (
    _parse_speech,
    _parse_once,
    scene_lines.parse_choice,
    scene_lines.parse_heading,
    scene_lines.parse_jump,
    scene_lines.parse_section_call,
)
