"""Finds playthroughs that together cover given transitions and lines."""

from collections.abc import Collection

from model.chart import Chart
from model.explorer.search import Budget, StateSpaceSearch
from model.explorer.witness import Witness
from model.simulation.playthrough import Playthrough

_BUDGET = Budget(situations=300_000, megabytes=150, seconds=10)


def covering_playthroughs(
    chart: Chart, transitions: Collection[str], lines: Collection[str]
) -> list[Playthrough]:
    """Covers what the search can reach in a resolved chart. Raises `CannotRun`."""
    search = StateSpaceSearch(chart)
    wanted = {*transitions, *lines}
    if wanted:
        search.run(_BUDGET, until=wanted)
    found: list[Playthrough] = []
    # Deepest first, since a long path also covers many nearer targets.
    for key, edge in reversed(search.first_edge.items()):
        if key in wanted:
            witness = Witness(search, edge)
            wanted.difference_update(reached for step in witness.steps for reached in step.reached)
            found.append(witness.playthrough())
    return found[::-1]
