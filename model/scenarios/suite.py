"""Runs all of a chart's scenarios, and updates their files after renames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from model.chart import Chart
from model.errors import InputError
from model.project.context import ChartContext
from model.project.linker import resolve
from model.project.loader import load_context
from model.scenarios.execution import ScenarioFailure, ScenarioResult, run_scenario
from model.scenarios.files import load_scenario, save_scenario, scenario_files, title_of
from model.scenarios.names import ScenarioNames
from model.scenarios.scenario import Scenario
from model.simulation.playable import PlayableChart, compile_playable
from model.storage.library import SAVED, Library


@dataclass(frozen=True)
class ScenarioCase:
    file: Path
    title: str
    result: ScenarioResult | None
    """The result, or None if the file could not be read."""
    failure: ScenarioFailure | None


class Baseline:
    """An earlier version of the chart, used to resolve the names and texts that have no stored ids."""

    def __init__(self, chart: Chart, path: Path) -> None:
        self.chart = chart
        self._path = path
        self._compiled: tuple[ScenarioNames, PlayableChart | None] | None = None
        self._cache: dict[Path, tuple[Scenario, Scenario]] = {}

    def with_ids(self, scenario: Scenario, file: Path) -> Scenario:
        if file not in self._cache or self._cache[file][0] != scenario:
            if self._compiled is None:
                context = load_context(self.chart, self._path)
                self._compiled = (
                    ScenarioNames(resolve(self.chart, context)),
                    _compile_or_none(self.chart, context),
                )
            name_table, playable = self._compiled
            resolved = name_table.with_ids(scenario)
            learned = run_scenario(resolved, playable).scenario.phrase_references if playable else {}
            self._cache[file] = (
                scenario,
                Scenario(scenario.statements, resolved.ids, {**learned, **scenario.phrase_references}),
            )
        resolved = self._cache[file][1]
        return Scenario(scenario.statements, resolved.ids, resolved.phrase_references)

    def learn(self, file: Path, run: Scenario, name_table: ScenarioNames) -> None:
        """Stores the ids found by a run, for names and texts that are newer than the baseline."""
        self._cache[file] = self._cache[file][0], name_table.with_ids(run)


def _compile_or_none(chart: Chart, context: ChartContext) -> PlayableChart | None:
    try:
        return compile_playable(chart, context)
    except InputError:
        return None


def run_suite(
    playable: PlayableChart,
    path: Path,
    files: Iterable[Path] | None = None,
    baseline: Baseline | None = None,
    cancelled: Event | None = None,
) -> list[ScenarioCase]:
    cases = []
    for file in scenario_files(path) if files is None else files:
        try:
            scenario = load_scenario(file)
        except InputError as error:
            reason = f"{error.place}: {error.cause}" if error.place else f"it {error.cause}"
            cases.append(ScenarioCase(file, title_of(file, path), None, ScenarioFailure(reason)))
            continue
        result = run_scenario(
            baseline.with_ids(scenario, file) if baseline else scenario, playable, cancelled
        )
        if baseline:
            baseline.learn(file, result.scenario, ScenarioNames(playable.chart))
        cases.append(ScenarioCase(file, title_of(file, path), result, result.failure))
    return cases


def follow_renames(
    chart: Chart, path: Path, baseline: Baseline, library: Library = SAVED
) -> Sequence[InputError]:
    """Rewrites the scenarios whose names or texts are out of date. Returns the errors in writing them."""
    if not (files := scenario_files(path)):
        return []
    context = load_context(chart, path, library)
    name_table = ScenarioNames(resolve(chart, context))
    playable = _compile_or_none(chart, context)
    errors = []
    for file in files:
        try:
            written = load_scenario(file)
        except InputError:
            continue  # The Scenarios panel and `cuechart test` report it.
        updated = name_table.with_current_names(baseline.with_ids(written, file))
        updated = run_scenario(updated, playable).scenario if playable else updated
        # A broken chart cannot say which words have changed, so their ids are kept for when it can.
        has_new_references = (
            not playable and updated.phrase_references.keys() - written.phrase_references.keys()
        )
        try:
            if updated.statements != written.statements or has_new_references:
                save_scenario(updated, file)
        except InputError as error:
            errors.append(error)
    return errors
