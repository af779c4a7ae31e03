"""The sign in the status bar that a layout is running, with a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QToolButton, QWidget

from editor.theme import SPACE
from editor.widgets.messages import plain_label

_PATIENCE_MS = 300


class Progress(QWidget):
    def __init__(self, stop: QAction) -> None:
        super().__init__()
        bar = QProgressBar(maximum=0, textVisible=False)
        bar.setAccessibleName("Layout progress")
        bar.setFixedSize(96, 8)
        button = QToolButton()
        button.setText("Stop")
        button.setAccessibleName(stop.text())
        button.clicked.connect(stop.trigger)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(SPACE)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        for widget in (plain_label("Laying out…", "muted"), bar, button):
            row.addWidget(widget)
        # A quick layout is over before this could do more than flash.
        self._delay = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._delay.timeout.connect(self.show)
        self.hide()

    def set_busy(self, busy: bool) -> None:
        if busy:
            self._delay.start()
        else:
            self._delay.stop()
            self.hide()
