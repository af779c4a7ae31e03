"""Measures what a chart's scenarios cover, and generates scenarios for the rest."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from threading import Event

from model.chart import HISTORY_KINDS, Chart
from model.scenarios.execution import run_scenario
from model.scenarios.generation import record_scenario
from model.scenarios.scenario import Scenario
from model.scenarios.suite import ScenarioCase
from model.simulation.playable import PlayableChart
from model.simulation.playthrough import Playthrough


@dataclass(frozen=True)
class Coverage:
    """Whether a scenario reached each state, transition and line, by id."""

    states: dict[str, bool]
    transitions: dict[str, bool]
    lines: dict[str, bool]

    def __str__(self) -> str:
        tables = (("arrow", self.transitions), ("state", self.states), ("line", self.lines))
        return ", ".join(
            f"{sum(x.values())} of {len(x)} {name}{'s' * (len(x) != 1)}" for name, x in tables if x
        )

    @property
    def missed(self) -> set[str]:
        """The transitions and lines that no scenario reached."""
        return {key for key, reached in (self.transitions | self.lines).items() if not reached}


def coverage_of(playable: PlayableChart, cases: Iterable[ScenarioCase]) -> Coverage:
    program = playable.program
    reached = {key for each in cases if each.result for key in each.result.reached}
    return Coverage(
        {key: key in reached for key, each in program.states.items() if each.kind not in HISTORY_KINDS},
        {key: key in reached for key in program.transitions},
        {
            key: key in reached
            for key, each in program.phrases.items()
            if not (each.is_choice or each.is_reason)
        },
    )


def covering_scenarios(
    playable: PlayableChart, coverage: Coverage, cancelled: Event | None = None
) -> list[Scenario]:
    """Generates scenarios that each add coverage.

    Given `cancelled`, the explorer runs in a worker process.
    """
    from model.explorer.search_process import run_in_process

    missed, scenarios = coverage.missed, []
    search = partial(
        _explore, playable.chart, missed & coverage.transitions.keys(), missed & coverage.lines.keys()
    )
    found = run_in_process(search, lambda _: None, cancelled, cancelled) if cancelled else search()
    for playthrough in found or ():
        scenario = record_scenario(playable, playthrough)
        if gained := missed & run_scenario(scenario, playable).reached:
            missed -= gained
            scenarios.append(scenario)
    return scenarios


def _explore(
    chart: Chart, transitions: set[str], lines: set[str], carry_on: object = None
) -> list[Playthrough]:
    from model.explorer.covering_playthroughs import covering_playthroughs

    return covering_playthroughs(chart, transitions, lines)
