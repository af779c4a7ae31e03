"""Finds playthroughs that together cover given transitions and lines."""

from collections.abc import Collection

from model.chart import Chart
from model.explorer.explorer import Explorer
from model.explorer.search import Budget
from model.simulation.playthrough import Playthrough

_BUDGET = Budget(situations=300_000, megabytes=150, seconds=10)


def covering_playthroughs(
    chart: Chart, transitions: Collection[str], lines: Collection[str]
) -> list[Playthrough]:
    """Covers what the search can reach in a resolved chart. Raises `CannotRun`."""
    explorer, wanted = Explorer(chart), {*transitions, *lines}
    explorer.run(_BUDGET, until=sorted(wanted))
    recorder, found = explorer.recorder, []
    # Deepest first, since a long path also covers many nearer targets.
    for key, edge in reversed(explorer.space.first_edge.items()):
        if key in wanted:
            path = recorder.witnesses.path(recorder.record(edge))
            wanted.difference_update(reached for step in path for reached in step.reached)
            found.append(recorder.playthrough(edge))
    return found[::-1]
