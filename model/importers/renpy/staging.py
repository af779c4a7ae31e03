"""Translates `scene`, `show`, `hide`, `play`, `stop` and `pause`, where a script has the same."""

import re

from model.script.syntax.quoting import quote

_CLAUSE = r"(?:at|as|behind|onlayer|zorder|with|expression|screen|layer|text)(?![\w-])"
_PICTURE = re.compile(
    rf"(scene|show|hide)((?>(?:\s++(?!{_CLAUSE})\w[\w-]*+|\s++-\w++)+))(?:\s++at\s++(\w++))?(?:\s++(with\b.*))?"
)
_PLAY = re.compile(r"""play\s+(music|sound)\s*(?:"([^"\\<\n]+)"|'([^'\\<\n]+)'|(?<=\s)(?:audio\.)?(\w+))""")
_PAUSE = re.compile(r"(?:pause|\$\s*renpy\.pause)\s*+\(?\s*+([0-9]{0,6}\.?[0-9]{1,6})\s*+\)?")


def translate_staging(text: str) -> tuple[str, str]:
    """A line of script, and what is left for the game. Either may be empty."""
    if "\n" in text or text.endswith(":"):
        return "", text
    if picture := _PICTURE.fullmatch(text):
        verb, words, place = picture[1], picture[2].split(), picture[3]
        if words[0][0] != "-" and (verb == "show" or not place):
            shown = [*words, *["at", place] * bool(place)] if verb != "hide" else words[:1]
            return " ".join(["background" if verb == "scene" else verb, *shown]), picture[4] or ""
    if (play := _PLAY.fullmatch(text)) and play[4] != "stop":
        return f"{play[1]} {play[4] or quote(play[2] or play[3])}", ""
    if text.split() == ["stop", "music"]:
        return "music stop", ""
    if (pause := _PAUSE.fullmatch(text)) and (seconds := float(pause[1])) >= 0.001:
        return f"wait {seconds:g} second{'s' * (seconds != 1)}", ""
    return "", text
