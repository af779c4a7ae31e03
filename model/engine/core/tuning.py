"""Settings and variants. A setting is a variable that scripts only read.

Its value is the character's own override, or else its variant's, or else the chart's. The overrides are
the settings in `Machine.assigned`, and only they are saved.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from model.engine.core.enums import for_game
from model.engine.core.failures import is_free, refuse
from model.engine.core.tables import VARIANT_SLOT
from model.engine.core.variables import assign_variable, store_variable
from model.engine.primitives import describe, map_in, text_in

if TYPE_CHECKING:
    from model.engine.core.machine import FailureKind, Machine
    from model.engine.core.tables import Tables, VariableRow, VariantRow
    from model.engine.primitives import Json, Value


def configure_machine(m: Machine, variant: Json, overrides: Json) -> bool:
    """Gives a new machine a variant by name, and settings by name. Either may be None. False if refused."""
    if variant is not None and not _select_named_variant(m, variant):
        return False
    if overrides is None:
        return True
    given = map_in(overrides)
    if given is None:
        refuse("type", f"settings are given as names with values, not as {describe(overrides)}")
        return False
    for name in sorted(given):
        setting = _required_setting(m, name, "value")
        if setting is None or not override_setting(m, setting, given[name]):
            return False
    return True


def _select_named_variant(m: Machine, given: Json) -> bool:
    names: list[str] = []
    for variant in m.tables.variants:
        if variant.name == text_in(given):
            _select_variant(m, variant)
            return True
        names.append(variant.name)
    refuse("value", f"{m.tables.key} has no variant {describe(given)}; it has {_listing(names)}")
    return False


def resume_variant(m: Machine, id: str) -> None:
    """Gives a new machine the variant that a save names. If that is gone, the chart's own values stay."""
    variant = _variant_with_id(m.tables, id)
    if variant is not None:
        _select_variant(m, variant)
    elif id != "":
        m.facade.warn(f"{m.tables.key}: a save's variant has been deleted, so it takes the default settings")


def _select_variant(m: Machine, variant: VariantRow) -> None:
    m.variables[VARIANT_SLOT] = variant.id
    for id in sorted(variant.values):
        m.variables[m.tables.variables[id].slot] = variant.values[id]


def _variant_with_id(tables: Tables, id: str | None) -> VariantRow | None:
    for variant in tables.variants:
        if variant.id == id:
            return variant
    return None


def variant_name(m: Machine) -> str | None:
    variant = _variant_with_id(m.tables, text_in(m.variables.get(VARIANT_SLOT)))
    return None if variant is None else variant.name


def inherited_value(m: Machine, variable: VariableRow) -> Value:
    """What it is without an override."""
    variant = _variant_with_id(m.tables, text_in(m.variables.get(VARIANT_SLOT)))
    return variable.default if variant is None else variant.values.get(variable.id, variable.default)


def setting_names(tables: Tables) -> list[str]:
    names: list[str] = []
    for variable in tables.states[0].variables:
        if variable.setting:
            names.append(variable.name)
    return names


def _required_setting(m: Machine, name: str, kind: FailureKind) -> VariableRow | None:
    for variable in m.tables.namesakes.get(name, []):
        if variable.setting:
            return variable
    known = _listing(setting_names(m.tables))
    refuse(kind, f"{m.tables.key} has no setting {describe(name)}; it has {known}")
    return None


def _listing(names: list[str]) -> str:
    return ", ".join(names) if names else "none"


def read_setting(m: Machine, name: str) -> Json:
    setting = _required_setting(m, name, "name")
    return None if setting is None else for_game(m.tables, m.variables[setting.slot], setting.type)


def write_setting(m: Machine, name: str, given: Json) -> None:
    """Sets the character's own override. None removes it."""
    setting = _required_setting(m, name, "name")
    if setting is not None:
        override_setting(m, setting, given)


def override_setting(m: Machine, setting: VariableRow, given: Json) -> bool:
    if given is not None:
        return assign_variable(m, setting, given)
    if not is_free(m):
        return False
    store_variable(m, setting, inherited_value(m, setting))
    m.assigned = m.assigned.copy()
    m.assigned.pop(setting.id, None)
    return True
