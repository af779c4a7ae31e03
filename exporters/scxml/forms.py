"""Rewrites the forms in a line as conditions, since SCXML knows no plural rules."""

from collections.abc import Iterator

from exporters.losses import Losses
from model.chart import Value
from model.script.nodes import CompareExpr, ConstExpr, Expr, Markup, Template
from model.script.selections import ValueUse, value_uses
from model.script.syntax.forms import CLOSERS, EXACT, SELECTORS, is_form

_NEVER = ConstExpr("bool", False)


def as_conditions(words: Template, losses: Losses) -> Iterator[str | Expr | Markup]:
    uses = {each.place: each for each in value_uses(words)}
    selectors: list[ValueUse] = []
    for place, part in enumerate(words):
        use = uses.get(place)
        if use and use.number_format:
            losses.add("Numbers lose their format", use.value.text)
        if use and use.keyword in SELECTORS:
            selectors.append(use)
        elif not isinstance(part, Markup):
            yield part
        elif is_form(part.tag):
            yield Markup("if" if place == selectors[-1].place + 1 else "elif")
            yield _test(selectors[-1], part.tag, losses)
        elif part.tag in CLOSERS:
            selectors.pop()
            yield Markup("/if")
        else:
            yield part


def _test(selector: ValueUse, form: str, losses: Losses) -> Expr:
    value = selector.value
    if form == "other":
        return ConstExpr("bool", True)
    if value.uses("chance", "random"):
        losses.add("Dice are rolled again for each form of a line", value.text)
    if not form.startswith(EXACT):
        losses.add("Plurals and ordinals take the form one for 1, and other for the rest", value.text)
        return CompareExpr((value, ConstExpr("int", 1)), ("==",)) if form == "one" else _NEVER
    text = form.removeprefix(EXACT)
    wanted: Value = float(text) if value.type in ("int", "float") else text
    constant = ConstExpr(value.type, text == "true" if value.type == "bool" else wanted)
    return CompareExpr((value, constant), ("==",))
