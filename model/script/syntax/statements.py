"""The grammar of statements. Each line is parsed on its own, and the result is cached by its text."""

import ast
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import cast, get_args

from model.script.syntax import awaits, directions, scene_lines, speech, waits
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
    PassLine,
    RaiseLine,
    SpeechLine,
    TriviaLine,
    VariantsLine,
)
from model.script.syntax.quoting import QUOTED, QUOTED_NAME, quote, unquote
from model.script.syntax.source import ParseError, SourceText, indent_of
from model.script.syntax.tags import escape_tags, format_tag
from model.script.syntax.vocabulary import ARITHMETIC, VariantOrder

_Rule = Callable[[str, re.Match[str]], LineSyntax]

_HEADER = re.compile(rf"((?>(?:{QUOTED}|[^:])*)):(.*)")
_RAISE = re.compile(rf"({QUOTED_NAME}|[\w.]+)\s*(\((?:{QUOTED}|[^\"'])*?\))?(?:\s*\b(after)\b(.*))?\Z")
_EVENT_SO_FAR = re.compile(rf'\s*({QUOTED_NAME}|"[^"]*|[\w.]*)')
_CANCEL = re.compile(rf'\s*+(cancel)\s++({QUOTED_NAME}|"[^"]*+|[\w.]*+)\s*+(?:#.*)?\Z')
UNIMPORTED = re.compile(r"\s*+\?\? (?=.* \?\? )")
"""`?? source ?? reason`, which an importer writes for something that has no equivalent."""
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
            return speech.parse_speech_line(text, match) if rule is speech.parse_speech_line else None
    return None


def is_spoken(text: str) -> bool:
    return parse_speech(text) is not None


def needs_id(text: str) -> bool:
    """Whether translations, saves or the canvas know such a line by a permanent id."""
    rule = next((rule for pattern, rule in _RULES if pattern.match(text)), None)
    return rule in _IDENTIFIED


def is_speaker_value(speaker: str) -> bool:
    """Whether this is a `{value}` that gives the speaker's name, and nothing more."""
    line = parse_speech(f"{speaker}: x")
    return bool(line and line.speaker_value and line.said_by == speaker)


def format_speaker(name: str) -> str:
    """A speaker's name, in quotes if the line would otherwise parse as something else."""
    lines = (parse_speech(f"{name}: x"), parse_speech(f'{name}: "x"'))
    return name if all(line and line.speaker == name for line in lines) else quote(name)


def format_speech(speaker: str, words: str, expression: str = "", tags: Sequence[str] = ()) -> str:
    """A spoken line with no margin. Words that end in a `#word` stay words."""
    return _speech_text(format_speaker(speaker), speaker, words, expression, [*map(format_tag, tags)])


def reword_speech(line: SpeechLine, speaker: str, words: str) -> str:
    """The line's text with another speaker or other words. Its margin, expression and tags are kept.

    `speaker` is as `SpeechLine.said_by` gives it, so it may be a `{value}`.
    """
    if speaker == line.said_by:
        typed = line.speaker_source.text
    else:
        typed = speaker if is_speaker_value(speaker) else format_speaker(speaker)
    tags = [each.text for each in line.tags]
    return line.text[: line.speaker_span[0]] + _speech_text(typed, speaker, words, line.expression, tags)


def _speech_text(typed: str, speaker: str, words: str, expression: str, tags: list[str]) -> str:
    rest = " ".join(filter(None, [":", escape_tags(words), *tags]))
    face = f" ({expression})" if expression else ""
    for head in ((typed + face).lstrip(" "), quote(speaker) + face):
        if (line := parse_speech(head + rest)) and line.said_by == speaker:
            return head + rest
    # A name in quotes with nothing to say would read as a choice.
    return f"{quote(speaker)} ({expression}){rest}"


def _first_group(match: re.Match[str]) -> SourceText:
    return SourceText(match[1], match.start(1))


def _parse_trivia(text: str, match: re.Match[str]) -> TriviaLine:
    return TriviaLine(text=text, indent=indent_of(text))


def _parse_unimported(text: str, match: re.Match[str]) -> InvalidLine:
    error = SourceText(text).slice(0).error(f"Not imported. {text.rpartition(' ?? ')[2]} Rewrite this line.")
    return InvalidLine(text=text, indent=indent_of(text), errors=(error,))


def _parse_variants(text: str, match: re.Match[str]) -> VariantsLine:
    return VariantsLine(_first_group(match), cast(VariantOrder, match[1]), text=text, indent=indent_of(text))


def _parse_once(text: str, match: re.Match[str]) -> OnceLine:
    return OnceLine(_first_group(match), text=text, indent=indent_of(text))


def _parse_pass(text: str, match: re.Match[str]) -> PassLine:
    return PassLine(_first_group(match), text=text, indent=indent_of(text))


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


def _parse_cancel(text: str, match: re.Match[str]) -> RaiseLine:
    source = SourceText(match[2], match.start(2))
    event = unquote(match[2]) if re.fullmatch(rf"{QUOTED_NAME}|[\w.]+", match[2]) else ""
    errors = (
        () if event else (source.error('Write cancel alarm or, for a name with spaces, cancel "use key".'),)
    )
    return RaiseLine(_first_group(match), source, event, text=text, indent=indent_of(text), errors=errors)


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
    (UNIMPORTED, _parse_unimported),
    (re.compile(rf"\s*+({'|'.join(get_args(VariantOrder))})\s*[:：]\s*\Z"), _parse_variants),
    (re.compile(r"\s*+(once)\s*[:：]\s*\Z"), _parse_once),
    (re.compile(r"\s*+(pass)\s*+(?:#.*)?\Z"), _parse_pass),
    (scene_lines.HEADING, scene_lines.parse_heading),
    (scene_lines.JUMP, scene_lines.parse_jump),
    (scene_lines.CALL, scene_lines.parse_section_call),
    (scene_lines.RETURN, scene_lines.parse_return),
    (waits.WAIT, waits.parse_wait),
    (waits.TIMEOUT, waits.parse_timeout),
    (scene_lines.CHOICE, scene_lines.parse_choice),
    (_keyword("if", "elif", "else"), _parse_branch),
    (_keyword("raise", "broadcast"), _parse_raise),
    (_CANCEL, _parse_cancel),
    (_keyword("log"), _parse_log),
    (awaits.AWAIT, awaits.parse_await),
    (speech.PROSE, speech.parse_prose),
    (speech.SPEECH, speech.parse_speech_line),
    (directions.DIRECTION, directions.parse_direction),
)
"""The first rule whose pattern matches the start of a line parses it. Any other line is an action."""
_IDENTIFIED = (
    speech.parse_speech_line,
    directions.parse_direction,
    _parse_once,
    awaits.parse_await,
    scene_lines.parse_choice,
    scene_lines.parse_heading,
    scene_lines.parse_jump,
    scene_lines.parse_section_call,
    waits.parse_wait,
    waits.parse_timeout,
)
