"""Translates the `[values]` and `{text tags}` in what is said."""

import re

from model.importers.renpy.game_code import GameCode
from model.importers.renpy.statements import parse_value
from model.importers.renpy.values import Values
from model.importers.story.code import Code, as_words
from model.importers.story.passages import Origin, UnsupportedError
from model.importers.story.text import WordsWriter, literal
from model.script.syntax.markup import normalise_markup

_PIECE = re.compile(
    r"(?P<doubled>\{\{|\[\[|%%)|\{(?P<tag>[^{}]*+)\}|\[(?P<value>(?>(?:[^\[\]]|\[[^\[\]]*+\])+))\]"
    r"|%\((?P<old>\w++)\)[sd]|[^{\[%]++|.",
    re.DOTALL,
)
_STYLES = {"b": "bold", "i": "italic"}
_PLACE_MARKS = ("nw", "fast", "done", "clear", "image", "space", "vspace")


def interpolated(written: str, values: Values, game: GameCode, origin: Origin) -> Code:
    """What stands between the brackets. With a format or a conversion, only the game can show it."""
    try:
        value = values.value(parse_value(re.sub(r"![tq]+\Z", "", written)))
    except UnsupportedError:
        return game.query(written, f"renpy.substitute({f'[{written}]'!r})", "text", origin)
    if value.type == "float":
        game.fractions[written] = None
    return value


def translate_words(text: str, values: Values, game: GameCode, origin: Origin) -> str:
    writer = WordsWriter()
    for piece in _PIECE.finditer(text):
        if written := piece["value"] or piece["old"]:
            writer.add(as_words(interpolated(written, values, game, origin)))
        elif piece["tag"] is not None:
            _add_tag(writer, piece["tag"], game)
        else:
            writer.add(literal(piece[0][0] if piece["doubled"] else piece[0]))
    writer.close_all()
    # A script's line has no spaces at its ends, unless they are values.
    return re.sub(r"\A[ \t]+|[ \t]+\Z", lambda spaces: f'{{"{spaces[0]}"}}', writer.words())


def _add_tag(writer: WordsWriter, tag: str, game: GameCode) -> None:
    name, _, setting = tag.partition("=")
    if name.startswith("/"):
        if not writer.close(name[1:]):
            raise UnsupportedError(f"{{{tag}}} closes nothing.")
    elif name in ("w", "p"):
        pause = normalise_markup(f"pause={setting}" if setting else "pause")
        writer.add((f"{{{pause}}}" if pause else "") + "{newline}" * (name == "p"))
    elif not name.startswith("#"):
        if not (markup := _markup(name, setting)):
            game.plain_tags[name or tag] = None
        writer.open(name, markup or f"style={tag.removeprefix('=')}")
        if name in _PLACE_MARKS:
            writer.close(name)


def _markup(name: str, setting: str) -> str | None:
    if name == "color":
        return normalise_markup(f"colour=#{setting.removeprefix('#')}")
    if name in ("size", "cps") and setting.startswith("*"):
        return normalise_markup(f"{'size' if name == 'size' else 'speed'}={setting[1:]}")
    return _STYLES.get(name)
