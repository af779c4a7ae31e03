"""Shortens scripts to the lines that may mention a name, since most lines of a game are plain speech."""

from typing import TypeVar

from model.chart import Element, Script, ScriptLine, scripts_of
from model.script.syntax.nodes import SpeechLine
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
        syntax = parse_line(line.text)
        if isinstance(syntax, SpeechLine) and "{" not in line.text:
            kept.setdefault((syntax.speaker,), line)
        else:
            kept.setdefault(line.text.strip(), line)
    return tuple(kept.values())
