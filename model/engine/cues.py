"""What a step gives to the game once it has settled."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from model.engine.stepping import Core
    from model.engine.tables import Data, Parts, Phrase


class News(object):
    """Something that waits for the end of a step."""

    def deliver(self, machine: Core) -> bool:
        """False if there is nobody to take it."""
        return True

    def undo(self, machine: Core) -> None:
        pass


class Cue(News):
    kind = ""


class Words(object):
    """A line or a choice, with its values as they were at the time."""

    def __init__(self, phrase: Phrase, values: tuple[str, ...], translations: dict[str, Parts]) -> None:
        self.id, self.phrase, self.values, self.translations = phrase.id, phrase, values, translations

    @property
    def spans(self) -> list[tuple[str, tuple[str, ...]]]:
        """Pairs of text and its styles, "italic" and "bold". A pause is ("", ("pause",))."""
        spans: list[tuple[str, tuple[str, ...]]] = []
        styles: tuple[str, ...] = ()
        for part in self.translations.get(self.id, self.phrase.parts):
            if not isinstance(part, tuple):
                spans.append((self.values[part] if isinstance(part, int) else part, styles))
            elif part[0] == "pause":
                spans.append(("", part))
            else:
                styles = styles[:-1] if part[0].startswith("/") else styles + part
        return spans

    @property
    def text(self) -> str:
        return "".join([text for text, _ in self.spans])


class Choice(Words):
    def __repr__(self) -> str:
        return "Choice(%r)" % self.text


class Line(Words, Cue):
    kind = "line"

    @property
    def speaker(self) -> str | None:
        """None for narration."""
        translated = self.translations.get(self.phrase.speaker_id)
        return "%s" % translated if translated else self.phrase.speaker

    def deliver(self, machine: Core) -> bool:
        say = getattr(machine._host, "say", None)
        if say is not None:
            say(self)
        return say is not None

    def __repr__(self) -> str:
        return "Line(%r, %r)" % (self.speaker, self.text)


class Command(Cue):
    kind = "command"

    def __init__(self, name: str, args: tuple[Any, ...]) -> None:
        self.name, self.args = name, args

    def deliver(self, machine: Core) -> bool:
        method = getattr(machine._host, self.name, None)
        if method is not None:
            method(*self.args)
        return method is not None

    def __repr__(self) -> str:
        return "Command(%r, %r)" % (self.name, self.args)


class Broadcast(Command):
    """An event for the game to pass on to the other characters."""

    kind = "broadcast"

    def __init__(self, event: str, fields: Data) -> None:
        Command.__init__(self, "broadcast", (event, fields))
        self.event, self.fields = event, fields


class Written(News):
    """A game variable's earlier value, in case the step has to be undone."""

    def __init__(self, name: str, before: Any) -> None:
        self.name, self.before = name, before

    def undo(self, machine: Core) -> None:
        setattr(machine._host, self.name, self.before)
