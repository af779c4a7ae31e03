"""Translates a say statement."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from model.importers.renpy.blocks import Block, string_values
from model.importers.renpy.characters import Cast, Character
from model.importers.renpy.game_code import GameCode
from model.importers.renpy.renaming import ChangingName
from model.importers.renpy.statements import SAY
from model.importers.renpy.values import Values
from model.importers.renpy.words import interpolated, translate_words
from model.importers.story.code import Code, as_text, conditional, constant, joined, operation
from model.importers.story.passages import Line, Origin, UnsupportedError
from model.importers.story.text import speech

_CLAUSES = re.compile(
    r"(?>(?:\s*+(?:id\s++(?P<id>\w{1,200}+)|nointeract\b|with\s++(?P<with>[\w.]++(?:\(.*?\))?)|(?P<arguments>\(.*\))))*)\s*",
    re.DOTALL,
)
_VALUE = re.compile(r"(?<!\[)\[([^\[\]]+)\]")


class Said(NamedTuple):
    variable: str
    character: Character
    text: str


class Speech:
    def __init__(self, cast: Cast, values: Values, game: GameCode, changing: dict[str, ChangingName]) -> None:
        self._changing = changing
        self.restyled: dict[str, None] = {}
        """Characters that speak without some of what their definitions give them."""
        self._cast, self._values, self._game = cast, values, game
        self.last: Said | None = None
        """What `extend` adds to, if only one line can have come before."""
        self.voice = ""
        """The file for the next line."""
        self.strangers: dict[str, None] = {}
        """Characters that speak and are defined in none of the files."""

    def lines(self, block: Block, depth: int) -> Iterator[Line]:
        say, origin = SAY.fullmatch(block.text), block.origin
        clauses = say and _CLAUSES.fullmatch(say["clauses"])
        if not (say and clauses):
            raise UnsupportedError("What follows the words cannot be read.")
        face = say["face"] or ""
        tags = [
            *["temporary"] * ("@" in face),
            *filter(None, [" ".join((clauses["arguments"] or "").split())]),
        ]
        if clauses["with"]:
            yield Line(self._game.command(f"with {clauses['with']}", origin), origin, depth)
        for text in string_values(say["what"]):
            if say["who"] != "extend":
                said = Said(say["who"] or "", self._character(say), text)
            elif self.last:
                said = self.last._replace(
                    text=re.sub(r"(?<!\{)\{(?:nw|w|fast)\b[^{}]*\}", "", self.last.text) + text
                )
            else:
                raise UnsupportedError("This extends one of several lines. Write the whole line here.")
            voice, self.voice, self.last = [f"voice:{self.voice}"] * bool(self.voice), "", said
            expression = " ".join(face.replace("@", " ").split())
            yield Line(
                self._line(said, expression, tags + voice, origin), origin, depth, id=clauses["id"] or ""
            )

    def _character(self, say: re.Match[str]) -> Character:
        if say["name"]:
            return Character("".join(string_values(say["name"])))
        who = say["who"] or "narrator"
        if who not in self._cast.characters and self._values.types.get(who) == "text":
            return Character(f"[{who}]")
        if who not in self._cast.characters:
            self.strangers[who] = None
        return self._cast.characters.get(who, Character(who, has_more=True))

    def _line(self, said: Said, expression: str, tags: list[str], origin: Origin) -> str:
        character = said.character
        words = translate_words(
            character.before + said.text + character.after, self._values, self._game, origin
        )
        is_fixed = said.variable not in self._changing and not _VALUE.search(character.name)
        if character.has_more and not (is_fixed and character.can_link):
            self.restyled[said.variable] = None
        if is_fixed:
            name = self._cast.speaker(said.variable, character)
            narrator = [said.variable] * (not name and character.has_more and bool(said.variable))
            return speech(name, words, narrator + tags, expression)
        shown = self._name(said, origin).text
        return f"{{{shown}}}{' ' * bool(expression)}{speech('', words, tags, expression)}"

    def _name(self, said: Said, origin: Origin) -> Code:
        """Ren'Py works out the `[values]` in a name each time that it is shown."""
        if not (changing := self._changing.get(said.variable)):
            return self._shown(said.character.name, origin)
        name = written = self._values.variable(changing.variable)
        for each in changing.names:
            if (shown := self._shown(each, origin)).value != each:
                name = conditional(shown, operation(written, "==", constant(each)), name)
        return name

    def _shown(self, name: str, origin: Origin) -> Code:
        pieces = [
            as_text(interpolated(each, self._values, self._game, origin)) if place % 2 else constant(plain)
            for place, each in enumerate(_VALUE.split(name))
            if (plain := re.sub(r"\{[^{}]*\}", "", each))
        ]
        return joined("+", pieces or [constant("")])
