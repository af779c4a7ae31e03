"""Settings and variants: what can be wrong with them, and the values that a program is given."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from model.chart import Chart, Enum, Value, Variable, Variant
from model.chart.value_types import enum_name
from model.compiler.declarations import given_default
from model.compiler.diagnostics import ChartDiagnostic
from model.compiler.enums import enum_row
from model.engine.core.enums import as_options, wrong_options
from model.engine.core.values import as_type, wrong_type


def settings_of(variables: Mapping[str, Variable]) -> dict[str, Variable]:
    return {key: each for key, each in variables.items() if each.setting}


def check_tuning(chart: Chart) -> Iterator[ChartDiagnostic]:
    settings = settings_of(chart.variables)
    for setting in settings.values():
        if setting.game or setting.state is not None:
            owner = "the game" if setting.game else "a state"
            message = f"{setting.name} is a setting, so it cannot belong to {owner}. Give it to the chart."
            yield ChartDiagnostic("declaration", setting.id, message)
    names, enums = Counter[str](), chart.enums.values()
    for variant in chart.variants.values():
        names[variant.name] += 1
        if not variant.name.strip():
            yield ChartDiagnostic("declaration", variant.id, "A variant has no name. Give it one.")
        elif names[variant.name] > 1:
            message = f"Two variants are called {variant.name}. Rename or delete one."
            yield ChartDiagnostic("same-name", variant.id, message)
        for key, value in variant.values.items():
            if key in settings and within_range(settings[key], value, enums) is None:
                cause = why_wrong(settings[key], value, enums)
                message = f"{settings[key].name} is wrong in the variant {variant.name}: {cause}."
                yield ChartDiagnostic("declaration", variant.id, message)


def why_wrong(variable: Variable, value: Value, enums: Collection[Enum]) -> str:
    """Why `within_range` gave nothing."""
    row = enum_row(enums, variable.type)
    if row is None and (missing := enum_name(variable.type)):
        return f"there is no enum called {missing}"
    return wrong_options(row, value) if row else wrong_type(value, variable.type)


def within_range(variable: Variable, value: Value, enums: Collection[Enum]) -> Any:
    """A value of the variable's type, moved into its range. None if it is of another type."""
    row = enum_row(enums, variable.type)
    given: Any = as_options(row, value) if row else as_type(value, variable.type)
    if given is not None and variable.type in ("int", "float"):
        low, high = (as_type(each, variable.type) for each in (variable.minimum, variable.maximum))
        given = given if low is None else max(given, low)
        given = given if high is None else min(given, high)
    return given


def value_in_variant(setting: Variable, variant: Variant | None, enums: Collection[Enum]) -> Any:
    """What a character of that variant, or of none, gets. None if it is of the wrong type."""
    default = given_default(setting, enums)
    return within_range(setting, variant.values.get(setting.id, default) if variant else default, enums)


def lower_variants(chart: Chart) -> dict[str, Variant]:
    """Leaves out values for what is no longer a setting."""
    settings = settings_of(chart.variables)
    return {
        variant.id: variant.but(
            values={
                key: within_range(setting, variant.values[key], chart.enums.values())
                for key, setting in settings.items()
                if key in variant.values
            }
        )
        for variant in chart.variants.values()
    }
