"""Edits to how a chart keeps time."""

from model import limits
from model.chart import Chart
from model.errors import InputError
from model.script.syntax.triggers import parse_trigger, with_clause
from model.script.typed_values import checked_text


def set_ticks_per_second(chart: Chart, text: str) -> Chart:
    """An empty text leaves ticks and seconds apart."""
    text = text.strip()
    if text and not (text.isdecimal() and len(text) < 20 and 1 <= int(text) <= limits.TICKS_PER_SECOND):
        raise InputError(f"Type a whole number from 1 to {limits.TICKS_PER_SECOND:,}, or nothing.")
    return chart.but(ticks_per_second=int(text) if text else None)


def cooldown_text(trigger: str) -> str:
    cooldown = parse_trigger(trigger).cooldown
    return cooldown.text if cooldown else ""


def set_cooldown(chart: Chart, key: str, amount: str) -> Chart:
    """Writes it into the transition's trigger. An empty amount removes it."""
    transition, amount = chart.transitions[key], checked_text(amount.strip())
    trigger = with_clause(transition.trigger, "cooldown", amount)
    if cooldown_text(trigger) != amount:
        raise InputError("Write a cooldown like 4 seconds, or as a number of ticks.")
    return chart.put(transition.but(trigger=trigger))
