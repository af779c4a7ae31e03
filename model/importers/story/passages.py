"""A story on its way to being a chart: named passages, whose lines are already written as script."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from model.chart import Declaration, Variable
from model.script.syntax.nodes import ChoiceLine, JumpLine, ReturnLine
from model.script.syntax.statements import parse_line


class Origin(NamedTuple):
    """Where something stands in the story's files."""

    file: str
    line: int
    source: str = ""


@dataclass(slots=True)
class Line:
    text: str
    """A line of a scene, with no margin. For a link, only its arguments in brackets, if it has any."""
    origin: Origin
    depth: int = 0
    note: str = ""
    id: str = ""
    """The id that the story itself gives it, if any."""
    link: Literal["", "jump", "leave", "call"] = ""
    """How it goes to `target`. A `jump` still returns to whatever called; a `leave` forgets every call."""
    target: str = ""
    """The name of a passage."""


@dataclass(slots=True)
class Passage:
    """A node, knot or label. It becomes a scene, or a section of one that it has to share."""

    name: str
    origin: Origin
    lines: list[Line] = field(default_factory=list)
    has_event: bool = True
    """Whether an event of its name starts it."""
    inside: str = ""
    """A passage whose scene it shares. Those that call each other share one in any case."""
    parameters: tuple[str, ...] = ()
    """The variables that a call sets."""
    runs_on: bool = False
    """Whether its end is left as it is. Otherwise it returns there, or ends the story."""
    note: str = ""
    colour: str = ""
    position: tuple[float, float] | None = None
    variables: list[Variable] = field(default_factory=list)
    """Those that its scene owns, and so resets whenever it is entered."""
    _comments: list[str] = field(default_factory=list)

    def comment(self, text: str) -> None:
        """It becomes the note of the next line that is added."""
        self._comments.append(text.strip())

    def add(self, line: Line) -> None:
        line.note = "\n".join(filter(None, [*self._comments, line.note]))
        self._comments.clear()
        self.lines.append(line)

    def say(self, text: str, origin: Origin, depth: int = 0) -> None:
        """Adds any line of script."""
        self.add(Line(text, origin, depth))

    def refuse(self, reason: str, origin: Origin, depth: int = 0) -> None:
        """Adds an error in place of something that has no equivalent."""
        self.say(format_unimported(reason, origin), origin, depth)

    def gap(self, origin: Origin) -> None:
        """Adds a blank line, except at the top of a block."""
        if self.lines and self.lines[-1].text and not self._opens_block():
            self.lines.append(Line("", origin))

    def _opens_block(self) -> bool:
        return parse_line(self.lines[-1].text).opens_block

    def end_block(self, origin: Origin, depth: int) -> None:
        """After the body of an `if`, which has this depth and may not be empty."""
        if self.lines[-1].depth < depth and self._opens_block():
            self.say("pass", origin, depth)

    def begin_menu(self, origin: Origin, depth: int) -> None:
        """Before its first choice, which must not join a menu above."""
        above = next((x for x in reversed(self.lines) if x.depth <= depth and (x.text or x.link)), None)
        if above and above.depth == depth and isinstance(parse_line(above.text), ChoiceLine):
            self.lines.append(Line("pass", origin, depth))

    def always_leaves(self, depth: int = 0) -> bool:
        """Whether play cannot run on below the last line, in the block that has this depth."""
        return _always_leaves([each for each in self.lines if each.text or each.link], depth)

    def trailing_comments(self) -> list[str]:
        return [each for each in self._comments if each]


def _always_leaves(lines: list[Line], depth: int) -> bool:
    end, is_complete, is_menu = len(lines), False, False
    for place in reversed(range(len(lines))):
        if (line := lines[place]).depth > depth:
            continue
        syntax, is_last = parse_line(line.text), end == len(lines)
        if line.depth < depth or line.link or not syntax.opens_block:
            leaves = line.link in ("jump", "leave") or isinstance(syntax, JumpLine | ReturnLine)
            return line.depth == depth and leaves if is_last else is_complete
        if is_menu and not isinstance(syntax, ChoiceLine):
            break
        is_menu = isinstance(syntax, ChoiceLine)
        if not _always_leaves(lines[place + 1 : end], depth + 1):
            return False
        is_sure_choice = isinstance(syntax, ChoiceLine) and not (syntax.guard or syntax.once)
        end, is_complete = place, is_complete or is_sure_choice or line.text == "else:"
        if line.text.startswith("if "):
            break
    return is_complete


@dataclass(slots=True)
class Story:
    passages: list[Passage] = field(default_factory=list)
    start: str = ""
    """The passage that it starts with by itself; or else the first."""
    declarations: list[Declaration] = field(default_factory=list)
    """Whatever else the lines use is declared from its use."""
    refusals: list[tuple[str, Origin]] = field(default_factory=list)
    """What has no equivalent and stands in no passage, each with the reason."""
    notices: list[str] = field(default_factory=list)
    note: str = ""


class UnsupportedError(Exception):
    """Its text says why a piece of a story has no equivalent, or cannot be read, in whole sentences."""


def format_unimported(reason: str, origin: Origin) -> str:
    """A line that is an error until the designer rewrites it."""
    return " ".join(
        f"?? {origin.source[:4000]} ?? {reason[:400]} ({origin.file}, line {origin.line})".split()
    )
