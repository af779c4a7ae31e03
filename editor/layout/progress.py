"""A progress bar with a Stop button, for the status bar."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QToolButton, QWidget

from editor.core.theme import SPACE
from editor.widgets.messages import plain_label

_SHOW_DELAY_MS = 300


class ProgressIndicator(QWidget):
    def __init__(self, text: str, stop: QAction) -> None:
        super().__init__()
        bar = self.bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName(text)
        bar.setFixedSize(96, 8)
        button = QToolButton()
        button.setText("Stop")
        button.setAccessibleName(stop.text())
        button.clicked.connect(stop.trigger)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(SPACE)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        for widget in (plain_label(f"{text}…", "muted"), bar, button):
            row.addWidget(widget)
        # The delay keeps the bar from flashing up for quick work.
        self._delay = QTimer(self, singleShot=True, interval=_SHOW_DELAY_MS)
        self._delay.timeout.connect(self.show)
        self.hide()

    def set_fraction(self, fraction: float) -> None:
        """Shows the fraction done. At 0 or 1, the bar is indeterminate."""
        self.bar.setMaximum(100 if 0 < fraction < 1 else 0)
        self.bar.setValue(int(100 * fraction))

    def set_busy(self, busy: bool) -> None:
        if busy:
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()
