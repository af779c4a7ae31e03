"""Making and changing settings and variants."""

from collections.abc import Callable, Collection

from model.chart import Chart, Enum, Value, Variable, Variant
from model.chart.ids import new_id
from model.compiler.tuning import why_wrong, within_range
from model.errors import InputError
from model.project.sharing import NO_SHARED, with_shared
from model.script.naming import check_name, numbered
from model.script.typed_values import format_value


def add_setting(
    chart: Chart, name: str = "", default: float = 1.0, shared: Chart = NO_SHARED
) -> tuple[Chart, str]:
    """A number of the type of `default`. With no name, it gets a free one."""
    seen = with_shared(chart, shared)
    taken = {each.name for each in seen.variables.values()}
    setting = Variable(
        id=new_id(),
        name=name or numbered("new_setting", taken),
        type="int" if isinstance(default, int) else "float",
        default=default,
        setting=True,
    )
    check_name(seen, setting)
    if setting.name in taken:
        raise InputError(f"A state has its own variable called {name}. Choose another name.")
    return chart.put(setting), setting.id


def mark_setting(chart: Chart, variable: Variable, is_setting: bool) -> Chart:
    """Makes a variable a setting, or a setting a variable, for which variants then hold no values."""
    if is_setting:
        return chart.put(variable.but(setting=True, state=None, game=False))
    return without_values(chart.put(variable.but(setting=False)), {variable.id})


def without_values(chart: Chart, settings: Collection[str]) -> Chart:
    """Removes what the variants hold for these settings."""
    changed = [
        variant.but(values={key: value for key, value in variant.values.items() if key not in settings})
        for variant in chart.variants.values()
        if any(key in settings for key in variant.values)
    ]
    return chart.put(*changed) if changed else chart


def with_values_changed(chart: Chart, setting: str, change: Callable[[Value], Value | None]) -> Chart:
    """Changes each value that a variant holds for a setting. Where that gives None, the variant inherits."""
    for variant in [each for each in chart.variants.values() if setting in each.values]:
        values = {**variant.values, setting: change(variant.values[setting])}
        chart = chart.put(variant.but(values={key: x for key, x in values.items() if x is not None}))
    return chart


def add_variant(chart: Chart, original: Variant | None = None) -> tuple[Chart, str]:
    """A new variant under a free name, which inherits everything or else duplicates `original`."""
    taken = {each.name for each in chart.variants.values()}
    name = numbered(f"{original.name}_copy" if original else "new_variant", taken)
    variant = original.but(id=new_id(), name=name) if original else Variant(id=new_id(), name=name)
    return chart.put(variant), variant.id


def set_value(
    chart: Chart, setting: Variable, variant_id: str, value: Value | None, enums: Collection[Enum] = ()
) -> Chart:
    """Sets a variant's value, which None makes inherited again. With no `variant_id`, sets the default.

    The setting may be a linked chart's, whose default cannot be set from here.
    """
    if value is not None:
        value = _checked(setting, value, enums)
    if not variant_id:
        if setting.id not in chart.variables:
            raise InputError(f"{setting.name} belongs to a linked chart. Change its default there.")
        return chart.put(chart.variables[setting.id].but(default=value))
    variant = chart.variants[variant_id]
    values = {**variant.values, setting.id: value}
    return chart.put(variant.but(values={key: each for key, each in values.items() if each is not None}))


def _checked(setting: Variable, value: Value, enums: Collection[Enum]) -> Value:
    nearest: Value | None = within_range(setting, value, enums)
    if nearest is None:
        raise InputError(f"{why_wrong(setting, value, enums)}.")
    if not isinstance(nearest, str) and nearest != value:
        end = "lowest" if float(value) < float(nearest) else "highest"
        raise InputError(f"The {end} value of {setting.name} is {format_value(nearest)}.")
    return nearest
