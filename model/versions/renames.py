"""Repeats one version's renames in others, so that a rename counts as one change, not one for every use."""

from collections.abc import Iterator
from contextlib import suppress

from model.chart import Chart, Enum, Named, Option, Parameter, State
from model.edits.renaming import rename
from model.errors import InputError
from model.script.references import find_named, parameters_of
from model.script.rewriting import keep_references


def names_in(chart: Chart) -> dict[str, str]:
    """The name of every state, declaration, field and option, by id."""
    return {each.id: each.name for each in _named(chart)}


def _named(chart: Chart) -> Iterator[Named | Parameter | Option]:
    for element in chart.elements():
        if isinstance(element, Named):
            yield element
            yield from element.options if isinstance(element, Enum) else parameters_of(element)


def rename_in_all(charts: list[Chart], names: dict[str, str]) -> list[Chart]:
    """Each rename is made in all of the charts or, if one of them refuses it, in none."""
    states = {key for key in names if isinstance(find_named(charts[0], key), State)}
    charts = [
        keep_references(
            chart, chart.put(*(chart.states[k].but(name=names[k]) for k in states if k in chart.states))
        )
        for chart in charts
    ]
    waiting = [key for key in names if key not in states]
    while waiting:
        # One rename may be waiting for another to free its name.
        before = list(waiting)
        for key in before:
            with suppress(InputError):
                charts = [rename(chart, key, names[key]) for chart in charts]
                waiting.remove(key)
        if waiting == before:
            break
    return charts
