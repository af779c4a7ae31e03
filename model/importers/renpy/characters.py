"""The characters that a game defines, as speakers."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from model.chart import Speaker
from model.chart.ids import declared_id
from model.script.naming import numbered
from model.script.syntax.markup import normalise_markup

_MAKERS = ("Character", "DynamicCharacter", "NVLCharacter", "ADVCharacter")
_TEXTS = {
    "name": "name",
    "color": "colour",
    "who_color": "colour",
    "what_prefix": "before",
    "what_suffix": "after",
}


@dataclass(frozen=True)
class Character:
    name: str = ""
    """As it is written, so it may hold `[values]`. Empty for a narrator."""
    colour: str = ""
    before: str = ""
    after: str = ""
    """What it puts around its words."""
    has_more: bool = False
    """Whether its definition holds what a speaker does not, such as a font."""
    is_played: bool = False
    """Whether it is defined only during play, by a statement that the game will no longer have."""

    @property
    def can_link(self) -> bool:
        """Whether a Ren'Py export can say its lines with the game's own character."""
        return bool(self.name) and not (self.before or self.after or self.is_played)


class Cast:
    def __init__(
        self, definitions: Iterable[tuple[str, ast.expr]], played: Iterable[tuple[str, ast.expr]] = ()
    ) -> None:
        self.characters = {"narrator": Character()}
        self.characters |= dict.fromkeys(("centered", "vcentered", "nvl_narrator"), Character(has_more=True))
        self.speakers: dict[tuple[str, str], Speaker] = {}
        self._names: set[str] = set()
        for variable, value in definitions:
            if isinstance(value, ast.Call) and is_character(value):
                self.characters[variable] = self._read(value)
        for variable, value in played:
            if isinstance(value, ast.Call) and is_character(value):
                self.characters[variable] = replace(self._read(value), is_played=True)

    def _read(self, call: ast.Call) -> Character:
        given = dict(zip(["name"], call.args, strict=False)) | {
            each.arg or "": each.value for each in call.keywords
        }
        kind = given.pop("kind", None)
        character = self.characters.get(ast.unparse(kind), Character(has_more=True)) if kind else Character()
        is_dynamic = (
            ast.unparse(call.func) == "DynamicCharacter" or _constant(given.pop("dynamic", None)) is True
        )
        for key, node in given.items():
            text = _constant(node)
            if key == "name" and (is_dynamic or not isinstance(text, str | None)):
                character = replace(
                    character, name=f"[{text if isinstance(text, str) else ast.unparse(node)}]"
                )
            elif key in _TEXTS and isinstance(text, str | None):
                character = replace(character, **{_TEXTS[key]: text or ""})  # type: ignore[arg-type]
            else:
                character = replace(character, has_more=True)
        return character

    def speaker(self, variable: str, character: Character) -> str:
        """Declares it, and gives its name. A Ren'Py export uses a character that has more to it."""
        shown = re.sub(r"(\{\{|\[\[)|\{[^{}]*\}", lambda each: (each[1] or "")[:1], character.name)
        shown = " ".join(shown.split())[:200]
        is_linked = character.has_more and character.can_link
        key = (shown, variable if is_linked or character.colour else "")
        if shown and key not in self.speakers:
            name = numbered(variable or shown, self._names) if shown in self._names else shown
            colour = normalise_markup(f"colour=#{character.colour.removeprefix('#')}") or ""
            self._names.add(name)
            self.speakers[key] = Speaker(
                id=declared_id("speakers", name),
                name=name,
                display="" if name == shown else shown,
                colour=colour.removeprefix("colour="),
                renpy_character=variable if is_linked else "",
            )
        return self.speakers[key].name if shown else ""


def is_character(value: ast.expr) -> bool:
    return isinstance(value, ast.Call) and isinstance(value.func, ast.Name) and value.func.id in _MAKERS


def _constant(node: ast.expr | None) -> object:
    """The node itself, if it is not one."""
    match node:
        case ast.Constant(value) | ast.Call(ast.Name("_"), [ast.Constant(value)]):
            return value if str(value).isprintable() else node
    return node
