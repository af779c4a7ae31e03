"""Brings edits to settings into a run from its present step on, so that its past stays as it was."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from model.chart import Chart, Element, Value
from model.compiler.tuning import value_in_variant
from model.simulation.playthrough import SetVariable, Start
from model.simulation.timeline import Timeline


def only_retuned(old: Chart, new: Chart) -> bool:
    """Whether nothing that runs has changed but the values of settings."""
    changed = {field for field, value in new if value is not getattr(old, field)}
    return (
        bool(changed)
        and changed <= {"variables", "variants"}
        and _without_values(old) == _without_values(new)
    )


def _without_values(chart: Chart) -> list[Element]:
    variables = (each.but(default=None) if each.setting else each for each in chart.variables.values())
    return [*variables, *(each.but(values={}) for each in chart.variants.values())]


def values_for_run(timeline: Timeline, chart: Chart) -> dict[str, Value]:
    """What a version of the run's chart, resolved or not, gives to the settings of the run's variant."""
    if timeline.variant and timeline.variant not in chart.variants:
        return {}
    values, enums = {}, timeline.playable.program.enums.values()
    for running in timeline.playable.program.settings:
        setting = chart.variables.get(running.id, running)
        value = value_in_variant(setting, chart.variants.get(timeline.variant), enums)
        if setting.setting and setting.type == running.type and value is not None:
            values[setting.id] = value
    return values


def without_overrides(start: Start, settings: Collection[str]) -> Start:
    kept = (x for x in start.settings if not (isinstance(x, SetVariable) and x.variable in settings))
    return replace(start, settings=tuple(kept))


def pinned_start(timeline: Timeline, settings: Collection[str]) -> Start:
    """The run's start, made to give these settings the values that they had, whatever the chart says."""
    start, rows = timeline.start, timeline.playable.tables.variables
    values: Mapping[str, Value] = {key: timeline.step(0).after.variables[rows[key].slot] for key in settings}
    if start.snapshot is None:
        others = without_overrides(start, settings).settings
        return replace(start, settings=(*others, *(SetVariable(*each) for each in values.items())))
    # Loading may take arrows, so the values must be there before it. Lua saves an empty map as a list.
    saved = {
        "variables": {**(start.snapshot["variables"] or {}), **values},
        "assigned": sorted({*start.snapshot.get("assigned", ()), *values}),
    }
    return replace(start, snapshot=start.snapshot | saved)
