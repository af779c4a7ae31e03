"""The strip of buttons that add states and zoom."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from editor.canvas.commands.insert_menu import INSERTS
from editor.canvas.controls.overlay_panel import OverlayPanel
from editor.canvas.view import CanvasView
from editor.core.theme import SPACE


class ToolPalette(OverlayPanel):
    def __init__(self, view: CanvasView, commands: dict[str, QAction]) -> None:
        super().__init__(view, "Canvas tools", Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter)
        # Being opaque, this is not painted again with every frame of the canvas behind it.
        buttons = QWidget(autoFillBackground=True)
        plate = QHBoxLayout(self)
        plate.setContentsMargins(4, 3, 4, 3)
        plate.addWidget(buttons)
        self._row = QHBoxLayout(buttons)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        for title in (*(f"Add {title}" for title, _ in INSERTS.values()), "Add Note"):
            self._add(commands[title])
        self._row.addSpacing(2 * SPACE)
        self._add(commands["Zoom Out"])
        self._zoom = self._add(commands["Actual Size"])
        self._zoom.setFixedWidth(self.fontMetrics().horizontalAdvance("400%") + 2 * SPACE + 6)
        self._add(commands["Zoom In"])
        self._add(commands["Zoom to Fit"])
        view.camera_moved.connect(self._show_zoom)
        self._show_zoom()

    def _add(self, command: QAction) -> QToolButton:
        button = QToolButton(autoRaise=True)
        button.setIcon(command.icon())
        button.setIconSize(QSize(18, 18))
        button.setToolTip(command.toolTip())
        button.setAccessibleName(command.text())
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.view.setFocus())
        button.clicked.connect(command.trigger)
        self._row.addWidget(button)
        return button

    def _show_zoom(self) -> None:
        self._zoom.setText(f"{max(1, round(self.view.camera.zoom * 100))}%")
