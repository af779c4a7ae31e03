"""Lines, choices, commands and changes, as a Python game gets them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from model.engine.core.tables import direction_words
from model.engine.core.words import plain_text, spans_of, speaker_of
from model.engine.facade.tasks import Task

if TYPE_CHECKING:
    from model.engine.core.machine import Machine, PendingEffect
    from model.engine.core.menus import MenuItem
    from model.engine.core.tables import DirectionRow, Tables


class Cue(object):
    kind = ""
    effect: PendingEffect  # the core's own form of it


class Words(object):
    """A line or a choice, with its values as they were at the time."""

    def __init__(self, tables: Tables, id: str, values: list[str], language: str | None) -> None:
        self.id, self.phrase, self.values = id, tables.phrases[id], values
        self.tables, self.language = tables, language

    @property
    def spans(self) -> list[tuple[str, tuple[str, ...]]]:
        """Pairs of text and its styles, such as "italic" and "size=1.5". A pause is ("", ("pause",))."""
        spans = spans_of(self.tables, self.language, self.phrase, self.values)
        return [(each.text, tuple(each.styles)) for each in spans]

    @property
    def text(self) -> str:
        return plain_text(spans_of(self.tables, self.language, self.phrase, self.values))

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.phrase.tags or ())


class Choice(Words):
    available = True
    reason: str | None = None  # why it is locked

    def __repr__(self) -> str:
        return "Choice(%r)" % self.text


class Line(Words, Cue):
    kind = "line"

    @property
    def speaker(self) -> str | None:
        """None for narration."""
        return speaker_of(self.tables, self.language, self.phrase, self.values)

    @property
    def expression(self) -> str | None:
        return self.phrase.expression

    def translated(self, language: str | None) -> Line:
        return Line(self.tables, self.id, self.values, language)

    def __repr__(self) -> str:
        return "Line(%r, %r)" % (self.speaker, self.text)


class Command(Cue):
    kind = "command"

    def __init__(self, name: str, args: tuple[Any, ...]) -> None:
        self.name, self.args = name, args

    def __repr__(self) -> str:
        return "Command(%r, %r)" % (self.name, self.args)


class TaskCue(Command):
    """A command that takes time. Its scene waits until the game answers its `task`."""

    kind = "task"

    def __init__(self, name: str, args: tuple[Any, ...], task: Task) -> None:
        Command.__init__(self, name, args)
        self.task = task


class Broadcast(Command):
    """An event for the game to pass on to the other characters."""

    kind = "broadcast"

    def __init__(self, event: str, fields: dict[str, Any]) -> None:
        Command.__init__(self, "broadcast", (event, fields))
        self.event, self.fields = event, fields


class Direction(Command):
    """A stage direction. Its `name` is "background", "show", "hide", "music" or "sound"."""

    kind = "direction"

    def __init__(self, row: DirectionRow) -> None:
        Command.__init__(self, row.verb, tuple(direction_words(row)))
        self.id, self.subject, self.place = row.id, row.subject, row.place
        self.attributes = tuple(row.attributes)

    def __repr__(self) -> str:
        return "Direction(%r, %r)" % (self.name, self.args)


class Change(object):
    """What a listener is told: `kind` is "exit", "transition" or "entry"."""

    def __init__(self, kind: str, id: str, name: str) -> None:
        self.kind, self.id, self.name = kind, id, name

    def __repr__(self) -> str:
        return "Change(%r, %r)" % (self.kind, self.name)


def public_choice(m: Machine, item: MenuItem) -> Choice:
    choice = Choice(m.tables, item.choice.id, item.values, m.language)
    if not item.available and item.choice.reason:
        choice.available = False
        choice.reason = Words(m.tables, item.choice.reason, item.reason_values, m.language).text
    return choice


def public_cue(m: Machine, effect: PendingEffect) -> Line | Command:
    if effect.kind == "line":
        cue: Line | Command = Line(m.tables, effect.name, effect.values or [], m.language)
    elif effect.kind == "command":
        cue = Command(effect.name, tuple(effect.arguments or ()))
    elif effect.task is not None:
        cue = TaskCue(effect.name, tuple(effect.arguments or ()), Task(m, effect.task))
    elif effect.kind == "direction":
        cue = Direction(m.tables.directions[effect.name])
    else:
        cue = Broadcast(effect.name, effect.fields or {})
    cue.effect = effect
    return cue
