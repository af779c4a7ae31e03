"""Answers "How do I get here?"."""

from collections.abc import Callable
from typing import NamedTuple

from model.chart import HISTORY_KINDS, Chart
from model.explorer.completeness import completeness_of, summary_of
from model.explorer.search import Budget, Search
from model.explorer.witness import Witness
from model.simulation.playthrough import Playthrough


class Directions(NamedTuple):
    playthrough: Playthrough | None
    summary: str


def directions_to(
    chart: Chart, key: str, name: str, carry_on: Callable[[int], bool] | None = None
) -> Directions:
    """A shortest playthrough to a state, arrow or line of a resolved chart. Raises `CannotRun`."""
    search = Search(chart)
    is_history = key in chart.states and chart.states[key].kind in HISTORY_KINDS
    # A history is never entered itself, so the way to it is the way through an arrow into it.
    wanted = list(chart.tree.incoming(key)) if is_history else [key]
    search.run(Budget(), carry_on, until=wanted)
    if way := next((way for met, way in search.first.items() if met in wanted), None):
        title = f"A shortest way to {name}"
        return Directions(Witness(search, way).playthrough(title), f"{title} is in the simulator.")
    if completeness_of(search) == "complete" and not is_history:
        return Directions(None, f"There is no way to {name}. {summary_of(search)}")
    return Directions(None, f"No way to {name} was found. {summary_of(search)}")
