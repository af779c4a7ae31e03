"""Playthroughs that between them take given arrows and say given lines."""

from collections.abc import Collection

from model.chart import Chart
from model.explorer.search import Budget, Search
from model.explorer.witness import Witness
from model.simulation.playthrough import Playthrough

_BUDGET = Budget(situations=300_000, megabytes=150, seconds=10)


def cover(chart: Chart, arrows: Collection[str], lines: Collection[str]) -> list[Playthrough]:
    """Takes a resolved chart, and leaves out what it cannot reach. Raises `CannotRun`."""
    search, wanted = Search(chart), {*arrows, *lines}
    if wanted:
        search.run(_BUDGET, until=wanted)
    found: list[Playthrough] = []
    # The farthest first, as the way there passes much that is nearer.
    for key, way in reversed(search.first.items()):
        if key in wanted:
            witness = Witness(search, way)
            wanted.difference_update(met for step in witness.steps for met in step.met)
            found.append(witness.playthrough())
    return found[::-1]
