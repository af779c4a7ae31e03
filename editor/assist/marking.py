"""What to colour and underline in a text being typed. Places count characters from the start of the text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from model.chart import Element, Output, Rule, ScriptLine, Transition
from model.script.diagnostics import CheckResult, NameUse, TextSpan
from model.script.scope import Names
from model.script.syntax.labels import parse_label
from model.script.syntax.lines import VARIANTS, parse_speech
from model.script.syntax.quoting import QUOTED_SO_FAR
from model.script.syntax.triggers import parse_trigger
from model.script.syntax.vocabulary import FUNCTIONS
from model.script.syntax.words import parse_words
from model.script.typecheck.elements import check_element
from model.script.typecheck.expressions import check_expression

ONE_LINE = ("trigger", "guard", "expression", "condition")
"""The other slots are `label` and the names of scripts. A `condition` is a true or false expression."""

_CODE = re.compile(
    rf"(?P<string>{QUOTED_SO_FAR})|(?P<comment>#.*)|(?P<number>\b\d[\d._]*)"
    r"|(?P<keyword>\b(?:if|elif|else|and|or|not|true|false|raise|broadcast|after|event)\b|^\s*log\b)"
    rf"|(?P<function>\b(?:{'|'.join(FUNCTIONS)})(?=\())"
)


class Stretch(NamedTuple):
    start: int
    end: int
    says: str
    """The kind of a token, or the message of a mistake."""


class Part(NamedTuple):
    slot: str
    text: str
    start: int


@dataclass
class Marking:
    tokens: list[Stretch] = field(default_factory=list)
    """Later ones lie over earlier ones. A name's kind is that of its `NameUse`."""
    mistakes: list[Stretch] = field(default_factory=list)
    unknown: list[tuple[Stretch, NameUse]] = field(default_factory=list)


def parts_of(text: str, slot: str) -> list[Part]:
    """A label's trigger, guard and actions. Any other text is one part."""
    if slot != "label":
        return [Part(slot, text, 0)]
    parts, position = [], 0
    for name, piece in zip(("trigger", "guard", "actions"), parse_label(text), strict=True):
        position = text.find(piece, position)
        parts.append(Part(name, piece, position))
        position += len(piece)
    return parts


def stand_in(element: Element | None, parts: list[Part]) -> Element | None:
    """The element as it would be with these texts."""
    changes = {
        slot: text
        if slot in ONE_LINE
        else tuple(ScriptLine.model_construct(text=x) for x in text.split("\n"))
        for slot, text, _ in parts
        if element and slot in type(element).model_fields
    }
    return element.but(**changes) if element else None


def mark(text: str, slot: str, element: Element | None, names: Names) -> Marking:
    """`element` gives the scope. An expression may have none, or belong to any element."""
    parts, marking = parts_of(text, slot), Marking()
    element = stand_in(element, parts)
    if slot in ("expression", "condition") and not isinstance(element, Output | Rule):
        results = {slot: CheckResult()}
        check_expression(
            text, names.scope(element), results[slot], "bool" if slot == "condition" else "unknown"
        )
    else:
        results = check_element(element, names).results if element else {}
    for part in parts:
        if part.text.strip():
            marking.tokens += (Stretch(a + part.start, b + part.start, kind) for a, b, kind in _tokens(part))
            _add(marking, results.get(part.slot), _places(part))
        if part.slot == "trigger" and "choice" in results and isinstance(element, Transition):
            _add(marking, results["choice"], [_choice_places(part)])
    return marking


def _places(part: Part) -> list[range]:
    lines = [part.text] if part.slot in ONE_LINE else part.text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=part.start)
    return [range(start, start + len(line) + 1) for start, line in zip(starts, lines, strict=False)]


def _choice_places(part: Part) -> list[int]:
    """Where each character of a choice's words stands, given that some are typed behind a backslash."""
    start, end = parse_trigger(part.text).spans[0]
    characters = re.compile(r"""\\["”'\\]|.""", re.DOTALL).finditer(part.text, start, end)
    return [part.start + place for place in (*(each.start() for each in characters), end)]


def _add(marking: Marking, checked: CheckResult | None, places: list[range] | list[list[int]]) -> None:
    def stretch(span: TextSpan, says: str) -> Stretch:
        line = places[span.line]
        last = len(line) - 1
        return Stretch(line[max(min(span.start, last - 1), 0)], line[min(span.end, last)], says)

    for use in checked.uses if checked else ():
        marking.tokens.append(place := stretch(use.span, use.kind))
        if use.id is None:
            marking.unknown.append((place, use))
    marking.mistakes += (
        stretch(each.span, each.message) for each in (checked.diagnostics if checked else ())
    )


def _tokens(part: Part) -> Iterator[Stretch]:
    if part.slot == "trigger":
        trigger = parse_trigger(part.text)
        if trigger.kind != "event":
            yield Stretch(
                0, len(part.text), {"after": "timer", "choice": "choice"}.get(trigger.kind, "keyword")
            )
        return
    lines = [part.text] if part.slot in ONE_LINE else part.text.split("\n")
    for line, start in zip(lines, accumulate((len(x) + 1 for x in lines), initial=0), strict=False):
        if part.slot in ONE_LINE or not (speech := parse_speech(line)):
            whole = [Stretch(start, start + len(line), "keyword")]
            yield from whole if VARIANTS.match(line) else _code(line, start)
            continue
        start += speech.words_start
        for kind, _, left, right in parse_words(speech.words):
            if kind in ("markup", "value"):
                yield Stretch(start + left, start + right, "comment")
            if kind == "value":
                yield from _code(speech.words[left + 1 : right - 1], start + left + 1)


def _code(text: str, start: int) -> Iterator[Stretch]:
    for match in _CODE.finditer(text):
        yield Stretch(start + match.start(), start + match.end(), str(match.lastgroup))
