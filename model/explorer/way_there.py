"""Finds a short playthrough to one element, for "How Do I Get Here?"."""

from collections.abc import Callable
from typing import NamedTuple

from model.chart import HISTORY_KINDS, Chart
from model.explorer.completeness import summary_of
from model.explorer.explorer import Explorer
from model.explorer.search import Budget
from model.explorer.verdicts import Reasons
from model.project.context import NO_CONTEXT, ChartContext
from model.simulation.playthrough import Playthrough
from model.storage.library import SAVED, Library


class PathResult(NamedTuple):
    playthrough: Playthrough | None
    summary: str


def way_to(
    chart: Chart,
    key: str,
    name: str,
    carry_on: Callable[[int], bool] | None = None,
    chart_context: ChartContext = NO_CONTEXT,
    library: Library = SAVED,
) -> PathResult:
    """Searches a resolved chart for a state, a transition or a line. Raises `CannotRun`."""
    explorer = Explorer(chart, chart_context, library)
    program = explorer.space.program
    key = next((each.id for each in program.phrases.values() if key in each.joined), key)
    is_history = key in chart.states and chart.states[key].kind in HISTORY_KINDS
    # A history is never active, so the search looks for a transition into it.
    wanted = (
        [each.id for each in program.transitions.values() if key in each.targets] if is_history else [key]
    )
    if key in program.phrases and program.phrases[key].is_reason:
        return PathResult(None, "The search does not follow locks. Ask for the line above the menu instead.")
    explorer.run(Budget(), carry_on, until=wanted)
    if edge := next((edge for reached, edge in explorer.space.first_edge.items() if reached in wanted), None):
        title = f"A way to {name}"
        return PathResult(explorer.recorder.playthrough(edge, title), f"{title} is in the simulator.")
    if (target := explorer.targets.get(key)) is None:
        return PathResult(None, f"No way to {name} was found. {summary_of(explorer)}")
    if explorer.is_impossible(key):
        return PathResult(None, f"There is no way to {name}. {Reasons(explorer).why_impossible(target)}")
    return PathResult(None, f"No way to {name} was found. {Reasons(explorer).why_unknown(target)}")
