"""Handles uncaught exceptions: keeps the editor open, writes the drafts and offers the traceback to copy."""

import platform
import sys
import time
import traceback
from contextlib import suppress
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion
from PySide6.QtWidgets import QApplication

from editor.files.recovery import Recovery
from editor.shell.window import MainWindow
from editor.version import VERSION
from editor.widgets.notices import Notices
from model.errors import InputError

_QUIET_SECONDS = 15


class CrashHandler(QObject):
    _caught = Signal(object)

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._reported = window, dict[str, float]()
        # Queued, because the exception may come from another thread or from the middle of a paint.
        self._caught.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """For `sys.excepthook`."""
        if not isinstance(error, InputError):
            sys.__excepthook__(kind, error, trace)
        self._caught.emit(error)

    def _report(self, error: BaseException) -> None:
        notices = self._window.part(Notices)
        if isinstance(error, InputError):
            notices.show_error(error)
            return
        if isinstance(error, KeyboardInterrupt):
            self._window.close()
            return
        details = "".join(traceback.format_exception(error))
        # A fault in painting comes again with every repaint, and showing a notice causes one.
        if time.monotonic() < self._reported.get(details, 0):
            return
        self._reported[details] = time.monotonic() + _QUIET_SECONDS
        safe = False
        with suppress(Exception):
            safe = self._window.part(Recovery).flush()
        versions = (
            f"Cuechart {VERSION}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        )
        advice = "Your charts are still open, and a safety copy is kept." if safe else "Save your charts now."
        text = f"Something went wrong inside Cuechart ({type(error).__name__}). {advice}"
        remedies = {"Copy Details": lambda: QApplication.clipboard().setText(f"{versions}\n\n{details}")}
        notices.announce("crash", text, remedies, "error")
