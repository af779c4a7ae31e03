"""Finds a shortest playthrough to an element, for "How Do I Get Here?"."""

from collections.abc import Callable
from typing import NamedTuple

from model.chart import HISTORY_KINDS, Chart
from model.explorer.completeness import completeness_of, summary_of
from model.explorer.search import Budget, StateSpaceSearch
from model.explorer.witness import Witness
from model.simulation.playthrough import Playthrough


class PathResult(NamedTuple):
    playthrough: Playthrough | None
    summary: str


def shortest_path_to(
    chart: Chart, key: str, name: str, carry_on: Callable[[int], bool] | None = None
) -> PathResult:
    """Searches a resolved chart for a state, a transition or a line. Raises `CannotRun`."""
    search = StateSpaceSearch(chart)
    key = next((each.id for each in search.program.phrases.values() if key in each.joined), key)
    is_history = key in chart.states and chart.states[key].kind in HISTORY_KINDS
    # A history is never active, so the search looks for a transition into it.
    transitions = search.program.transitions.values()
    wanted = [each.id for each in transitions if key in each.targets] if is_history else [key]
    if key in search.program.phrases and search.program.phrases[key].is_reason:
        return PathResult(None, "The search does not follow locks. Ask for the line above the menu instead.")
    search.run(Budget(), carry_on, until=wanted)
    if edge := next((edge for reached, edge in search.first_edge.items() if reached in wanted), None):
        title = f"A shortest way to {name}"
        return PathResult(Witness(search, edge).playthrough(title), f"{title} is in the simulator.")
    if completeness_of(search) == "complete" and not is_history:
        return PathResult(None, f"There is no way to {name}. {summary_of(search)}")
    return PathResult(None, f"No way to {name} was found. {summary_of(search)}")
