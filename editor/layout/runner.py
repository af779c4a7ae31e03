"""Runs automatic layout for the window: when asked, and for elements that have no position."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.core.workspace import Workspace
from model.chart import Chart
from model.errors import InputError
from model.geometry.provisional import unplaced
from model.layout.worker import LayoutRequest, run_in_worker


class LayoutRunner(QObject):
    busy_changed = Signal(bool)
    laid_out = Signal(object, object)
    """The document, and the state whose contents were laid out on request, or None for the whole chart."""
    failed = Signal(str)

    def __init__(self, workspace: Workspace, aspect: Callable[[], float]) -> None:
        """`aspect` gives the width of the canvas over its height."""
        super().__init__(workspace)
        self._workspace, self._aspect = workspace, aspect
        self._background = Background(self)
        self._running: tuple[Document, LayoutRequest] | None = None
        self._abandoned: dict[Document, set[str]] = {}
        """The elements left unplaced by a layout that was stopped or failed. They start no new layout."""
        self._check_timer = QTimer(self, singleShot=True, interval=0)
        self._check_timer.timeout.connect(self._place_missing)
        workspace.chart_changed.connect(self._check_timer.start)
        workspace.closed.connect(self._forget)
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self.stop)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def lay_out(self, within: str | None = None) -> None:
        """Lays out the current chart, or one state's contents, as one undo step."""
        document = self._workspace.document
        if document.locked:
            self.failed.emit(document.locked)
        else:
            self._start(document, LayoutRequest(relayout=True, within=within, aspect=self._aspect()))

    def stop(self) -> None:
        if self._running:
            document = self._running[0]
            self._abandoned[document] = unplaced(document.chart)
            self._background.cancel()
            self._set_idle()

    def _place_missing(self) -> None:
        document = self._workspace.document
        if not self.busy and unplaced(document.chart) - self._abandoned.get(document, set()):
            self._start(document, LayoutRequest(relayout=False, aspect=self._aspect()))

    def _start(self, document: Document, request: LayoutRequest) -> None:
        chart = document.chart

        self._running = document, request
        self._background.attempt(
            partial(run_in_worker, chart, request), partial(self._finish, document, request, chart)
        )
        self.busy_changed.emit(True)

    def _finish(
        self, document: Document, request: LayoutRequest, before: Chart, result: Chart | InputError
    ) -> None:
        current = document.chart
        if isinstance(result, InputError):
            self.stop()
            self.failed.emit(str(result))
        elif current is before:
            self._set_idle()
            if request.relayout:
                document.edit("Lay Out Contents" if request.within else "Lay Out Chart", result)
                self.laid_out.emit(document, request.within)
            else:
                # Filling in positions is not the designer's edit: nothing to undo, and nothing to save.
                document.show(result)
        elif request.relayout and (request.within is None or request.within in current.states):
            self._start(document, request)
        else:
            self._set_idle()

    def _set_idle(self) -> None:
        self._running = None
        self.busy_changed.emit(False)
        self._check_timer.start()

    def _forget(self, document: Document) -> None:
        if self._running and self._running[0] is document:
            self.stop()
        self._abandoned.pop(document, None)
