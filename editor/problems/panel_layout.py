"""The layout that the Problems and Verdicts panels share."""

from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from editor.core.theme import SPACE


def lay_out(panel: QWidget, head: QHBoxLayout, rows: QWidget) -> None:
    """A line of controls above a list, which takes whatever room is left."""
    rows.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    head.setSpacing(SPACE)
    column = QVBoxLayout(panel)
    column.setContentsMargins(SPACE, SPACE // 2, SPACE, 0)
    column.setSpacing(SPACE // 2)
    column.addLayout(head)
    column.addWidget(rows, 1)
