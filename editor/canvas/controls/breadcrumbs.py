"""The path from the whole chart to the drill-down root, as buttons."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QToolButton

from editor.canvas.controls.overlay_panel import OverlayPanel
from editor.canvas.view import CanvasView
from editor.core.icons import icon
from editor.widgets.messages import menu_text
from model.chart.titles import one_line

_MAX_CRUMBS = 4


class Breadcrumbs(OverlayPanel):
    def __init__(self, view: CanvasView) -> None:
        super().__init__(view, "Breadcrumbs", Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(4, 2, 4, 2)
        self._row.setSpacing(0)
        self._trail: list[tuple[str | None, str]] = []
        self.hide()
        view.shown.connect(self._refresh)

    def _refresh(self) -> None:
        chart, root = self.view.scene.chart, self.view.scene.root
        path = [*reversed(chart.tree.ancestors(root)), root][-_MAX_CRUMBS:] if root else []
        trail = [(None, "Whole chart"), *((key, chart.states[key].name) for key in path)] if root else []
        if trail == self._trail:
            return
        self._trail = trail
        for button in self.findChildren(QToolButton):
            button.hide()
            button.deleteLater()
        for key, name in trail:
            button = QToolButton(autoRaise=True)
            button.setText(menu_text(one_line(name, 24)))
            button.setIcon(icon("mdi6.chevron-right" if key else "mdi6.state-machine", "muted"))
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.clicked.connect(partial(self._go, key))
            self._row.addWidget(button)
        self.setVisible(bool(trail))

    def _go(self, key: str | None, _checked: bool = False) -> None:
        if key is None or key in self.view.document.chart.states:
            self.view.go_into(key)
