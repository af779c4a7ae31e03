"""An arrow's label, typed the way it is shown: `trigger [guard] / actions`."""

import re
from typing import NamedTuple

from model.chart import Transition, script_text
from model.script.syntax.quoting import QUOTED_OR_ESCAPED
from model.script.syntax.triggers import CHOICE, parse_trigger

_EVENTS = re.compile(r"(?:`[^`]*`|[^\[/\n])*")
# In a delay, `//` and anything in brackets belong to the expression.
_DELAY = re.compile(rf"(?:{QUOTED_OR_ESCAPED}|//|\((?:[^()\n]|\([^()\n]*\))*\)|[^\[/\n])*")
_REST = re.compile(
    rf"\s*(?:\[((?>(?:{QUOTED_OR_ESCAPED}|[^\]])*))\])?[ \t]*(?:(?:\n\s*)?/ ?\n?(.*)|\n(.*))?", re.DOTALL
)


class Label(NamedTuple):
    trigger: str
    guard: str
    actions: str


def parse_label(text: str) -> Label:
    """Never fails and drops nothing: what cannot be split stays in the trigger, where checks report it."""
    head = CHOICE.match(text) or (_DELAY if parse_trigger(text[:80]).kind == "after" else _EVENTS).match(text)
    end = head.end() if head else 0
    rest = _REST.fullmatch(text, end)
    if not rest:
        return Label(text.strip(), "", "")
    actions = (rest[2] or rest[3] or "").rstrip()
    return Label(text[:end].strip(), (rest[1] or "").strip(), actions if "\n" in actions else actions.strip())


def label_text(transition: Transition) -> str:
    """What `parse_label` reads back as the same trigger, guard and actions."""
    actions = script_text(transition.actions)
    parts = [
        transition.trigger,
        f"[{transition.guard}]" if transition.guard else "",
        ("/\n" if "\n" in actions else "/ ") + actions if actions else "",
    ]
    return " ".join(part for part in parts if part)
