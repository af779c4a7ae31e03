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
from model.scenarios.coverage import Coverage, coverage_of, scenarios_for_the_rest
from model.scenarios.files import (
    copy_scenarios,
    free_file,
    load_scenario,
    save_scenario,
    scenario_files,
)
from model.scenarios.making import accepted, scenario_of
from model.scenarios.scenario import Scenario
from model.scenarios.suite import Case, Former, follow_renames, run_suite
from model.simulation.playable import Playable, playable
from model.simulation.session import Remark
from model.storage.stamps import stamp_of
from model.wording import counted


@dataclass(frozen=True)
class Report:
    playable: Playable
    cases: list[Case]
    coverage: Coverage


class Scenarios(QObject):
    changed = Signal()

    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator, self._window, self._workspace = (
            simulator,
            simulator.window,
            simulator.window.workspace,
        )
        self.report: Report | None = None
        self.broken: InputError | None = None
        self._ran: tuple[Chart, object] | None = None
        self._saved: dict[Document, tuple[Path, Former]] = {}
        self._running, self._exploring = Background(self), Background(self)
        self._debouncer = Debouncer(self, 150, self._run)
        self._watcher = QFileSystemWatcher(self)
        for signal in (
            self._workspace.chart_changed,
            self._watcher.directoryChanged,
            self._watcher.fileChanged,
        ):
            signal.connect(self.catch_up)
        self._workspace.switched.connect(self._switch)
        self._workspace.opened.connect(self._note)
        self._workspace.closed.connect(lambda document: self._saved.pop(document, None))
        self._window.part(Files).saved.connect(self._after_saving)

    @property
    def busy(self) -> bool:
        return self._running.busy or self._debouncer.pending

    @property
    def exploring(self) -> bool:
        return self._exploring.busy

    def catch_up(self) -> None:
        """They run for as long as the panel is open, even behind another tab."""
        if not self._window.docks[PanelId.SCENARIOS].isHidden():
            self._debouncer.request()

    def save_playthrough(self) -> None:
        """Up to the step that is showing."""
        session, files = self._simulator.session, self._window.part(Files)
        if session is None:
            return
        if not self._workspace.document.path:
            why = "A scenario is kept beside its chart, and this chart has no file yet."
            if not (ask(self._window, "Save the chart first?", why, "Save…") and files.save()):
                return
        timeline = session.timeline
        playthrough = timeline.playthrough(timeline.position)
        if file := self._write("playthrough", partial(scenario_of, timeline.playable, playthrough)):
            self._simulator.say(Remark(f"Saved beside the chart as {file.name}"))
            self._window.show_panel(PanelId.SCENARIOS)

    def open(self, case: Case) -> None:
        """In the simulator. A failure opens at the step that differs."""
        if case.result:
            failure = case.failure
            self._simulator.open(case.result.playthrough, failure.step if failure else None, _remark_on(case))

    def accept(self, case: Case) -> None:
        document = self._workspace.document
        if document in self._saved:
            path, former = self._saved[document]

            def work() -> None:
                scenario = former.pinned(load_scenario(case.file), case.file)
                save_scenario(accepted(scenario, playable(document.chart, path)), case.file)

            session = self._simulator.session
            if self._attempt(work) and session and session.remark == _remark_on(case):
                self._simulator.say(None)

    def rename(self, case: Case, title: str) -> None:
        path = self._workspace.document.path
        if (
            path
            and title.strip()
            and title != case.title
            and not QFile.rename(str(case.file), str(free_file(path, title)))
        ):
            self._window.part(Notices).show_error(InputError("cannot be renamed", case.file))
        self._run_again()

    def delete(self, case: Case) -> None:
        if not QFile.remove(str(case.file)):
            self._window.part(Notices).show_error(InputError("cannot be deleted", case.file))
        self._run_again()

    def cover_the_rest(self) -> None:
        """Asking again while the explorer is at work stops it."""
        if self.exploring:
            self._exploring.cancel()
        elif report := self.report:
            self._exploring.attempt(
                partial(scenarios_for_the_rest, report.playable, report.coverage), self._keep_explored
            )
        self.changed.emit()

    def _keep_explored(self, scenarios: list[Scenario] | InputError) -> None:
        if isinstance(scenarios, InputError):
            self._window.part(Notices).show_error(scenarios)
            scenarios = []
        count = sum(self._write("explored", partial(replace, each)) is not None for each in scenarios)
        told = f"The explorer wrote {counted(count, 'scenario')}."
        self._window.tell(told if scenarios else "The explorer found no way to reach the rest.")
        self.changed.emit()

    def _write(self, title: str, make: Callable[[], Scenario]) -> Path | None:
        path = self._workspace.document.path
        file = path and free_file(path, title)
        return file if file and self._attempt(lambda: save_scenario(make(), file)) else None

    def _attempt(self, work: Callable[[], object]) -> bool:
        try:
            wait_for(self._window, lambda: "Writing scenarios…", work)
        except InputError as refusal:
            self._window.part(Notices).show_error(refusal)
            return False
        self._run_again()
        return True

    def _run_again(self) -> None:
        self._ran = None
        self.catch_up()

    def _note(self, document: Document) -> None:
        if document.path:
            self._saved[document] = document.path, Former(document.chart, document.path)

    def _after_saving(self, document: Document) -> None:
        if document in self._saved and (path := document.path):
            (old_path, former), chart = self._saved[document], document.chart
            unchanged = former.chart is chart or only_moved(former.chart, chart)
            if scenario_files(old_path) and not (unchanged and path == old_path):
                self._attempt(partial(_carry_over, old_path, path, chart, former))
        self._note(document)
        self._run_again()

    def _switch(self) -> None:
        self._running.cancel()
        self._exploring.cancel()
        self.report = self.broken = self._ran = None
        self.changed.emit()

    def _run(self) -> None:
        document = self._workspace.document
        chart, path = document.chart, document.path
        files = scenario_files(path) if path else []
        stamps = [(each, stamp_of(each)) for each in files]
        if (
            self._ran
            and self._ran[1] == stamps
            and (self._ran[0] is chart or only_moved(self._ran[0], chart))
        ):
            return
        self._ran, former = (chart, stamps), self._saved.get(document, (None, None))[1]
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)
        if path:
            self._watcher.addPaths([str(each) for each in (path.parent, *files)])

        def work(cancelled: Event) -> Report:
            runnable = playable(chart, path)
            cases = run_suite(runnable, path, files, former, cancelled) if path else []
            return Report(runnable, cases, coverage_of(runnable, cases))

        self._running.attempt(work, self._take)

    def _take(self, result: Report | InputError) -> None:
        self.report, self.broken = (self.report, result) if isinstance(result, InputError) else (result, None)
        self.changed.emit()


def _carry_over(old_path: Path, path: Path, chart: Chart, former: Former) -> None:
    """A chart saved under another name takes copies of its scenarios with it."""
    copy_scenarios(old_path, path)
    for refusal in follow_renames(chart, path, former):
        raise refusal


def _remark_on(case: Case) -> Remark:
    if case.failure:
        return Remark(f"{case.title}, {case.failure}", "error")
    return Remark(f"The scenario “{case.title}” passes.")
