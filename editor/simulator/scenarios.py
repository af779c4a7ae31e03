"""Runs the current chart's scenarios after each edit, and saves, accepts and renames them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QFile, QFileSystemWatcher, QObject, Signal

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.document import Document
from editor.files.files import Files
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from editor.widgets.busy_indicator import wait_for
from editor.widgets.messages import ask
from editor.widgets.notices import Notices
from model.chart import Chart
from model.chart.diff import only_moved
from model.errors import InputError
from model.project.context import ChartContext
from model.scenarios.coverage import Coverage, coverage_of, covering_scenarios
from model.scenarios.files import (
    copy_scenarios,
    load_scenario,
    save_scenario,
    scenario_files,
    unused_scenario_path,
)
from model.scenarios.generation import accept_current_behaviour, record_scenario
from model.scenarios.scenario import Scenario
from model.scenarios.suite import Baseline, ScenarioCase, follow_renames, run_suite
from model.simulation.playable import PlayableChart, compile_playable
from model.simulation.session import SimulatorMessage
from model.storage.library import Library
from model.storage.stamps import stamp_of
from model.wording import counted


@dataclass(frozen=True)
class SuiteReport:
    playable: PlayableChart
    cases: list[ScenarioCase]
    coverage: Coverage


class ScenarioController(QObject):
    changed = Signal()

    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator = simulator
        self._window = simulator.window
        self._workspace = simulator.window.workspace
        self.report: SuiteReport | None = None
        self.broken: InputError | None = None
        self._ran: tuple[Chart, ChartContext, object] | None = None
        self._saved: dict[Document, tuple[Path, Baseline]] = {}
        self._running = Background(self)
        self._exploring = Background(self)
        self._debouncer = Debouncer(self, 150, self._run)
        self._watcher = QFileSystemWatcher(self)
        for signal in (
            self._workspace.chart_changed,
            self._watcher.directoryChanged,
            self._watcher.fileChanged,
        ):
            signal.connect(self.catch_up)
        self._workspace.switched.connect(self._switch)
        self._workspace.opened.connect(self._store_baseline)
        self._workspace.closed.connect(lambda document: self._saved.pop(document, None))
        self._window.part(Files).saved.connect(self._after_saving)

    @property
    def busy(self) -> bool:
        return self._running.busy or self._debouncer.pending

    @property
    def exploring(self) -> bool:
        return self._exploring.busy

    def catch_up(self) -> None:
        """Schedules a run if the panel is open, even behind another tab."""
        if not self._window.docks[PanelId.SCENARIOS].isHidden():
            self._debouncer.request()

    def save_playthrough(self) -> None:
        """Saves the run up to the current step as a scenario."""
        session = self._simulator.session
        files = self._window.part(Files)
        if session is None:
            return
        if not self._workspace.document.path:
            why = "A scenario is kept beside its chart, and this chart has no file yet."
            if not (ask(self._window, "Save the chart first?", why, "Save…") and files.save()):
                return
        timeline = session.timeline
        playthrough = timeline.playthrough(timeline.position)
        if file := self._write("playthrough", partial(record_scenario, timeline.playable, playthrough)):
            self._simulator.show_message(SimulatorMessage(f"Saved beside the chart as {file.name}"))
            self._window.show_panel(PanelId.SCENARIOS)

    def open(self, case: ScenarioCase) -> None:
        """Opens a scenario in the simulator, at the failing step if there is one."""
        if case.result:
            failure = case.failure
            self._simulator.open(
                case.result.playthrough, failure.step if failure else None, _result_message(case)
            )

    def accept(self, case: ScenarioCase) -> None:
        document = self._workspace.document
        if document in self._saved:
            _, baseline = self._saved[document]

            def work() -> None:
                scenario = baseline.with_ids(load_scenario(case.file), case.file)
                save_scenario(
                    accept_current_behaviour(scenario, compile_playable(document.chart, document.context)),
                    case.file,
                )

            session = self._simulator.session
            if self._attempt(work) and session and session.message == _result_message(case):
                self._simulator.show_message(None)

    def rename(self, case: ScenarioCase, title: str) -> None:
        path = self._workspace.document.path
        if (
            path
            and title.strip()
            and title != case.title
            and not QFile.rename(str(case.file), str(unused_scenario_path(path, title)))
        ):
            self._window.part(Notices).show_error(InputError("cannot be renamed", case.file))
        self._run_again()

    def delete(self, case: ScenarioCase) -> None:
        if not QFile.remove(str(case.file)):
            self._window.part(Notices).show_error(InputError("cannot be deleted", case.file))
        self._run_again()

    def toggle_cover_the_rest(self) -> None:
        """Starts generating scenarios for what is not covered, or stops if that is under way."""
        if self.exploring:
            self._exploring.cancel()
        elif report := self.report:
            self._exploring.attempt(
                partial(covering_scenarios, report.playable, report.coverage), self._keep_explored
            )
        self.changed.emit()

    def _keep_explored(self, scenarios: list[Scenario] | InputError) -> None:
        if isinstance(scenarios, InputError):
            self._window.part(Notices).show_error(scenarios)
            scenarios = []
        count = sum(self._write("explored", partial(replace, each)) is not None for each in scenarios)
        text = f"The explorer wrote {counted(count, 'scenario')}."
        self._window.tell(text if scenarios else "The explorer found no way to reach the rest.")
        self.changed.emit()

    def _write(self, title: str, make: Callable[[], Scenario]) -> Path | None:
        path = self._workspace.document.path
        file = path and unused_scenario_path(path, title)
        return file if file and self._attempt(lambda: save_scenario(make(), file)) else None

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            wait_for(self._window, lambda: "Writing scenarios…", work)
        except InputError as error:
            self._window.part(Notices).show_error(error)
            return False
        self._run_again()
        return True

    def _run_again(self) -> None:
        self._ran = None
        self.catch_up()

    def _store_baseline(self, document: Document) -> None:
        if document.path:
            self._saved[document] = document.path, Baseline(document.chart, document.path)

    def _after_saving(self, document: Document) -> None:
        if document in self._saved and (path := document.path):
            (old_path, baseline) = self._saved[document]
            chart = document.chart
            unchanged = baseline.chart is chart or only_moved(baseline.chart, chart)
            if scenario_files(old_path) and not (unchanged and path == old_path):
                self._attempt(
                    partial(_copy_to_new_name, old_path, path, chart, baseline, self._workspace.library())
                )
        self._store_baseline(document)
        self._run_again()

    def _switch(self) -> None:
        self._running.cancel()
        self._exploring.cancel()
        self.report = self.broken = self._ran = None
        self.changed.emit()

    def _run(self) -> None:
        document = self._workspace.document
        chart, path, context = document.chart, document.path, document.context
        files = scenario_files(path) if path else []
        stamps = [(each, stamp_of(each)) for each in files]
        if (
            self._ran
            and self._ran[1:] == (context, stamps)
            and (self._ran[0] is chart or only_moved(self._ran[0], chart))
        ):
            return
        self._ran = (chart, context, stamps)
        baseline = self._saved.get(document, (None, None))[1]
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path:
            self._watcher.addPaths([str(each) for each in (path.parent, *files)])

        def work(cancelled: Event) -> SuiteReport:
            runnable = compile_playable(chart, context)
            cases = run_suite(runnable, path, files, baseline, cancelled) if path else []
            return SuiteReport(runnable, cases, coverage_of(runnable, cases))

        self._running.attempt(work, self._show_result)

    def _show_result(self, result: SuiteReport | InputError) -> None:
        if isinstance(result, InputError):
            self.broken = result
        else:
            self.report = result
            self.broken = None
        self.changed.emit()


def _copy_to_new_name(old_path: Path, path: Path, chart: Chart, baseline: Baseline, library: Library) -> None:
    """Copies and updates the scenarios of a chart that was saved under another name."""
    copy_scenarios(old_path, path)
    for error in follow_renames(chart, path, baseline, library):
        raise error


def _result_message(case: ScenarioCase) -> SimulatorMessage:
    if case.failure:
        return SimulatorMessage(f"{case.title}, {case.failure}", "error")
    return SimulatorMessage(f"The scenario “{case.title}” passes.")
