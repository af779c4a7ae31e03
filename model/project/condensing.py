"""Shortens scripts to the lines that may mention a name, since most lines of a game are plain speech."""

from typing import TypeVar

from model.chart import Element, Script, ScriptLine, scripts_of
from model.script.syntax.nodes import ChoiceLine, SpeechLine
from model.script.syntax.statements import parse_line

E = TypeVar("E", bound=Element)
_SHORT = 8


def condensed(element: E) -> E:
    """It mentions the same things, though not as often or in the same places. It is not fit to run."""
    scripts = {slot: _distinct(each) for slot, each in scripts_of(element).items() if len(each) > _SHORT}
    return element.but(**scripts) if scripts else element


def _distinct(script: Script) -> Script:
    kept: dict[object, ScriptLine] = {}
    for line in script:
        kept.setdefault(_naming_part(line.text), line)
    return tuple(kept.values())


def _naming_part(text: str) -> object:
    """Leaves out the words before a line's first brace and after its last."""
    syntax = parse_line(text)
    if not isinstance(syntax, SpeechLine | ChoiceLine):
        return text.strip()
    words, start = syntax.words_source
    braced = words[words.find("{") : words.rfind("}") + 1] if "{" in words else ""
    if isinstance(syntax, SpeechLine):
        return syntax.speaker, syntax.speaker_value and text[:start], bool(words), braced
    return braced, text[start + len(words) :]
