"""Checks every piece of script that an element holds. Checks, renames and the compiler start here."""

from dataclasses import dataclass, field, replace

from model.chart import Element, Output, Rule, Transition, scripts_of
from model.script.diagnostics import CheckResult
from model.script.nodes import UNKNOWN, Block, Expr, Template, Type
from model.script.scope import Names, Scope
from model.script.syntax.expressions import parse_expression
from model.script.syntax.source import SourceText
from model.script.syntax.triggers import parse_trigger
from model.script.typecheck.context import LineContext
from model.script.typecheck.delays import check_delay
from model.script.typecheck.expressions import check_expression, check_value
from model.script.typecheck.scripts import check_script
from model.script.typecheck.statements import NOTHING_LOCKS, check_reason
from model.script.typecheck.words import check_template


@dataclass(slots=True)
class ElementScripts:
    results: dict[str, CheckResult] = field(default_factory=dict)
    """Diagnostics and uses, by the name of the element's field: `trigger`, `guard`, `enter`, `expression`...

    Spans count within that field's text, except that those in a choice count within its unquoted words,
    under the name `choice`. A guard, a trigger or an expression is one line, whatever it holds.
    """
    blocks: dict[str, Block] = field(default_factory=dict)
    guard: Expr | None = None
    delay: Expr | None = None
    weight: Expr | None = None
    cooldown: Expr | None = None
    choice: Template = ()
    reason: Template | None = None
    expression: Expr | None = None

    def result_for(self, name: str) -> CheckResult:
        return self.results.setdefault(name, CheckResult())


def check_element(element: Element, names: Names) -> ElementScripts:
    scope, result = names.scope(element), ElementScripts()
    if isinstance(element, Transition):
        check_trigger(element.trigger, scope, result)
        if element.guard.strip():
            result.guard = check_expression(element.guard, scope, result.result_for("guard"), "bool")
        elif (reason := parse_trigger(element.trigger).reason_source) and not result.cooldown:
            LineContext(scope, result.result_for("trigger")).report(NOTHING_LOCKS, reason.span)
    elif isinstance(element, Output | Rule):
        checked = result.result_for("expression")
        wanted: Type = "bool" if isinstance(element, Rule) else "unknown"
        result.expression = check_expression(element.expression, scope, checked, wanted)
    for slot, script in scripts_of(element).items():
        if script:
            own_scope = names.scope(element, slot)
            result.blocks[slot] = check_script(script, own_scope, result.result_for(slot), slot == "scene")
    return result


def check_trigger(text: str, scope: Scope, scripts: ElementScripts) -> None:
    trigger, context = parse_trigger(text), LineContext(scope, scripts.result_for("trigger"))
    if trigger.error:
        context.report(trigger.error, SourceText(text).span)
    elif trigger.kind == "after":
        scripts.delay = check_delay(trigger.delay_source, context)
    elif trigger.kind == "choice":
        scripts.choice = check_template(
            SourceText(trigger.choice), LineContext(scope, scripts.result_for("choice"))
        )
        scripts.reason = check_reason(trigger.reason_source, context) if trigger.reason_source else None
    if trigger.cooldown:
        scripts.cooldown = _check_cooldown(trigger.cooldown, context, trigger.kind != "choice")
    if trigger.weight:
        scripts.weight = _check_weight(trigger.weight, context)
    for name, span in zip(trigger.events, trigger.spans, strict=False):
        if scope.names_event(name):
            event = scope.names.events.get(name)
            context.use("event", name, event.id if event else None, span)


def _check_weight(source: SourceText, context: LineContext) -> Expr:
    state = context.scope.names.chart.states.get(context.scope.state or "")
    if state and state.kind != "decision":
        message = "Only a branch of a decision has a weight. If this is an event, put it in `backticks`."
        context.report(message, source.span)
        return UNKNOWN
    weight = check_value(parse_expression(source), context, "float")
    if weight.op == "const" and weight.type == "float" and weight.number < 0:
        context.report("A weight is 0 or more.", source.span)
    return weight


def _check_cooldown(source: SourceText, context: LineContext, may_be_event: bool) -> Expr:
    errors = context.result.diagnostics
    count, length = len(errors), check_delay(source, context)
    if may_be_event and len(errors) > count and source.text.replace(" ", "").isalpha():
        hint = "If this is all the name of an event, put it in `backticks`."
        errors[count] = replace(errors[count], message=f"{errors[count].message} {hint}")
    return length
