"""The grammar of time in a scene: `wait 2 seconds`, and a menu's `after 5 seconds:`."""

import re

from model.script.syntax.nodes import TimeoutLine, WaitLine
from model.script.syntax.source import SourceText, indent_of

# `wait (3)` calls a command, `wait = 3` sets a variable, and `wait staff: Hello.` is spoken.
WAIT = re.compile(r"\s*+(wait)(?=\s|\Z)(?!\s*[-+*/%]*=)(?!\s*\([^#]*\)\s*(?:#|\Z))([^#:：]*+)(?:#.*)?\Z")
TIMEOUT = re.compile(r"\s*+(after)(?=[\s(])([^#:：]*+)[:：]\s*+(?:#.*)?\Z")


def _parts(text: str, match: re.Match[str]) -> tuple[SourceText, SourceText]:
    return SourceText(text).slice(*match.span(1)), SourceText(text).slice(*match.span(2))


def parse_wait(text: str, match: re.Match[str]) -> WaitLine:
    keyword, delay = _parts(text, match)
    errors = () if delay.text else (keyword.error("Say how long to wait, like wait 2 seconds."),)
    return WaitLine(keyword, delay, text=text, indent=indent_of(text), errors=errors)


def parse_timeout(text: str, match: re.Match[str]) -> TimeoutLine:
    keyword, delay = _parts(text, match)
    errors = () if delay.text else (keyword.error("Say how long the player has, like after 5 seconds:"),)
    return TimeoutLine(keyword, delay, text=text, indent=indent_of(text), errors=errors)
