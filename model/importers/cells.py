"""The text of a transition table's cells, as names, triggers, guards and scripts."""

import re
import unicodedata
from collections.abc import Iterable

from model.chart.tree import join_path, split_path
from model.script.syntax.nodes import CallLine, InvalidLine
from model.script.syntax.quoting import QUOTED_SO_FAR
from model.script.syntax.statements import format_speech, parse_line
from model.script.syntax.words import format_literal

_DASH = re.compile(r"[-–—]+")
_SIGN = re.compile(r"\\*(?:\*|[-–—]+)")
"""A state's name that would be taken for "every state" or "nothing", unless it follows a backslash."""
_QUOTED_OR_TRUTH = re.compile(rf"{QUOTED_SO_FAR}|\b(?:TRUE|FALSE|AND|OR|NOT)\b")
_QUOTATION = re.compile(r'"([^"]*)"|“([^“”]*)”|„([^„“”]*)[“”]|«([^«»]*)»|「([^「」]*)」')
_CODE = re.compile(r"[=+*{}<>\[\]]|\w\(|--|-\s*\d|\A[\w.]*\w\Z", re.ASCII)


def is_dash(text: str) -> bool:
    """Whether a cell says "nothing"."""
    return bool(_DASH.fullmatch(text))


def parse_name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())


def parse_state(text: str) -> tuple[str, ...]:
    names = map(parse_name, split_path(text) if "\\" in text else text.split("/"))
    return tuple(name.removeprefix("\\") if _SIGN.fullmatch(name) else name for name in names)


def format_state(names: Iterable[str]) -> str:
    """The cell that `parse_state` reads as this path."""
    return join_path(f"\\{name}" if _SIGN.fullmatch(name) else name for name in names)


def parse_event(text: str) -> str:
    """A spreadsheet capitalises the first word of a cell, which would turn a timer into an event."""
    if text[:1] in ('"', "“", "'", "`"):
        return text
    return re.sub(r"(?i)\A(?:after(?= \d)|always\Z|else\Z)", lambda word: word[0].lower(), parse_name(text))


def parse_guard(text: str) -> str:
    text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
    text = _QUOTED_OR_TRUTH.sub(lambda word: word[0].lower() if word[0].isalpha() else word[0], text)
    return "" if text.lower() == "else" else re.sub(r"(?<!\s)\s*\n\s*", " ", text).strip()


def parse_script(speaker: str, say: str, action: str) -> tuple[list[str], list[str]]:
    """The lines of a row's script, and the lines of its Action that only describe what happens."""

    def spoken(words: str) -> str:
        return format_speech(parse_name(speaker), format_literal(words))

    script, prose = [spoken(say)] if say else [], []
    for line in action.replace("\r\n", "\n").split("\n") if action else ():
        if quotation := _QUOTATION.fullmatch(line.strip()):
            margin = line[: len(line) - len(line.lstrip())]
            script.append(margin + spoken("".join(quotation.groups("")).strip()))
        elif _is_prose(line.rstrip()):
            prose.append(line.rstrip())
        else:
            script.append(line)
    return script, prose


def _is_prose(line: str) -> bool:
    """A mistyped action is not prose, so that it is reported and not quietly left out."""
    if not line[:1].isalpha() or _CODE.search(line):
        return False
    # `Wave (slowly)` parses as a call, but does not look like code.
    return isinstance(parse_line(line), InvalidLine | CallLine)
