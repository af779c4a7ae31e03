"""Where each line of a script stands, for a reader who sees only the line: its section, branch and cue."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model.chart import Script, ScriptLine
from model.chart.titles import one_line
from model.dialogue.scene_choices import choice_words
from model.script.syntax.blocks import StatementSyntax, parse_script
from model.script.syntax.nodes import ChoiceLine, HeadingLine, SpeechLine, VariantsLine

_TOP_LEVEL = -1
_MOST_QUOTED = 80


class LineInContext(NamedTuple):
    line: ScriptLine
    syntax: SpeechLine | ChoiceLine
    context: list[str]
    """Its section, the choice that it answers, and the headers that it is under within that branch."""
    previous: str
    """The nearest spoken line above it in its own branch and section, if any."""
    follows: str
    """The id of that line, or else of the choice that it answers."""


def lines_in_context(script: Script) -> Iterator[LineInContext]:
    section: list[str] = []
    last_spoken: dict[int, tuple[str, str]] = {}
    for statement, headers in parse_script(line.text for line in script).walk():
        line, syntax = script[statement.number], statement.line
        if isinstance(syntax, HeadingLine):
            section, last_spoken = [f"section {syntax.name.text}"], {}
        if not (line.id and isinstance(syntax, SpeechLine | ChoiceLine)):
            continue
        branch = _within_innermost_choice(headers)
        blocks = [each.number for each in reversed(branch)]
        choice = script[branch[0].number].id if branch and isinstance(branch[0].line, ChoiceLine) else None
        if choice is None:
            blocks.append(_TOP_LEVEL)
        previous, follows = next((last_spoken[x] for x in blocks if x in last_spoken), ("", choice or ""))
        yield LineInContext(line, syntax, [*section, *map(_header_text, branch)], previous, follows)
        if isinstance(syntax, SpeechLine) and not (branch and isinstance(branch[-1].line, VariantsLine)):
            said = f"{syntax.said_by}: {syntax.words}" if syntax.said_by else syntax.words
            last_spoken[blocks[0]] = one_line(said, _MOST_QUOTED), line.id


def _within_innermost_choice(headers: Sequence[StatementSyntax]) -> Sequence[StatementSyntax]:
    choices = (depth for depth, each in enumerate(headers) if isinstance(each.line, ChoiceLine))
    return headers[max(choices, default=0) :]


def _header_text(header: StatementSyntax) -> str:
    if isinstance(header.line, ChoiceLine):
        return f'reply to "{choice_words(header.line)["choice"]}"'
    return header.line.text.expandtabs(4).strip().removesuffix(":")
