"""Replaces mentions in scripts, and nothing around them. Spoken lines keep their ids."""

import re
from collections.abc import Iterable

from model.chart import Chart, Element, State, Transition
from model.edits.uses import ARGUMENT, Mention, lines_in
from model.script.lines import quote, quote_text, spell_speaker
from model.script.reading import Span
from model.script.triggers import parse_trigger, spell_choice, spell_event


def spell(kind: str, name: str, slot: str) -> str:
    """A name as it is typed in a slot, with the quotes that it needs there."""
    match kind:
        case "state":
            return quote_text(name)
        case "speaker":
            return spell_speaker(name)
        case "event" if slot == "trigger":
            return spell_event(name)
        case "event" if not re.fullmatch(r"[\w.]+", name):
            return quote(name)
    return name


def respell(chart: Chart, changes: Iterable[tuple[Mention, str]]) -> Chart:
    """Each mention gives way to its text."""
    slots: dict[tuple[str, str], dict[Span, str]] = {}
    elements: dict[str, Element] = {}
    for (element, slot, use), text in changes:
        elements[element.id] = element
        slots.setdefault((element.id, slot), {})[use.span] = text
    for (key, slot), spans in slots.items():
        lines = lines_in(elements[key], slot)
        for span in sorted(spans, key=lambda each: -each.start):
            line = lines[span.line]
            before, text, after = line[: span.start], spans[span], line[span.end :]
            lines[span.line] = before + _gap(before, text) + text + _gap(text, after) + after
        elements[key] = _with_lines(elements[key], slot, lines)
    return chart.put(*elements.values()) if elements else chart


def _gap(left: str, right: str) -> str:
    """`raise"a b"` needs a space once it loses its quotes."""
    return " " if re.fullmatch(r"\w\w", left[-1:] + right[:1]) else ""


def _with_lines(element: Element, slot: str, lines: list[str]) -> Element:
    if slot == "choice" and isinstance(element, Transition):
        return element.but(trigger=spell_choice(lines[0], parse_trigger(element.trigger).once))
    if slot.startswith(ARGUMENT) and isinstance(element, State):
        return element.but(arguments={**element.arguments, slot.removeprefix(ARGUMENT): lines[0]})
    old = getattr(element, slot)
    if isinstance(old, str):
        return element.but(**{slot: lines[0]})
    return element.but(**{slot: tuple(line.but(text=text) for line, text in zip(old, lines, strict=True))})
