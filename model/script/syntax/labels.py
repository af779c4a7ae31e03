"""Parses and formats a transition's label: `trigger [guard] / actions`."""

import re
from typing import NamedTuple

from model.chart import Transition, script_text
from model.script.syntax.clauses import find_clauses
from model.script.syntax.quoting import GUARD, QUOTED_OR_ESCAPED
from model.script.syntax.source import SourceText
from model.script.syntax.triggers import CHOICE, CHOICE_SUFFIX, parse_trigger

_EVENTS = re.compile(r"(?:`[^`]*`|[^\[/\n])*")
# In a delay, `//` and anything in brackets belong to the expression.
_DELAY = re.compile(rf"(?:{QUOTED_OR_ESCAPED}|//|\((?:[^()\n]|\([^()\n]*\))*\)|[^\[/\n])*")
_REST = re.compile(rf"\s*(?:\[({GUARD})\])?[ \t]*(?:(?:\n\s*)?/ ?\n?(.*)|\n(.*))?", re.DOTALL)
_SUFFIX = re.compile(rf"\s*+\[{GUARD}\](?P<suffix>{CHOICE_SUFFIX})(?=[ \t]*(?:\Z|\n|/))")
_OPEN_GUARD = re.compile(r"\s*\[(.*)")


class Label(NamedTuple):
    trigger: str
    guard: str
    actions: str


class LabelSyntax(NamedTuple):
    """Each part starts at an offset in the whole label. A part that was left out is empty."""

    trigger: SourceText
    guard: SourceText
    actions: SourceText


def split_label(text: str, unfinished: bool = False) -> LabelSyntax:
    """Never fails and drops nothing: what cannot be split stays in the trigger, where checks report it.

    An `unfinished` label ends at the cursor, so its guard need not be closed.
    """
    label, nothing = SourceText(text), SourceText("", len(text))
    head = CHOICE.match(text) or (_DELAY if parse_trigger(text[:80]).kind == "after" else _EVENTS).match(text)
    if head and head.re is _EVENTS and (clauses := find_clauses(head[0])):
        head = _DELAY.match(text, clauses[0].keyword.start)
    end = head.end() if head else 0
    suffix = _suffix_after_guard(text)
    rest = _REST.fullmatch(text[: suffix.start] + " " * len(suffix.text) + text[suffix.end :], end)
    if not rest:
        if unfinished and (opened := _OPEN_GUARD.fullmatch(text, end)):
            return LabelSyntax(label.slice(0, end), SourceText(opened[1], opened.start(1)), nothing)
        return LabelSyntax(label.slice(0), nothing, nothing)
    guard = label.slice(*rest.span(1)) if rest[1] else nothing
    body = (rest[2] or rest[3] or "").rstrip()
    actions = SourceText(body, rest.start(2 if rest[2] else 3)) if body else nothing
    return LabelSyntax(label.slice(0, end), guard, actions if "\n" in body else actions.slice(0))


def parse_label(text: str) -> Label:
    """The texts of the parts that `split_label` finds."""
    trigger, guard, actions = (part.text for part in split_label(text))
    suffix = _suffix_after_guard(text).text if guard else ""
    return Label(f"{trigger} {suffix}" if suffix else trigger, guard, actions)


def _suffix_after_guard(text: str) -> SourceText:
    """The `locked "reason"` and tags of a choice, which belong to its trigger."""
    head = CHOICE.match(text)
    found = _SUFFIX.match(text, head.end()) if head else None
    return SourceText(text).slice(*found.span("suffix")) if found else SourceText("")


def label_text(transition: Transition) -> str:
    """What `parse_label` reads back as the same trigger, guard and actions."""
    actions = script_text(transition.actions)
    suffix = parse_trigger(transition.trigger).suffix if transition.guard else ""
    parts = [
        transition.trigger.rstrip().removesuffix(suffix).rstrip() if suffix else transition.trigger,
        f"[{transition.guard}]" if transition.guard else "",
        suffix,
        ("/\n" if "\n" in actions else "/ ") + actions if actions else "",
    ]
    return " ".join(part for part in parts if part)
