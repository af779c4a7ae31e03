"""The grammar of the lines that only a scene has: choices, headings, jumps, calls and returns."""

import ast
import re

from model.script.syntax.clauses import CHOICE_COOLDOWN, choice_cooldown
from model.script.syntax.expressions import ExpressionSyntax, parse_code, parse_expression
from model.script.syntax.nodes import ChoiceLine, HeadingLine, JumpLine, ReturnLine, SectionCallLine
from model.script.syntax.quoting import GUARD, QUOTED_NAME, quote, unquote
from model.script.syntax.source import ParseError, SourceText, indent_of
from model.script.syntax.tags import TAGS, find_tags

END = "end"
"""`-> end` finishes the scene."""
_WORDS = r"(?:\\.|[^\\])*?"
# As on an arrow, the closing quote is the first one that the rest of the line could follow.
CHOICE = re.compile(
    rf"\s*+(?!{QUOTED_NAME}\s*+(?:[:：]\s*[^\s#]|\([\w -]*\)\s*[:：]))(?!「[^」]*」\s*[:：]\s*[^\s#])"
    rf"(?:[\"“](?P<double>{_WORDS})[\"”]|'(?P<single>{_WORDS})'"
    rf"|「(?P<corner>{_WORDS})」|«\s*+(?P<angle>{_WORDS})\s?»)"
    rf"\s*+(?P<once>once\b)?{CHOICE_COOLDOWN}\s*+(?:\[(?P<guard>{GUARD})\])?\s*+(?P<late>once\b)?"
    rf"\s*+(?:(?P<locked>locked)\s*+[\"“「«](?P<reason>{_WORDS})[\"”」»])?(?P<tags>{TAGS})"
    rf"\s*+(?:(?P<colon>[:：])(?:(?P<trailing>{TAGS})\s*+|\s*+#.*))?\Z"
)
HEADING = re.compile(r"\s*+(==+)\s*+([^(#=]*+)(?:\(([^)]*+)(\))?)?[\s=]*+(.*)")
JUMP = re.compile(rf"\s*+(->|→)\s*+({QUOTED_NAME}|[^#]*+)")
CALL = re.compile(r"\s*+(call)\s++([^\s(:=#][^(:=#]*+)(\(.*)?(?:#.*)?\Z")
RETURN = re.compile(r"\s*+(return)\s*+(?:#.*)?\Z")
_ESCAPE = re.compile(r"""\\(["”'\\])""")


def _group(match: re.Match[str], number: str) -> SourceText | None:
    return None if match[number] is None else SourceText(match.string).slice(*match.span(number))


def _required(match: re.Match[str], number: int) -> SourceText:
    return SourceText(match.string).slice(*match.span(number))


def _words(match: re.Match[str], number: str) -> SourceText:
    return SourceText(match[number], match.start(number))


def unescape_choice(words: str) -> str:
    return _ESCAPE.sub(r"\1", words)


def parse_choice(text: str, match: re.Match[str]) -> ChoiceLine:
    guard = _group(match, "guard")
    quoted = next(each for each in ("double", "single", "corner", "angle") if match[each] is not None)
    tagged = filter(None, (_group(match, "tags"), _group(match, "trailing")))
    errors = () if match["colon"] else (SourceText(text).slice(0).error("End this choice with a colon."),)
    return ChoiceLine(
        words_source=_words(match, quoted),
        once=_group(match, "once") or _group(match, "late"),
        guard=parse_expression(guard) if guard and guard.text else None,
        cooldown=choice_cooldown(match),
        locked=_group(match, "locked"),
        reason_source=_words(match, "reason") if match["locked"] else None,
        tags=tuple(tag for each in tagged for tag in find_tags(each)),
        text=text,
        indent=indent_of(text),
        errors=errors,
    )


def parse_heading(text: str, match: re.Match[str]) -> HeadingLine:
    name, errors = _required(match, 2), []
    if not name.text:
        errors.append(name.error("Give this section a name, like == topics."))
    if (match[3] is not None and not match[4]) or match[5][:1] not in ("", "#"):
        errors.append(SourceText(text).slice(0).error("Write a heading like == topics, or == haggle(price)."))
    parameters = tuple(
        SourceText(text).slice(match.start(3) + each.start(), match.start(3) + each.end())
        for each in re.finditer(r"[^,]*[^,\s][^,]*", match[3] or "")
    )
    mark = _required(match, 1)
    return HeadingLine(mark, name, parameters, text=text, indent=indent_of(text), errors=tuple(errors))


def parse_jump(text: str, match: re.Match[str]) -> JumpLine:
    target, rest, errors = _required(match, 2), SourceText(text).slice(match.end()), []
    if not target.text:
        errors.append(target.error("Say where to go: a section of this scene, a state, or end."))
    elif rest.text[:1] not in ("", "#"):
        errors.append(rest.error("Nothing can follow the name of where to go."))
    name = unquote(target.text)
    return JumpLine(
        _required(match, 1), target, name, text=text, indent=indent_of(text), errors=tuple(errors)
    )


def parse_section_call(text: str, match: re.Match[str]) -> SectionCallLine:
    arguments: tuple[ExpressionSyntax, ...] = ()
    errors: tuple[ParseError, ...] = ()
    if match[3]:
        source = SourceText("f" + match[3].rstrip(), match.start(3) - 1)
        match statement := parse_code(source):
            case ParseError():
                errors = (statement,)
            case ast.Expr(value=ast.Call(func=ast.Name(), args=nodes, keywords=[])):
                arguments = tuple(ExpressionSyntax(source, node) for node in nodes)
            case _:
                errors = (source.error("Write it like this: call haggle(20)."),)
    keyword, section = _required(match, 1), _required(match, 2)
    return SectionCallLine(keyword, section, arguments, text=text, indent=indent_of(text), errors=errors)


def parse_return(text: str, match: re.Match[str]) -> ReturnLine:
    return ReturnLine(_required(match, 1), text=text, indent=indent_of(text))


def format_state_target(path: str, sections: set[str]) -> str:
    """A state as the target of a jump: in quotes if it would otherwise mean something else."""
    is_plain = re.fullmatch(r'[^\s"#](?:[^#]*[^\s#])?', path) and path not in sections and path != END
    return path if is_plain else quote(path)
