"""What the text in a script field stands for: its parts, and the scope that they are checked in."""

from model.chart import Element, ScriptLine, Transition
from model.script.scope import Names, Scope
from model.script.syntax.labels import split_label
from model.script.syntax.source import SourceText

ONE_LINE = ("trigger", "guard", "expression", "condition")
"""The other slots are `label` and the names of scripts. A `condition` is a true or false expression."""

Parts = dict[str, SourceText]
"""By slot. Each starts at an offset in the field's whole text."""


def parts_of(text: str, slot: str, unfinished: bool = False) -> Parts:
    """A label's trigger, guard and actions. Any other text is one part."""
    return split_label(text, unfinished)._asdict() if slot == "label" else {slot: SourceText(text)}


def scope_of(element: Element | None, parts: Parts, names: Names) -> Scope:
    """The trigger that is being typed decides which event fields can be read."""
    if isinstance(element, Transition) and "trigger" in parts:
        element = element.but(trigger=parts["trigger"].text)
    return names.scope(element)


def with_parts(element: Element, parts: Parts) -> Element:
    """The element as it would be with these texts."""
    changes = {
        slot: text
        if slot in ONE_LINE
        else tuple(ScriptLine.model_construct(text=x) for x in text.split("\n"))
        for slot, (text, _) in parts.items()
        if slot in type(element).model_fields
    }
    return element.but(**changes)
