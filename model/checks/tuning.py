"""Finds values in variants that a character would not get as they are written."""

from collections.abc import Iterator
from functools import partial

from model.checks.context import CheckContext
from model.checks.finding import Finding, Fix
from model.compiler.tuning import settings_of, within_range
from model.edits.tuning import set_value, without_values
from model.script.typed_values import format_value


def variant_values(context: CheckContext) -> Iterator[Finding]:
    settings = settings_of(context.chart.variables)
    enums = context.chart.enums.values()
    # A link that cannot be followed hides its settings.
    knows_all = not any(each.code in ("link", "leftover") for each in context.analysis.problems)
    for variant in context.own.variants.values():
        if knows_all and (stale := variant.values.keys() - settings.keys()):
            message = (
                f"The variant {variant.name} has a value for something that is gone, or is not a setting. "
                "It has no effect, so remove it."
            )
            fix = Fix("Remove It", partial(without_values, settings=stale))
            yield Finding("variant-value", variant.id, message, fixes=(fix,))
        for key, setting in settings.items():
            nearest = within_range(setting, variant.values[key], enums) if key in variant.values else None
            if isinstance(nearest, int | float) and nearest != variant.values[key]:
                message = (
                    f"The variant {variant.name} gives {setting.name} {format_value(variant.values[key])}, "
                    f"which is outside its range, so it gets {format_value(nearest)}. Change one of them."
                )
                change = partial(set_value, setting=setting, variant_id=variant.id, value=nearest)
                fix = Fix(f"Make It {format_value(nearest)}", change)
                yield Finding("variant-value", variant.id, message, fixes=(fix,))
