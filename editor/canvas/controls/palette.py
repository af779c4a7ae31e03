"""The strip of buttons that add states and zoom."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from editor.canvas.commands.insert_menu import INSERTS
from editor.canvas.controls.overlay_panel import OverlayPanel
from editor.canvas.view import CanvasView
from editor.core.theme import SPACE

_MARGIN = 4
_GAP = 2 * SPACE


class ToolPalette(OverlayPanel):
    def __init__(self, view: CanvasView, commands: dict[str, QAction]) -> None:
        super().__init__(view, "Canvas tools", Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter)
        # Being opaque, this is not painted again with every frame of the canvas behind it.
        buttons = QWidget(autoFillBackground=True)
        plate = QHBoxLayout(self)
        plate.setContentsMargins(_MARGIN, 3, _MARGIN, 3)
        plate.addWidget(buttons)
        self._row = QHBoxLayout(buttons)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        titles = (*(f"Add {title}" for title, _ in INSERTS.values()), "Add Note")
        self._insert_buttons = [self._add(commands[title]) for title in titles]
        self._row.addSpacing(_GAP)
        zoom_out = self._add(commands["Zoom Out"])
        self._zoom = self._add(commands["Actual Size"])
        self._zoom.setFixedWidth(self.fontMetrics().horizontalAdvance("400%") + 2 * SPACE + 6)
        self._zoom_buttons = zoom_out, self._add(commands["Zoom In"]), self._add(commands["Zoom to Fit"])
        view.camera_moved.connect(self._show_zoom)
        view.resized.connect(self._fit_buttons)
        self._show_zoom()

    def _fit_buttons(self) -> None:
        """Hides the last of the buttons that add states, as far as the canvas is too narrow for them."""
        spare = self.view.width() - 2 * SPACE - self._fixed_width()
        for button in self._insert_buttons:
            spare -= button.sizeHint().width()
            button.setVisible(spare >= 0)

    def _fixed_width(self) -> int:
        zoom_buttons = sum(button.sizeHint().width() for button in self._zoom_buttons)
        return 2 * _MARGIN + _GAP + self._zoom.width() + zoom_buttons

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
