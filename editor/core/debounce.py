"""Debouncing: a burst of requests, such as keystrokes, leads to one call when the burst pauses."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from editor.core.background import Background


class Debouncer(QObject):
    """Calls `action` once no request has come for `delay_ms`.

    If `action` starts a job, pass that job's `background`: a new request then cancels the outdated job.
    """

    def __init__(
        self,
        parent: QObject,
        delay_ms: int,
        action: Callable[[], object],
        background: Background | None = None,
    ) -> None:
        super().__init__(parent)
        self.delay_ms = delay_ms
        self._action = action
        self._background = background
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.run_now)

    @property
    def pending(self) -> bool:
        """Whether a request has yet to be answered, by the action and by its background job."""
        return self._timer.isActive() or (self._background is not None and self._background.busy)

    def request(self) -> None:
        self.cancel()
        self._timer.start(self.delay_ms)

    def cancel(self) -> None:
        self._timer.stop()
        if self._background:
            self._background.cancel()

    def run_now(self) -> None:
        self._timer.stop()
        self._action()

    def flush(self) -> None:
        """Runs the action now if it is waiting for the delay to pass."""
        if self._timer.isActive():
            self.run_now()
