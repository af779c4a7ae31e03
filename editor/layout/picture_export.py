"""Saves or copies a picture of what the canvas shows: the chart, or the state that was gone into."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QBuffer, QCoreApplication, QMimeData, QObject, QTimer, Signal
from PySide6.QtGui import QAction, QGuiApplication, QImage, QImageReader
from PySide6.QtWidgets import QFileDialog

from editor.canvas.view import CanvasView
from editor.core.background import Background
from editor.core.theme import theme
from editor.layout.progress import ProgressIndicator
from editor.shell.window import MainWindow
from editor.widgets.file_dialogs import may_replace
from editor.widgets.messages import inform
from model.errors import InputError
from model.storage.files import write_atomically

T = TypeVar("T")
_FORMATS = {"PNG image (*.png)": "png", "SVG drawing (*.svg)": "svg", "PDF document (*.pdf)": "pdf"}


class PictureExporter(QObject):
    """Another process draws the chart as it was when the picture was asked for, so editing can go on."""

    busy_changed = Signal()

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._background, self._fraction_done = window, Background(self), 0.0
        stop = QAction("Stop Drawing the Picture", self)
        stop.triggered.connect(self._stop)
        self.progress = ProgressIndicator("Drawing the picture", stop)
        window.statusBar().addPermanentWidget(self.progress)
        self._progress_timer = QTimer(self, interval=100)
        self._progress_timer.timeout.connect(lambda: self.progress.set_fraction(self._fraction_done))
        if application := QCoreApplication.instance():
            application.aboutToQuit.connect(self._background.cancel)

    @property
    def busy(self) -> bool:
        return self._background.busy

    def export(self) -> None:
        document = self._window.workspace.document
        folder = document.path.parent if document.path else Path.home()
        name, chosen = QFileDialog.getSaveFileName(
            self._window,
            "Export a picture",
            str(folder / (document.chart.key or "chart")),
            ";;".join(_FORMATS),
        )
        if not name:
            return
        path = Path(name)
        if path.suffix[1:].lower() not in _FORMATS.values():
            path = path.with_name(f"{path.name}.{_FORMATS.get(chosen, 'png')}")
            if not may_replace(self._window, path):
                return
        format, save = path.suffix[1:].lower(), partial(write_atomically, path)
        self._draw(format, "saved", save, lambda _: self._window.tell(f"Saved {path}"))

    def copy(self) -> None:
        self._draw("png", "copied", lambda png: (png, _decoded(png)), self._put_on_clipboard)

    def _put_on_clipboard(self, picture: tuple[bytes, QImage]) -> None:
        data = QMimeData()
        # Without the file, Qt would stop the window to make one whenever the picture was pasted.
        data.setData("image/png", picture[0])
        data.setImageData(picture[1])
        QGuiApplication.clipboard().setMimeData(data)
        self._window.tell("Copied the chart as a picture.")

    def _draw(self, format: str, verb: str, use: Callable[[bytes], T], done: Callable[[T], object]) -> None:
        """Renders a picture, runs `use` on it in the background, and passes the result to `done`."""
        from editor.layout.pictures import PictureSpec, draw
        from model.worker import WorkerError, in_worker

        chart, scene = self._window.workspace.chart, self._window.part(CanvasView).scene
        context = self._window.workspace.document.context
        routes = dict(scene.drawing.routes) if scene.chart is chart and not scene.pending else None
        job = partial(draw, PictureSpec(chart, theme().colours, scene.root, routes, context), format)

        def work(cancelled: Event) -> T:
            try:
                data = in_worker(job, cancelled, partial(setattr, self, "_fraction_done"))
            except WorkerError as error:
                raise InputError(f"Drawing it {error}. The computer may be short of memory.") from error
            if data is None:
                raise InputError("It was stopped.")
            return use(data)

        def finish(result: T | InputError) -> None:
            self._show_busy()
            if isinstance(result, InputError):
                inform(self._window, f"The picture was not {verb}.", str(result))
            else:
                done(result)

        self._fraction_done = 0
        self._background.attempt(work, finish)
        self._show_busy()

    def _stop(self) -> None:
        self._background.cancel()
        self._show_busy()
        self._window.tell("Stopped drawing the picture.")

    def _show_busy(self) -> None:
        self._progress_timer.start() if self.busy else self._progress_timer.stop()
        self.progress.set_fraction(0)
        self.progress.set_busy(self.busy)
        self.busy_changed.emit()


def _decoded(png: bytes) -> QImage:
    buffer = QBuffer()
    buffer.setData(png)
    return QImageReader(buffer, b"png").read()
