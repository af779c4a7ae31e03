"""Strips above the canvas that say what happened and offer what to do, without stopping the work."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Qt, SignalInstance
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QToolButton, QVBoxLayout, QWidget

from editor.icons import icon
from editor.theme import SPACE, theme
from model.refusal import Refusal

Level = Literal["accent", "warning", "error"]
Remedies = Mapping[str, Callable[[], object]]
_MOST = 3
_LONGEST = 500


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._strips: dict[str, _Strip] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)

    def post(self, topic: str, text: str, remedies: Remedies | None = None, level: Level = "accent") -> None:
        """Shows a notice in place of the last one on this topic. Any of its buttons dismisses it."""
        self.dismiss(topic)
        self._strips[topic] = _Strip(text, remedies or {}, level, lambda: self.dismiss(topic))
        self._column.addWidget(self._strips[topic])
        self._show_newest()

    def expire_remedies(self, topic: str, when: SignalInstance) -> None:
        """The notice now on this topic keeps its words, but loses its remedies at this signal."""
        for button in self._strips[topic].findChildren(QPushButton):
            when.connect(button.hide)

    def refuse(self, refusal: Refusal) -> None:
        self.post(f"refused {refusal.file}", str(refusal), level="error")

    def attempt(self, work: Callable[[], object]) -> None:
        """Does it, or says why not."""
        try:
            work()
        except Refusal as refusal:
            self.refuse(refusal)

    def dismiss(self, topic: str) -> None:
        if strip := self._strips.pop(topic, None):
            strip.hide()
            strip.deleteLater()
            self._show_newest()

    def texts(self) -> list[str]:
        return [strip.words.text() for strip in self._strips.values()]

    def _show_newest(self) -> None:
        for age, strip in enumerate(reversed(self._strips.values())):
            strip.setVisible(age < _MOST)


class _Strip(QFrame):
    def __init__(self, text: str, remedies: Remedies, level: Level, dismiss: Callable[[], None]) -> None:
        super().__init__()
        self.setObjectName("notice")
        self._level, self._dismiss = level, dismiss
        half = _LONGEST // 2
        self.words = QLabel(text if len(text) <= _LONGEST else f"{text[:half]}…{text[-half:]}")
        self.words.setTextFormat(Qt.TextFormat.PlainText)
        self.words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.words.setWordWrap(True)
        # Otherwise a long path, which cannot wrap, would widen the window.
        self.words.setMinimumWidth(120)
        row = QHBoxLayout(self)
        row.setContentsMargins(SPACE, SPACE // 2, SPACE // 2, SPACE // 2)
        row.addWidget(self.words, 1)
        for title, remedy in remedies.items():
            row.addWidget(button := QPushButton(title))
            button.clicked.connect(lambda _=False, remedy=remedy: self._apply(remedy))
        row.addWidget(close := QToolButton(autoRaise=True))
        close.setIcon(icon("mdi6.close", "muted"))
        close.setAccessibleName("Dismiss")
        close.clicked.connect(dismiss)
        theme().changed.connect(self._colour)
        self._colour()

    def _apply(self, remedy: Callable[[], object]) -> None:
        self._dismiss()
        remedy()

    def _colour(self) -> None:
        colours = theme().colours
        edge = QColor(getattr(colours, self._level))
        self.setStyleSheet(
            f"#notice {{ background: rgba({edge.red()}, {edge.green()}, {edge.blue()}, 30);"
            f" border-left: 3px solid {edge.name()}; border-bottom: 1px solid {colours.border}; }}"
        )
