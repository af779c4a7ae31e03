"""Runs blocking work on a thread, with a busy indicator in the status bar and the window still repainting."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QMainWindow, QProgressBar

T = TypeVar("T")
_SHOW_AFTER_SECONDS = 0.05


def is_busy(window: QMainWindow) -> bool:
    """Timers that change documents or files ask this first, because they still fire during a wait."""
    return window.statusBar().findChild(QProgressBar, "busy") is not None


def wait_for(window: QMainWindow, message: Callable[[], str], work: Callable[[], T]) -> T:
    """Gives the work's result or raises its exception. Keys and clicks are held back until then."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        if not wait([future], _SHOW_AFTER_SECONDS).done:
            status, bar = window.statusBar(), QProgressBar(maximum=0, textVisible=False)
            bar.setObjectName("busy")
            bar.setFixedSize(140, 10)
            status.addPermanentWidget(bar)
            loop, timer = QEventLoop(), QTimer(interval=10)
            timer.timeout.connect(lambda: loop.quit() if future.done() else status.showMessage(message()))
            timer.start()
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            timer.stop()
            status.clearMessage()
            status.removeWidget(bar)
            bar.setParent(None)
        return future.result()
