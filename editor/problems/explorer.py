"""Runs the explorer in the background, to find problems or a path to one element."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.problems.checker import BackgroundChecker, ExplorationRecord
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.simulator import Simulator
from model.chart import Chart
from model.chart.diff import only_moved
from model.chart.titles import one_line
from model.checks.finding import Finding
from model.checks.wording import mention
from model.dialogue.lines import DialogueLine
from model.errors import InputError
from model.project.linker import resolve
from model.simulation.playthrough import Playthrough
from model.storage.library import SAVED, Library

if TYPE_CHECKING:
    from model.explorer.exploration import Exploration


class Explored(NamedTuple):
    chart: Chart
    """As it is stored."""
    result: Exploration


class Explorer(QObject):
    """Starts and cancels searches of the current chart. Get it with `window.part`."""

    started = Signal()
    changed = Signal()

    def __init__(self, window: MainWindow, checker: BackgroundChecker) -> None:
        super().__init__(window)
        self.window = window
        self.checker = checker
        self.situations = 0
        self.message = ""
        """The result of the last search, if it was not a list of findings."""
        self.failed = False
        """Whether `message` reports that the search failed."""
        self.recorded: dict[Document, Chart] = {}
        """The resolved chart whose findings the checker holds."""
        self._explored: dict[Document, Explored] = {}
        self._so_far: list[ExplorationRecord] = []
        """Added to by the search's thread, and emptied by the window's."""
        self._searched: Document | None = None
        self._chart = window.workspace.chart
        self._stop = Event()
        self._background = Background(self)
        self._ticker = QTimer(self, interval=100)
        self._ticker.timeout.connect(self._show_progress)
        window.workspace.closed.connect(self._drop)
        window.workspace.chart_changed.connect(self._clear_message)

    @property
    def busy(self) -> bool:
        return self._searched is not None

    @property
    def explored(self) -> Explored | None:
        """The current document's last full search."""
        return self._explored.get(self.window.workspace.document)

    def library(self) -> Library:
        """The open charts are sent to a search only if it may need the rest of the cast."""
        document = self.window.workspace.document
        charts = (document.chart, document.context.shared, *document.context.linked.values())
        needs_cast = any(
            x.scripts_only for each in charts if isinstance(each, Chart) for x in each.variables.values()
        )
        return self.window.workspace.library() if needs_cast else SAVED

    def record(self, document: Document, record: ExplorationRecord) -> None:
        self.recorded[document] = record.chart
        self.checker.keep_exploration(document, record)

    def explore(self) -> None:
        stored, context, library = (
            self.window.workspace.chart,
            self.window.workspace.document.context,
            self.library(),
        )

        def search(chart: Chart) -> Callable[..., Any]:
            from model.explorer.exploration import explore_reporting

            return partial(explore_reporting, chart, context, library)

        def done(document: Document, chart: Chart, result: Any) -> None:
            complete = result.completeness == "complete"
            self._explored[document] = Explored(stored, result)
            self.record(document, ExplorationRecord(chart, result.findings, result.summary, complete))

        self.window.show_panel(PanelId.PROBLEMS)
        self._start(search, done)

    def find_path(self, key: str, name: str = "") -> None:
        """Opens a short playthrough to a state, a transition or a line in the simulator."""
        name = name or mention(self.window.workspace.chart, key)
        context, library = self.window.workspace.document.context, self.library()

        def search(chart: Chart) -> Callable[..., Any]:
            from model.explorer.way_there import way_to

            return partial(way_to, chart, key, name, chart_context=context, library=library)

        def done(document: Document, chart: Chart, result: Any) -> None:
            self.message = result.summary
            if result.playthrough and document is self.window.workspace.document:
                self.show_playthrough(result.playthrough)

        self.window.show_panel(PanelId.PROBLEMS)
        self._start(search, done)

    def find_line(self, line: DialogueLine) -> None:
        self.find_path(line.id, f'the {line.kind} "{one_line(line.words, 40)}"')

    def show_playthrough(self, playthrough: Playthrough) -> None:
        self.window.part(Simulator).open(playthrough)

    def cancel(self) -> None:
        """Ends the search, and keeps what it has found so far."""
        self._stop.set()

    def _start(
        self, search: Callable[[Chart], Callable[..., Any]], done: Callable[[Document, Chart, Any], None]
    ) -> None:
        document = self._searched = self.window.workspace.document
        chart, context = document.chart, document.context
        stop = self._stop = Event()
        so_far = self._so_far = []
        self.situations = 0
        self.message = ""

        def note(resolved: Chart, news: int | list[Finding]) -> None:
            if isinstance(news, int):
                self.situations = news
            else:
                so_far.append(ExplorationRecord(resolved, news, "", False))

        def work(abandon: Event) -> tuple[Chart, Any]:
            from model.explorer.search_process import run_in_process

            resolved = resolve(chart, context)
            try:
                return resolved, run_in_process(search(resolved), partial(note, resolved), stop, abandon)
            except InputError as error:
                return resolved, error

        def finish(outcome: tuple[Chart, Any]) -> None:
            self.failed = isinstance(outcome[1], InputError)
            if self.failed:
                self.message = str(outcome[1])
            else:
                done(document, *outcome)
            self._finish()

        self._background.start(work, finish)
        self._ticker.start()
        self.started.emit()
        self.changed.emit()

    def _show_progress(self) -> None:
        while self._so_far and self._searched:
            self.record(self._searched, self._so_far.pop(0))
        self.changed.emit()

    def abandon(self) -> bool:
        """Discards the search. Always returns True, so that it can be the window's last close guard."""
        self._background.cancel()
        self._finish()
        return True

    def _drop(self, document: Document) -> None:
        self._explored.pop(document, None)
        self.recorded.pop(document, None)
        if document is self._searched:
            self.abandon()

    def _finish(self) -> None:
        self._searched = None
        self._ticker.stop()
        self.changed.emit()

    def _clear_message(self) -> None:
        """Clears the message after an edit. Moves do not count, since automatic placement also makes them."""
        before = self._chart
        self._chart = self.window.workspace.chart
        if self.message and not only_moved(before, self._chart):
            self.message = ""
            self.changed.emit()
