"""The fixes that the writing view offers for a mistake, where changing the text is enough."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.assist.indentation import margin_of
from editor.assist.sections import Lines, heading_number, section_reference
from model.script.diagnostics import Diagnostic
from model.script.syntax.nodes import HeadingLine, InvalidLine
from model.script.syntax.scene_lines import END
from model.script.syntax.statements import parse_line, parse_speech

_SUGGESTION = re.compile(r"Did you mean (.+?)\?")


class ScriptFix(NamedTuple):
    title: str
    number: int
    """The line that it replaces."""
    texts: tuple[str, ...]


def text_fixes(lines: Lines, diagnostic: Diagnostic, is_scene: bool) -> Iterator[ScriptFix]:
    span = diagnostic.span
    number, text = span.line, lines[span.line].text
    line, margin = parse_line(text), margin_of(text)
    if suggestion := _SUGGESTION.search(diagnostic.message):
        name = suggestion[1]
        written = f'"{name}"' if text[span.start : span.end].startswith('"') else name
        yield ScriptFix(f"Change to {name}", number, (text[: span.start] + written + text[span.end :],))
    if line.errors and line.opens_block and not parse_line(text.rstrip() + ":").errors:
        yield ScriptFix("Add the colon", number, (text.rstrip() + ":",))
    if isinstance(line, InvalidLine):
        for speaker in _recent_speakers(lines, number):
            yield ScriptFix(f"Have {speaker} say it", number, (f"{margin}{speaker}: {text.lstrip()}",))
        yield ScriptFix("Make it narration", number, (f"{margin}: {text.lstrip()}",))
    if isinstance(line, HeadingLine) and margin:
        yield ScriptFix("Move it to the left edge", number, (text.lstrip(),))
    target = section_reference(text) if is_scene else None
    if target and target.text not in ("", END) and heading_number(lines, target.text) is None:
        last = len(lines) - 1
        yield ScriptFix(
            f"Start a section {target.text}", last, (lines[last].text, *_section(lines, target.text))
        )


def _section(lines: Lines, name: str) -> tuple[str, ...]:
    """The scene still ends where it did, instead of running on into the new section."""
    last = next((line.text for line in reversed(lines) if line.text.strip()), "")
    has_ended = last.startswith(("->", "→")) or last.rstrip() == "return"
    return (*(() if has_ended else ("return",)), "", f"== {name}", "")


def _recent_speakers(lines: Lines, number: int) -> list[str]:
    """The last two to speak, as their names are written."""
    spoken = filter(None, (parse_speech(line.text) for line in reversed(lines[max(number - 50, 0) : number])))
    return list(dict.fromkeys(x.text[slice(*x.speaker_span)] for x in spoken if x.said_by))[:2]
