"""The notation of a case's trace: steps as words, and what they show as one line. See docs/conformance.md."""

import json
import re
from collections.abc import Sequence
from typing import Any

from exporters.conformance.protocol import (
    BroadcastEntry,
    ChangeEntry,
    CommandEntry,
    LineEntry,
    LogEntry,
    PlanStep,
    StepObservation,
)

_WORD = re.compile(r'(?:"(?:\\.|[^"\\])*"|\S)+')
_MESSAGE = re.compile(" «[^»]*»")


def parse_step(text: str) -> PlanStep:
    """Each word is a JSON value, a repeated text such as `"ab"*3`, or else a plain text."""
    verb, *words = _WORD.findall(text)
    if verb in ("send", "can", "cannot", "world_send"):
        fields = (word.partition("=") for word in words[1:])
        return [verb, _value(words[0]), {name: _value(value) for name, _, value in fields}]
    if verb in ("on", "at", "at_cue"):
        inner = " ".join(words[1:]).split("; ")
        return [verb, _value(words[0]), *(parse_step(each) for each in inner if each)]
    if verb in ("tick", "world_tick") and not words:
        return [verb, 1]
    return [verb, *map(_value, words)]


def _value(word: str) -> Any:
    if repeated := re.fullmatch(r'(".*")\*(\d+)', word):
        return json.loads(repeated[1]) * int(repeated[2])
    try:
        return json.loads(word)
    except ValueError:
        return word


def format_value(value: Any) -> str:
    if isinstance(value, dict) and value:
        return "{" + ", ".join(f"{key}={format_value(value[key])}" for key in sorted(value)) + "}"
    if isinstance(value, list | dict):
        return "[" + ", ".join(map(format_value, value)) + "]"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.14g}"
    return value if isinstance(value, str) else json.dumps(value)


def format_entry(entry: LogEntry) -> str:
    if isinstance(entry, LineEntry):
        return entry.text if entry.speaker is None else f"{entry.speaker}: {entry.text}"
    if isinstance(entry, CommandEntry):
        return f"{entry.command}({', '.join(map(format_value, entry.args))})"
    if isinstance(entry, BroadcastEntry):
        fields = "".join(f", {key}={format_value(entry.fields[key])}" for key in sorted(entry.fields))
        return f"broadcast({entry.event}{fields})"
    if isinstance(entry, ChangeEntry):
        return f"{entry.change} {entry.name}"
    return f"<{format_value(entry.result)}>"


def format_row(observations: Sequence[StepObservation], result: Any) -> str:
    """`STATES | LOG ? CHOICES = RESULT ! PROBLEM`, less the empty parts. The last observation is a `look`."""
    look = observations[-1].result
    log = [entry for each in observations for entry in each.log]
    parts = []
    if look:
        log += look.cues
        parts.append(", ".join(look.states) + (" (finished)" if look.finished else ""))
    if log:
        parts.append("| " + "; ".join(map(format_entry, log)))
    if look and look.choices:
        parts.append("? " + "; ".join(each.text for each in look.choices))
    if result is not None:
        parts.append(f"= {format_value(result)}")
    for each in observations:
        parts += [f"! warning «{message}»" for message in each.warnings]
        if each.fault:
            parts.append(f"! {each.fault} «{each.message.removesuffix(f': {each.fault}')}»")
        elif each.error:
            parts.append(f"! error «{each.message}»")
    return " ".join(parts)


def without_messages(row: str) -> str:
    """Leaves out the wording that each runtime may choose for itself."""
    return _MESSAGE.sub("", row)
