"""The chosen finding in full, with a button for each remedy."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from editor.theme import SPACE
from editor.widgets.controls import drop_focus
from editor.widgets.messages import plain_label

_MOST_REMEDIES = 3


class Details(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.message = plain_label(wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(self.message)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._remedies: list[Callable[[], object]] = []
        self._buttons = [QPushButton() for _ in range(_MOST_REMEDIES)]
        row = QHBoxLayout()
        for place, button in enumerate(self._buttons):
            button.clicked.connect(lambda _=False, place=place: self._remedies[place]())
            row.addWidget(button)
        row.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(SPACE // 2)
        column.addWidget(scroller, 1)
        column.addLayout(row)

    def tell(self, message: str, remedies: Mapping[str, Callable[[], object]]) -> None:
        self.message.setText(message)
        self._remedies, titles = list(remedies.values()), list(remedies)
        drop_focus(self)
        for place, button in enumerate(self._buttons):
            button.setText("".join(titles[place : place + 1]))
            button.setVisible(place < len(titles))
