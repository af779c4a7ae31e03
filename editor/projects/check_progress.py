"""A bar that shows how far a long check of the project has come."""

from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QWidget

from editor.core.theme import SPACE
from editor.projects.checks import ProjectChecks
from editor.widgets.messages import plain_label


class CheckProgress(QWidget):
    def __init__(self, checks: ProjectChecks) -> None:
        super().__init__()
        self._checks = checks
        self.label, self.bar = plain_label(role="muted"), QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Checking the project")
        self.bar.setFixedHeight(8)
        row = QHBoxLayout(self)
        row.setContentsMargins(SPACE, 0, SPACE, SPACE // 2)
        row.addWidget(self.label)
        row.addWidget(self.bar, 1)
        checks.progressed.connect(self._show)
        self.hide()

    def _show(self) -> None:
        done, total = self._checks.progress
        self.label.setText(self._checks.status)
        self.bar.setMaximum(total)
        self.bar.setValue(done)
        self.setVisible(done < total)
