"""The syntax tree of one script line. Spans count within the line, so equal lines share one tree."""

import ast
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from model.script.syntax.clauses import Clause
from model.script.syntax.expressions import ExpressionSyntax
from model.script.syntax.source import ColumnSpan, ParseError, SourceText
from model.script.syntax.vocabulary import DirectionVerb, VariantOrder
from model.script.syntax.words import ends_with_join, ends_with_run_on, starts_with_run_on, unescape_hashes


@dataclass(frozen=True, slots=True, kw_only=True)
class _Line:
    opens_block: ClassVar[bool] = False
    """Whether the lines that are indented below it are its body."""

    text: str
    indent: int
    """The width of its margin. A tab moves to the next multiple of four."""
    errors: tuple[ParseError, ...] = ()
    """Besides those that its expressions and words hold."""


@dataclass(frozen=True, slots=True)
class TriviaLine(_Line):
    """A blank line or a comment."""


@dataclass(frozen=True, slots=True)
class SpeechLine(_Line):
    """`Guard (stern): words #tag`."""

    speaker: str
    """Unquoted. Empty for narration, and where there is a `speaker_value`."""
    speaker_span: ColumnSpan
    words_source: SourceText
    speaker_value: SourceText | None = None
    """The `hero` of `{hero}: words`."""
    expression_source: SourceText | None = None
    tags: tuple[SourceText, ...] = ()
    """Each with its `#`."""

    @property
    def words(self) -> str:
        """As a translator or a sheet gets them. `reword_speech` puts them back."""
        return unescape_hashes(self.words_source.text)

    @property
    def speaker_source(self) -> SourceText:
        return SourceText(self.text).slice(*self.speaker_span)

    @property
    def said_by(self) -> str:
        """The name, or the `{value}` with its braces. Empty for narration."""
        return self.speaker_source.text if self.speaker_value else self.speaker

    @property
    def expression(self) -> str:
        return " ".join(self.expression_source.text.split()) if self.expression_source else ""

    @property
    def joins(self) -> bool:
        return ends_with_join(self.words_source.text)

    @property
    def continues(self) -> bool:
        return starts_with_run_on(self.words_source.text)

    @property
    def runs_on(self) -> bool:
        return ends_with_run_on(self.words_source.text)


@dataclass(frozen=True, slots=True)
class DirectionLine(_Line):
    """`show mira smile at left`. Its words keep any quotes."""

    keyword: SourceText
    verb: DirectionVerb
    subject: SourceText | None
    attributes: tuple[SourceText, ...]
    at: SourceText | None
    place: SourceText | None


@dataclass(frozen=True, slots=True)
class VariantsLine(_Line):
    """`sequence:`, `cycle:` or `shuffle:`."""

    opens_block = True
    keyword: SourceText
    order: VariantOrder


@dataclass(frozen=True, slots=True)
class BranchLine(_Line):
    """`if test:`, `elif test:` or `else:`."""

    opens_block = True
    keyword: SourceText
    condition: ExpressionSyntax | None
    """None for `else`."""


@dataclass(frozen=True, slots=True)
class AssignLine(_Line):
    """`gold = 1`, or `gold += 1`."""

    source: SourceText
    target: ast.Name
    value: ast.expr
    """For `gold += 1`, the sum `gold + 1`, which spans the whole statement."""
    augmented: bool


@dataclass(frozen=True, slots=True)
class CallLine(_Line):
    """`play("horn")`."""

    source: SourceText
    call: ast.Call


@dataclass(frozen=True, slots=True)
class AwaitLine(_Line):
    """`await walk(x, y)`, or `found = await search()`."""

    keyword: SourceText
    source: SourceText
    call: ast.Call | None
    """None if the line does not parse."""
    target: ast.Name | None


class FieldSyntax(NamedTuple):
    """`damage=3`."""

    name: SourceText
    value: ExpressionSyntax
    span: ColumnSpan


@dataclass(frozen=True, slots=True)
class RaiseLine(_Line):
    """`raise hit(damage=3) after 5`, `broadcast alarm` or `cancel alarm`."""

    keyword: SourceText
    event_source: SourceText
    """The event's name, as far as it has been typed."""
    event: str = ""
    """Unquoted. Empty if the line does not parse."""
    fields: tuple[FieldSyntax, ...] = ()
    after: SourceText | None = None
    """The word `after`."""
    delay: SourceText | None = None
    """For `parse_delay`, which needs the chart's word for a tick."""


@dataclass(frozen=True, slots=True)
class LogLine(_Line):
    """`log "gold is", gold`."""

    keyword: SourceText
    values: tuple[ExpressionSyntax, ...]


@dataclass(frozen=True, slots=True)
class OnceLine(_Line):
    """`once:`."""

    opens_block = True
    keyword: SourceText


@dataclass(frozen=True, slots=True)
class PassLine(_Line):
    """`pass`, which does nothing. It fills an empty block, or keeps two menus apart."""

    keyword: SourceText


@dataclass(frozen=True, slots=True)
class ChoiceLine(_Line):
    """`"Pay" once [gold >= 5] locked "You are too poor":`."""

    opens_block = True
    words_source: SourceText
    """Between the quotes, with any escapes still in it."""
    once: SourceText | None
    guard: ExpressionSyntax | None
    locked: SourceText | None
    reason_source: SourceText | None
    tags: tuple[SourceText, ...] = ()
    cooldown: Clause | None = None


@dataclass(frozen=True, slots=True)
class HeadingLine(_Line):
    """`== topics`, or `== haggle(price)`."""

    keyword: SourceText
    name: SourceText
    parameters: tuple[SourceText, ...]


@dataclass(frozen=True, slots=True)
class JumpLine(_Line):
    """`-> topics`."""

    keyword: SourceText
    target_source: SourceText
    target: str
    """Unquoted. In quotes, it is always a state."""


@dataclass(frozen=True, slots=True)
class SectionCallLine(_Line):
    """`call haggle(20)`."""

    keyword: SourceText
    section: SourceText
    arguments: tuple[ExpressionSyntax, ...]


@dataclass(frozen=True, slots=True)
class ReturnLine(_Line):
    """`return`."""

    keyword: SourceText


@dataclass(frozen=True, slots=True)
class WaitLine(_Line):
    """`wait 2 seconds`."""

    keyword: SourceText
    delay: SourceText


@dataclass(frozen=True, slots=True)
class TimeoutLine(_Line):
    """`after 5 seconds:`, beside the choices of a menu."""

    opens_block = True
    keyword: SourceText
    delay: SourceText


@dataclass(frozen=True, slots=True)
class InvalidLine(_Line):
    """A line that is no statement. Its `errors` say why."""


LineSyntax = (
    TriviaLine
    | SpeechLine
    | DirectionLine
    | VariantsLine
    | BranchLine
    | AssignLine
    | CallLine
    | AwaitLine
    | RaiseLine
    | LogLine
    | OnceLine
    | PassLine
    | ChoiceLine
    | HeadingLine
    | JumpLine
    | SectionCallLine
    | ReturnLine
    | WaitLine
    | TimeoutLine
    | InvalidLine
)
SCENE_ONLY = (
    WaitLine,
    TimeoutLine,
    AwaitLine,
    ChoiceLine,
    HeadingLine,
    JumpLine,
    SectionCallLine,
    ReturnLine,
)


def needs_scene(line: LineSyntax) -> bool:
    return isinstance(line, SCENE_ONLY) or (isinstance(line, SpeechLine) and (line.continues or line.runs_on))
