"""Parses the delay of a timer, a `wait` or a `raise`: an expression, and perhaps a unit, as in `7 days`."""

import re
from typing import NamedTuple

from model.script.syntax.expressions import ExpressionSyntax, parse_expression
from model.script.syntax.nodes import RaiseLine, TimeoutLine, WaitLine
from model.script.syntax.source import SourceText
from model.script.syntax.statements import parse_line

_WORD_AFTER_NUMBER = re.compile(r"(?<=\d)\s+([^\W\d]+)\Z")
_SECONDS = re.compile(r"(?<=[\w).])\s+(seconds?)\Z")


class DelaySyntax(NamedTuple):
    amount: ExpressionSyntax
    unit: SourceText | None
    """`tick` or the chart's word for one, singular or plural."""
    unknown_unit: SourceText | None
    """Any other word that follows a number."""
    seconds: SourceText | None
    """`second` or `seconds`, unless that is the chart's word for a tick."""


def is_second(word: str) -> bool:
    return word in ("second", "seconds")


def parse_delay(source: SourceText, tick: str) -> DelaySyntax:
    """`tick` is the chart's word for a tick."""
    unit = unknown_unit = None
    if not is_second(tick) and (match := _SECONDS.search(source.text)):
        amount = parse_expression(source.slice(0, match.start()))
        return DelaySyntax(amount, None, None, source.slice(match.start(1)))
    if match := re.search(rf"(?<=[\w)])\s+((?:{re.escape(tick)}|tick)s?)\Z", source.text):
        unit = source.slice(match.start(1))
        source = source.slice(0, match.start())
    if match := _WORD_AFTER_NUMBER.search(source.text):
        unknown_unit = source.slice(match.start(1))
        source = source.slice(0, match.start())
    return DelaySyntax(parse_expression(source), unit, unknown_unit, None)


def unit_after_number(delay: str) -> str:
    """The `days` of `7 days`, for a chart whose word for a tick is not known yet."""
    match = _WORD_AFTER_NUMBER.search(delay)
    return match[1] if match else ""


def delay_in(line: str) -> SourceText | None:
    """The delay of a script line, if it has one."""
    syntax = parse_line(line)
    return syntax.delay if isinstance(syntax, RaiseLine | WaitLine | TimeoutLine) else None


def without_unit(delay: str, tick: str) -> str:
    """`7 days` as `7`, if a tick is a day."""
    unit = parse_delay(SourceText(delay), tick).unit
    return delay[: unit.start].rstrip() if unit else delay


def line_without_unit(line: str, tick: str) -> str:
    """`raise alarm after 7 days` as `raise alarm after 7`. Any other line is left as it is."""
    delay = delay_in(line)
    if not (delay and delay.text):
        return line
    return line[: delay.start] + without_unit(delay.text, tick) + line[delay.end :]


def with_unit_renamed(text: str, delay: SourceText | None, old: str, new: str) -> str:
    """A line or trigger that holds `delay`, once a tick is called `new`. A plural stays plural."""
    unit = parse_delay(delay, old).unit if delay else None
    if not unit or unit.text not in (old, old + "s"):
        return text
    return text[: unit.start] + new + text[unit.start + len(old) :]
