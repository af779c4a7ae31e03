"""Reads every piece of script that an element holds. Checks, renames and the compiler all start here."""

from dataclasses import dataclass, field

from model.chart import Element, Output, Rule, Transition, scripts_of
from model.script.diagnostics import CheckResult, NameUse, TextSpan
from model.script.nodes import Block, Expr, Template, Type
from model.script.scope import Names, Scope
from model.script.syntax.source import Source
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.expressions import check_expression
from model.script.typecheck.statements import check_delay, check_script
from model.script.typecheck.words import check_words


@dataclass(slots=True)
class ElementScripts:
    results: dict[str, CheckResult] = field(default_factory=dict)
    """Mistakes and uses, by the name of the element's field: `trigger`, `guard`, `enter`, `expression`...

    Spans count within that field's text, except that those in a choice count within its unquoted words,
    under the name `choice`. A guard, a trigger or an expression is one line, whatever it holds.
    """
    blocks: dict[str, Block] = field(default_factory=dict)
    guard: Expr | None = None
    delay: Expr | None = None
    choice: Template = ()
    expression: Expr | None = None

    def result_for(self, name: str) -> CheckResult:
        return self.results.setdefault(name, CheckResult())


def check_element(element: Element, names: Names) -> ElementScripts:
    scope, result = names.scope(element), ElementScripts()
    if isinstance(element, Transition):
        _read_trigger(element.trigger, scope, result)
        if element.guard.strip():
            result.guard = check_expression(element.guard, scope, result.result_for("guard"), "bool")
    elif isinstance(element, Output | Rule):
        checked = result.result_for("expression")
        wanted: Type = "bool" if isinstance(element, Rule) else "unknown"
        result.expression = check_expression(element.expression, scope, checked, wanted)
    for slot, script in scripts_of(element).items():
        if script:
            result.blocks[slot] = check_script(script, scope, result.result_for(slot))
    return result


def _read_trigger(text: str, scope: Scope, result: ElementScripts) -> None:
    trigger, checked = parse_trigger(text), result.result_for("trigger")
    if trigger.error:
        checked.report(trigger.error, Source(text).whole)
    elif trigger.kind == "after":
        result.delay = check_delay(Source(text).cut(*trigger.spans[0]), scope, checked)
    elif trigger.kind == "choice":
        result.choice = check_words(Source(trigger.choice), scope, result.result_for("choice"))
    for name, span in zip(trigger.events, trigger.spans, strict=False):
        if name != "*":
            event = scope.names.events.get(name)
            checked.uses.append(NameUse("event", name, event.id if event else None, TextSpan(0, *span)))
