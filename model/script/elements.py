"""Reads every piece of script that an element holds. Checks, renames and the compiler all start here."""

from dataclasses import dataclass, field

from model.chart import Element, Output, Rule, Transition, scripts_of
from model.script.actions import read_actions, read_delay
from model.script.expressions import read_expression
from model.script.nodes import Block, Expr, Template, Type
from model.script.reading import Reading, Span, Use
from model.script.scope import Names, Scope
from model.script.source import Source
from model.script.triggers import parse_trigger
from model.script.words import read_words


@dataclass(slots=True)
class ElementScripts:
    readings: dict[str, Reading] = field(default_factory=dict)
    """Mistakes and uses, by the name of the element's field: `trigger`, `guard`, `enter`, `expression`...

    Spans count within that field's text, except that those in a choice count within its unquoted words,
    under the name `choice`. A guard, a trigger or an expression is one line, whatever it holds.
    """
    blocks: dict[str, Block] = field(default_factory=dict)
    guard: Expr | None = None
    delay: Expr | None = None
    choice: Template = ()
    expression: Expr | None = None

    def reading(self, name: str) -> Reading:
        return self.readings.setdefault(name, Reading())


def read_element(element: Element, names: Names) -> ElementScripts:
    scope, result = names.scope(element), ElementScripts()
    if isinstance(element, Transition):
        _read_trigger(element.trigger, scope, result)
        if element.guard.strip():
            result.guard = read_expression(element.guard, scope, result.reading("guard"), "bool")
    elif isinstance(element, Output | Rule):
        reading = result.reading("expression")
        wanted: Type = "bool" if isinstance(element, Rule) else "unknown"
        result.expression = read_expression(element.expression, scope, reading, wanted)
    for slot, script in scripts_of(element).items():
        if script:
            result.blocks[slot] = read_actions(script, scope, result.reading(slot))
    return result


def _read_trigger(text: str, scope: Scope, result: ElementScripts) -> None:
    trigger, reading = parse_trigger(text), result.reading("trigger")
    if trigger.error:
        reading.complain(trigger.error, Source(text).whole)
    elif trigger.kind == "after":
        result.delay = read_delay(Source(text).cut(*trigger.spans[0]), scope, reading)
    elif trigger.kind == "choice":
        result.choice = read_words(Source(trigger.choice), scope, result.reading("choice"))
    for name, span in zip(trigger.events, trigger.spans, strict=False):
        if name != "*":
            event = scope.names.events.get(name)
            reading.uses.append(Use("event", name, event.id if event else None, Span(0, *span)))
