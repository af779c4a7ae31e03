"""What changes to enums, and to the types that name them, do to saves."""

from collections.abc import Iterator

from model.chart import Chart, Enum, Option, Variable
from model.chart.value_types import enum_name, is_set
from model.checks.saves.effect import SaveEffect
from model.compiler.declarations import given_default
from model.edits.enums import typed_by
from model.script.scope import Names


def option_effects(old: Chart, new: Chart) -> Iterator[SaveEffect]:
    before, now = Names(old), Names(new)
    for key, variable in new.variables.items():
        was = old.variables.get(key)
        if was and variable.game and not enum_name(was.type) and enum_name(variable.type):
            message = (
                f"{variable.name} now holds options of {enum_name(variable.type)}, and the game saves it. "
                "Have the game replace any other value, such as an empty text, when it loads a save."
            )
            yield SaveEffect("save-option", "warning", key, message)
        if was and (earlier := before.enum_of(was.type)) and (enum := now.enum_of(variable.type)):
            for option in earlier.options:
                if message := _fate(option, enum, variable, new):
                    yield SaveEffect("save-option", "warning", key, message)
    for earlier in old.enums.values():
        present = new.enums.get(earlier.id) or now.enums.get(earlier.name)
        if present and any(not isinstance(each, Variable) for each in typed_by(new, present)):
            for option in (each for each in earlier.options if not _successor(each, present)):
                message = (
                    f"{present.name}.{option.name} was deleted. An event or command waiting in a save "
                    f"gets {present.options[0].name} instead, or a set without it."
                )
                yield SaveEffect("save-option", "info", present.id, message)


def _successor(option: Option, enum: Enum) -> Option | None:
    return next((each for each in enum.options if each.id == option.id), None) or enum.option(option.name)


def _fate(option: Option, enum: Enum, variable: Variable, chart: Chart) -> str:
    successor, name = _successor(option, enum), variable.name
    if variable.game and not (successor and successor.name == option.name):
        change = f"is now called {successor.name}" if successor else "was deleted"
        return (
            f"{enum.name}.{option.name} {change}, and the game saves {name} itself, by name. "
            f"Have the game replace {option.name} when it loads a save."
        )
    if successor:
        return ""
    if is_set(variable.type):
        return f"{enum.name} no longer has {option.name}, so it is dropped from {name} in saves."
    start = given_default(variable, [enum])
    return f"{enum.name} no longer has {option.name}, so where a save's {name} was that, it becomes {start}."


def type_change(before: Variable, now: Variable) -> str:
    """For a variable that holds options in either version. Empty if only its options may matter."""
    enum = enum_name(now.type)
    if not enum:
        return "" if now.type == "text" else "no longer holds options, so its saved value is reset"
    if before.type == "text":
        return f"now holds options of {enum}. A saved text is matched by name, and any other is lost"
    if not enum_name(before.type):
        return f"now holds options of {enum}, so its saved value is reset"
    if is_set(before.type) and not is_set(now.type):
        return "is no longer a set, so it is reset unless a save's set had exactly one option"
    return ""
