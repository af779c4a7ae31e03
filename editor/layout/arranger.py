"""Runs automatic layout for the window: when asked, and for elements that have no position."""

from functools import partial

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from editor.core.background import Background
from editor.core.document import Document
from editor.core.workspace import Workspace
from model.chart import Chart
from model.errors import InputError
from model.geometry.provisional import unplaced
from model.layout.worker import Request, run_in_worker


class Arranger(QObject):
    busy_changed = Signal(bool)
    laid_out = Signal(object, object)
    """The document, and the state whose contents were laid out on request, or None for the whole chart."""
    failed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._background = Background(self)
        self._running: tuple[Document, Request] | None = None
        self._given_up: dict[Document, set[str]] = {}
        """What was left without a position when the designer stopped its layout, or that failed."""
        self._check = QTimer(self, singleShot=True, interval=0)
        self._check.timeout.connect(self._place_missing)
        workspace.chart_changed.connect(self._check.start)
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
            self._start(document, Request(afresh=True, within=within))

    def stop(self) -> None:
        if self._running:
            document = self._running[0]
            self._given_up[document] = unplaced(document.chart)
            self._background.cancel()
            self._rest()

    def _place_missing(self) -> None:
        document = self._workspace.document
        if not self.busy and unplaced(document.chart) - self._given_up.get(document, set()):
            self._start(document, Request(afresh=False))

    def _start(self, document: Document, request: Request) -> None:
        chart = document.chart

        self._running = document, request
        self._background.attempt(
            partial(run_in_worker, chart, request), partial(self._finish, document, request, chart)
        )
        self.busy_changed.emit(True)

    def _finish(
        self, document: Document, request: Request, before: Chart, result: Chart | InputError
    ) -> None:
        now = document.chart
        if isinstance(result, InputError):
            self.stop()
            self.failed.emit(str(result))
        elif now is before:
            self._rest()
            if request.afresh:
                document.edit("Lay Out Contents" if request.within else "Lay Out Chart", result)
                self.laid_out.emit(document, request.within)
            else:
                # Filling in positions is not the designer's edit: nothing to undo, and nothing to save.
                document.show(result)
        elif request.afresh and (request.within is None or request.within in now.states):
            self._start(document, request)
        else:
            self._rest()

    def _rest(self) -> None:
        self._running = None
        self.busy_changed.emit(False)
        self._check.start()

    def _forget(self, document: Document) -> None:
        if self._running and self._running[0] is document:
            self.stop()
        self._given_up.pop(document, None)
