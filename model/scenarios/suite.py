"""All of a chart's scenarios: running them, and keeping their files in step with renames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from model.chart import Chart
from model.errors import InputError
from model.project.resolve import resolve
from model.scenarios.files import load_scenario, save_scenario, scenario_files, title_of
from model.scenarios.running import Failure, Result, run_scenario
from model.scenarios.scenario import Scenario
from model.scenarios.vocabulary import Vocabulary
from model.simulation.playable import Playable, playable


@dataclass(frozen=True)
class Case:
    file: Path
    title: str
    result: Result | None
    """None if the file could not be read."""
    failure: Failure | None


class Former:
    """An earlier version of the chart. It tells what was meant by names and words that have no ids."""

    def __init__(self, chart: Chart, path: Path) -> None:
        self.chart, self._path = chart, path
        self._ready: tuple[Vocabulary, Playable | None] | None = None
        self._known: dict[Path, tuple[Scenario, Scenario]] = {}

    def pinned(self, scenario: Scenario, file: Path) -> Scenario:
        if file not in self._known or self._known[file][0] != scenario:
            self._ready = self._ready or (
                Vocabulary(resolve(self.chart, self._path)),
                _unless_broken(self.chart, self._path),
            )
            vocabulary, runnable = self._ready
            pinned = vocabulary.pinned(scenario)
            learnt = run_scenario(pinned, runnable).scenario.phrasings if runnable else {}
            self._known[file] = (
                scenario,
                Scenario(scenario.statements, pinned.ids, {**learnt, **scenario.phrasings}),
            )
        pinned = self._known[file][1]
        return Scenario(scenario.statements, pinned.ids, pinned.phrasings)

    def learn(self, file: Path, run: Scenario, vocabulary: Vocabulary) -> None:
        """Keeps what a run found out, for names and words that are newer than this version."""
        self._known[file] = self._known[file][0], vocabulary.pinned(run)


def _unless_broken(chart: Chart, path: Path) -> Playable | None:
    try:
        return playable(chart, path)
    except InputError:
        return None


def run_suite(
    runnable: Playable,
    path: Path,
    files: Iterable[Path] | None = None,
    former: Former | None = None,
    cancelled: Event | None = None,
) -> list[Case]:
    cases = []
    for file in scenario_files(path) if files is None else files:
        try:
            scenario = load_scenario(file)
        except InputError as refusal:
            reason = f"{refusal.place}: {refusal.cause}" if refusal.place else f"it {refusal.cause}"
            cases.append(Case(file, title_of(file, path), None, Failure(reason)))
            continue
        result = run_scenario(former.pinned(scenario, file) if former else scenario, runnable, cancelled)
        if former:
            former.learn(file, result.scenario, Vocabulary(runnable.chart))
        cases.append(Case(file, title_of(file, path), result, result.failure))
    return cases


def follow_renames(chart: Chart, path: Path, former: Former) -> Sequence[InputError]:
    """Rewrites the scenarios whose names or words are out of date, and only those."""
    if not (files := scenario_files(path)):
        return []
    vocabulary, runnable, refusals = Vocabulary(resolve(chart, path)), _unless_broken(chart, path), []
    for file in files:
        try:
            written = load_scenario(file)
        except InputError:
            continue  # The Scenarios panel and `cuechart test` report it.
        fresh = vocabulary.respelled(former.pinned(written, file))
        fresh = run_scenario(fresh, runnable).scenario if runnable else fresh
        # A broken chart cannot say which words have changed, so their ids are kept for when it can.
        unpinned = not runnable and fresh.phrasings.keys() - written.phrasings.keys()
        try:
            if fresh.statements != written.statements or unpinned:
                save_scenario(fresh, file)
        except InputError as refusal:
            refusals.append(refusal)
    return refusals
