"""The migration from format 1: rewrites the lines and triggers that today's grammar would read otherwise."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from model.script.syntax.quoting import QUOTED_NAME, unquote
from model.script.syntax.speech import PROSE
from model.script.syntax.statements import format_speech, parse_speech
from model.script.syntax.tags import escape_tags
from model.script.syntax.triggers import format_choice, format_event, parse_events, parse_trigger

SCRIPT_SLOTS = ("enter", "exit", "during", "start", "actions")
# The grammar of format 1. It must never change.
_KEYWORD = re.compile(r"\s*+(if|elif|else|raise|broadcast|log)(?=[\s(:\"']|\Z)(?!\s*[-+*/%]*=(?!=))")
_VARIANTS = re.compile(r"\s*+(sequence|cycle|shuffle)\s*:\s*\Z")
_SPEECH = re.compile(rf'[ \t]*+({QUOTED_NAME}|[^:="(#]*+(?:\([\w ]*\))?)[ \t]*:[ \t]*')
_CHOICE = re.compile(
    r"""\s*(?:["“]((?:\\.|[^\\])*?)["”]|'((?:\\.|[^\\])*?)')(?:\s*(once))?(?=\s*(?:\Z|\[|/))""", re.DOTALL
)


def _match_speech(text: str) -> re.Match[str] | None:
    return None if _KEYWORD.match(text) or _VARIANTS.match(text) else _SPEECH.match(text)


def was_spoken(text: str) -> bool:
    """Only these lines count towards a derived id in format 1."""
    return _match_speech(text) is not None


def upgrade_trigger(text: str) -> str:
    trigger = parse_trigger(text)
    if text.lstrip().startswith(("「", "«")) or (trigger.clauses and trigger.kind not in ("after", "choice")):
        return ", ".join(map(format_event, parse_events(text).events)) or text
    match = _CHOICE.match(text)
    if not match or text[match.end() :].strip():
        return text
    words = re.sub(r"""\\(["”'\\])""", r"\1", match[2] if match[1] is None else match[1])
    return text if parse_trigger(text).choice == words else format_choice(words, bool(match[3]))


@dataclass(frozen=True)
class ScriptUpgrade:
    """Takes the names that a chart declares."""

    speakers: frozenset[str]
    variables: frozenset[str]

    def line(self, text: str) -> str:
        match = _match_speech(text)
        if not match:
            return text
        margin, typed = text[: match.start(1)], match[1].rstrip()
        speaker, words = unquote(typed), text[match.end() :].rstrip(" \t")
        escaped = text[: match.end()] + escape_tags(words) + text[match.end() + len(words) :]
        now = parse_speech(escaped)
        if typed == speaker and speaker not in self.speakers:
            # Format 1 misread these, and showed the player a speaker that nobody meant.
            if now and now.speaker_value and typed[1:-1].strip() in self.variables:
                return escaped
            if PROSE.match(text) and len(speaker.split()) > 2:
                return f"{margin}: {escape_tags(text.strip())}"
            if now and "：" in speaker and PROSE.match(text.partition("：")[2]):
                return escaped
        is_plain = now and not (now.expression or now.speaker_value or now.tags)
        if now and is_plain and (now.speaker, now.words_source.text) == (speaker, escape_tags(words)):
            return escaped
        return margin + format_speech(speaker, words)

    def script(self, lines: Any) -> None:
        """In place. A line is a text, or an object with one."""
        for place, line in enumerate(lines if isinstance(lines, list) else ()):
            if isinstance(line, str):
                lines[place] = self.line(line)
            elif isinstance(line, dict) and isinstance(line.get("text"), str):
                line["text"] = self.line(line["text"])

    def conflict(self, row: dict[str, Any]) -> None:
        """In place. Each side is the value of one field, or holds whole elements."""
        for side in filter(row.__contains__, ("ours", "theirs")):
            named = {str(row.get("field")): row[side]}
            for holder in list(_objects_in(named)):
                for slot in SCRIPT_SLOTS:
                    self.script(holder.get(slot))
                if isinstance(holder.get("trigger"), str):
                    holder["trigger"] = upgrade_trigger(holder["trigger"])
            [row[side]] = named.values()


def _objects_in(data: Any) -> Iterator[dict[str, Any]]:
    pending = [data]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            yield value
            pending += value.values()
        elif isinstance(value, list):
            pending += value
