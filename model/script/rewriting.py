"""Replaces mentions in scripts, and nothing around them. Spoken lines keep their ids."""

import ast
import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter

from model.chart import ARGUMENT, Chart, Element, State, Transition
from model.script.diagnostics import TextSpan
from model.script.references import STATE_CLUES, Mention, elements_holding, lines_in, mentions_in
from model.script.scope import Names
from model.script.syntax.nodes import HeadingLine, JumpLine
from model.script.syntax.quoting import quote, quote_text
from model.script.syntax.scene_lines import format_state_target
from model.script.syntax.statements import format_speaker, parse_line
from model.script.syntax.triggers import format_event, reword_choice


def format_name(kind: str, name: str, slot: str) -> str:
    """A name as it is typed in a slot, with the quotes that it needs there."""
    match kind:
        case "state":
            return quote_text(name)
        case "speaker":
            return format_speaker(name)
        case "event" if slot == "trigger":
            return format_event(name)
        case "event" if not re.fullmatch(r"[\w.]+", name):
            return quote(name)
    return name


def rewrite_mentions(chart: Chart, changes: Iterable[tuple[Mention, str]]) -> Chart:
    """Replaces each mention with its new text."""
    slots: dict[tuple[str, str], dict[TextSpan, str]] = {}
    elements: dict[str, Element] = {}
    for (element, slot, use), text in changes:
        elements[element.id] = element
        if isinstance(element, State) and slot == "scene" and use.kind == "state":
            text = _as_jump_target(element, use.span.line, text)
        slots.setdefault((element.id, slot), {})[use.span] = text
    for (key, slot), spans in slots.items():
        lines = lines_in(elements[key], slot)
        for number, group in groupby(sorted(spans, key=attrgetter("line")), attrgetter("line")):
            lines[number] = rewrite_spans(lines[number], {span: spans[span] for span in group})
        elements[key] = _with_lines(elements[key], slot, lines)
    return chart.put(*elements.values()) if elements else chart


def _as_jump_target(scene: State, number: int, quoted: str) -> str:
    """A state's name needs no quotes after `->`, as a rule."""
    if not isinstance(parse_line(scene.scene[number].text), JumpLine):
        return quoted
    lines = (parse_line(each.text) for each in scene.scene)
    sections = {each.name.text for each in lines if isinstance(each, HeadingLine)}
    return format_state_target(ast.literal_eval(quoted), sections)


def rewrite_spans(line: str, texts: Mapping[TextSpan, str]) -> str:
    """Replaces spans of one line with new texts."""
    for span in sorted(texts, key=lambda each: -each.start):
        before, text, after = line[: span.start], texts[span], line[span.end :]
        line = before + _gap(before, text) + text + _gap(text, after) + after
    return line


def keep_references(old: Chart, new: Chart) -> Chart:
    """After states were renamed, moved or added: each `active("A/B")` goes on meaning the same state."""
    return new if old.states is new.states else repoint(new, {"": old})


def repoint(whole: Chart, parts: Mapping[str, Chart]) -> Chart:
    """Each `active("A/B")` goes on meaning the state that it meant in the chart that it came from.

    `parts` are those charts, by the prefix that their ids have in `whole`.
    """
    names, changes = Names(whole), []
    for element in elements_holding(whole, *STATE_CLUES):
        for prefix in _prefixes(element.id):
            if (part := parts.get(prefix)) and part.find(element.id.removeprefix(prefix)):
                for mention in mentions_in(element, names):
                    meant = part.tree.lookup(mention.use.name) if mention.use.kind == "state" else []
                    key = prefix + meant[0] if len(meant) == 1 else ""
                    if key in whole.states and key != mention.use.id:
                        changes.append(
                            (mention, format_name("state", whole.tree.short_path(key), mention.slot))
                        )
    return rewrite_mentions(whole, changes)


def _prefixes(key: str) -> list[str]:
    return ["", *(key[: slash.end()] for slash in re.finditer("/", key))]


def _gap(left: str, right: str) -> str:
    """`raise"a b"` needs a space once it loses its quotes."""
    return " " if re.fullmatch(r"\w\w", left[-1:] + right[:1]) else ""


def _with_lines(element: Element, slot: str, lines: list[str]) -> Element:
    if slot == "choice" and isinstance(element, Transition):
        return element.but(trigger=reword_choice(element.trigger, lines[0]))
    if slot.startswith(ARGUMENT) and isinstance(element, State):
        return element.but(arguments={**element.arguments, slot.removeprefix(ARGUMENT): lines[0]})
    old = getattr(element, slot)
    if isinstance(old, str):
        return element.but(**{slot: lines[0]})
    return element.but(**{slot: tuple(line.but(text=text) for line, text in zip(old, lines, strict=True))})
