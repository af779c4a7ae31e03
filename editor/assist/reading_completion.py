"""Completes what a script may read of the project's other characters."""

from collections.abc import Iterator

from model.chart.cast import Reading
from model.script.scope import Names


def character_keys(names: Names, prefix: str) -> list[str]:
    """Nothing until a letter is typed, since listing them reads every chart."""
    cast = names.chart.cast
    if cast is None or not prefix:
        return []
    return [key for key in cast.character_keys() if key != names.chart.key]


def state_readings(names: Names, typed: str) -> Iterator[Reading]:
    """Those of the character whose key stands before the first slash."""
    key, slash, _ = typed.partition("/")
    outline = names.chart.cast.outline(key) if names.chart.cast and slash else None
    if outline:
        yield from map(outline.state_reading, outline.states)


def output_readings(names: Names, key: str) -> Iterator[Reading]:
    outline = names.chart.cast.outline(key) if names.chart.cast and key.isidentifier() else None
    if outline:
        yield from filter(None, map(outline.output_reading, outline.outputs))
