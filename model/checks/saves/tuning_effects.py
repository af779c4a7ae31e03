"""The effects on saves of changes to settings and variants."""

from collections.abc import Iterator

from model.checks.saves.effect import SaveEffect
from model.compiler.program import Program
from model.compiler.tuning import value_in_variant
from model.script.typed_values import format_value
from model.wording import listed


def tuning_effects(old: Program, new: Program) -> Iterator[SaveEffect]:
    yield from _variant_effects(old, new)
    for key in (key for key in new.variables if key in old.variables):
        before, now = old.variables[key], new.variables[key]
        if before.setting and now.setting:
            yield from _setting_effects(old, new, key)
        elif before.setting and not now.game:
            message = (
                f"{now.name} is no longer a setting. Saves keep a value that the game gave it, "
                "and otherwise take its starting value, whatever their variant."
            )
            yield SaveEffect("save-setting", "warning", key, message)
        elif now.setting and not before.game:
            message = (
                f"{now.name} is now a setting, so saves take the chart's value unless the game set it. "
                "Format 1 saves cannot tell, and keep their value."
            )
            yield SaveEffect("save-setting", "info" if key in old.constants else "warning", key, message)


def _variant_effects(old: Program, new: Program) -> Iterator[SaveEffect]:
    for key, before in old.variants.items():
        now = new.variants.get(key)
        if now is None:
            message = (
                f"The variant {before.name} was deleted, so its saves take the default settings "
                "and keep their own overrides."
            )
            yield SaveEffect("save-variant", "warning", "", message)
        elif now.name != before.name:
            message = (
                f"The variant {before.name} is now {now.name}. Saves follow it; game code must be changed."
            )
            yield SaveEffect("save-variant", "info", key, message)


def _setting_effects(old: Program, new: Program, key: str) -> Iterator[SaveEffect]:
    before, now = old.variables[key], new.variables[key]
    if now.name != before.name:
        message = f"The setting {before.name} is now {now.name}. Saves follow it; game code must be changed."
        yield SaveEffect("save-setting", "info", key, message)
    changes = []
    for variant in ("", *(each for each in new.variants if each in old.variants)):
        was = value_in_variant(before, old.variants.get(variant), old.enums.values())
        value = value_in_variant(now, new.variants.get(variant), new.enums.values())
        if was != value:
            whose = f"for {new.variants[variant].name}" if variant else "by default"
            changes.append(f"from {format_value(was)} to {format_value(value)} {whose}")
    if changes:
        message = f"{now.name} goes {listed(changes)}. Saves take that, unless the game overrode it."
        yield SaveEffect("save-setting", "info", key, message)
