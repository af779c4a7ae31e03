"""Typed text into a chart. Spoken lines keep their ids, and new events and speakers are declared."""

from collections.abc import Iterable

from model.chart import Chart, Element, Event, Script, ScriptLine, Speaker, Transition, scripts_of
from model.chart.elements import ScriptSlot
from model.chart.ids import new_id
from model.project.sharing import NO_SHARED, with_shared
from model.script.former_names import drop_taken_names
from model.script.line_ids import retype
from model.script.references import lines_in, mentions_in
from model.script.scope import Names
from model.script.speakers import intended_speaker
from model.script.syntax.labels import parse_label
from model.script.syntax.statements import parse_speech
from model.script.syntax.triggers import hears
from model.script.typed_values import checked_text

CutLines = dict[str, ScriptLine]
"""Spoken lines lately removed from a chart, by their text. Edits add to it, and take a pasted line's id."""
_CUT_LINES_KEPT = 2000


def set_script(
    chart: Chart,
    element_id: str,
    slot: str,
    text: str,
    shared: Chart = NO_SHARED,
    cut: CutLines | None = None,
) -> Chart:
    """`slot` is a script's name, `trigger`, `guard`, `expression` or `label` (`trigger [guard] / actions`).

    The events and speakers in `shared` are not declared again.
    """
    old = chart.find(element_id)
    assert old is not None
    new = retyped(old, slot, text, _pasted(chart, text, cut or {}))
    for stored in ("trigger", "guard", "actions") if slot == "label" else (slot,):
        for line in lines_in(new, stored):
            checked_text(line)
    if new == old:
        return chart
    if cut is not None:
        remember_cut(old, new, cut)
    return declare_new_names(chart.put(new), new, shared)


def retyped(element: Element, slot: str, text: str, cut: CutLines | None = None) -> Element:
    """The element with this text in a slot."""
    if slot == "label" and isinstance(element, Transition):
        trigger, guard, actions = parse_label(text)
        return element.but(trigger=trigger, guard=guard, actions=retype(element.actions, actions, cut))
    old = getattr(element, slot)
    return element.but(**{slot: text.strip() if isinstance(old, str) else retype(old, text, cut)})


def spoken_lines(element: Element) -> Script:
    return tuple(line for script in scripts_of(element).values() for line in script if line.id)


def with_new_line_ids(script: Script) -> Script:
    """A copy of a script, whose spoken lines are other lines to saves and translations."""
    return tuple(line.but(id=new_id()) if line.id else line for line in script)


def _pasted(chart: Chart, text: str, cut: CutLines) -> CutLines:
    """The cut lines in this text, less those that an undo or an earlier paste has brought back."""
    found = {words: line for words, line in cut.items() if words in text}
    taken = line_ids_in(chart) if found else set()
    return {words: line for words, line in found.items() if line.id not in taken}


def remember_cut(old: Element, new: Element, cut: CutLines) -> None:
    kept = {line.id for line in spoken_lines(new)}
    for line in spoken_lines(old):
        if line.id not in kept:
            remember_line(line, cut)
    for oldest in list(cut)[:-_CUT_LINES_KEPT]:
        del cut[oldest]


def remember_line(line: ScriptLine, cut: CutLines) -> None:
    """A speaker with no words yet is not worth remembering."""
    speech = parse_speech(line.text)
    if speech is None or speech.words:
        cut[line.text.strip()] = line


def line_ids_in(chart: Chart) -> set[str]:
    return {line.id for element in chart.elements() for line in spoken_lines(element)}


def find_line(chart: Chart, line_id: str) -> tuple[Element, ScriptSlot] | None:
    """The script that holds a line."""
    for element in chart.elements():
        for slot, script in scripts_of(element).items():
            if any(line.id == line_id for line in script):
                return element, slot
    return None


def declare_new_names(chart: Chart, element: Element, shared: Chart = NO_SHARED) -> Chart:
    """A speaker who looks like a slip for a known one is left for the checks to report."""
    names = Names(with_shared(chart, shared))
    new = [
        each
        for each in unknown_names([element], names)
        if not (isinstance(each, Speaker) and intended_speaker(each.name, names.speakers))
    ]
    return drop_taken_names(chart.put(*new)) if new else chart


def unknown_names(elements: Iterable[Element], names: Names) -> list[Event | Speaker]:
    """Their events and speakers that need declaring. `attack`, which hears `attack.melee`, does not."""
    new: dict[tuple[str, str], Event | Speaker] = {}
    for _, slot, use in (mention for element in elements for mention in mentions_in(element, names)):
        if use.id or (slot == "trigger" and any(hears(use.name, known) for known in names.events)):
            continue
        if use.kind == "speaker":
            new[use.kind, use.name] = Speaker(id=new_id(), name=use.name)
        elif use.kind == "event" and use.name != "*" and not use.name.endswith(".*"):
            new[use.kind, use.name] = Event(id=new_id(), name=use.name)
    return list(new.values())
