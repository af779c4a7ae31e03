"""Non-modal banners above the canvas, each with a message and buttons for its remedies."""

from collections.abc import Callable, Mapping
from typing import Literal

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QPushButton, QToolButton, QVBoxLayout, QWidget

from editor.core.document import Document
from editor.core.icons import icon
from editor.core.theme import SPACE, theme
from editor.core.workspace import Workspace
from editor.widgets.messages import plain_label
from model.errors import InputError
from model.wording import counted

Level = Literal["accent", "warning", "error"]
Remedies = Mapping[str, Callable[[], object]]
_MAX_VISIBLE = 3
_MAX_TEXT_LENGTH = 500


class Notices(QWidget):
    """A notice belongs to one document, and shows only over it, unless it is announced."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._banners: dict[str, _Banner] = {}
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(0)
        self.earlier = plain_label(role="muted")
        self.earlier.setIndent(SPACE)
        self._column.addWidget(self.earlier)
        workspace.switched.connect(self._show_newest)
        workspace.closed.connect(self._forget)
        self.earlier.hide()

    def post(
        self,
        topic: str,
        text: str,
        remedies: Remedies | None = None,
        level: Level = "accent",
        document: Document | None = None,
    ) -> None:
        """A notice about a document, the current one by default. It replaces the last on this topic."""
        document = document or self._workspace.document
        if document in self._workspace.documents:
            self._add(topic, _Banner(text, remedies or {}, level, document, lambda: self.dismiss(topic)))

    def announce(
        self, topic: str, text: str, remedies: Remedies | None = None, level: Level = "accent"
    ) -> None:
        """As `post`, for what is about no open document. It shows over all of them."""
        self._add(topic, _Banner(text, remedies or {}, level, None, lambda: self.dismiss(topic)))

    def needs_attention(self, document: Document) -> bool:
        """Whether the document has a warning or an error to show."""
        return any(each.document is document and each.level != "accent" for each in self._banners.values())

    def expire_remedies(self, topic: str, when: SignalInstance) -> None:
        """The notice now on this topic keeps its words, but loses its remedies at this signal."""
        for button in self._banners[topic].findChildren(QPushButton):
            when.connect(button.hide)

    def show_error(self, error: InputError) -> None:
        self.announce(f"refused {error.file}", str(error), level="error")

    def attempt(self, work: Callable[[], object]) -> None:
        """Calls `work`, and shows an `InputError` from it as a notice."""
        try:
            work()
        except InputError as error:
            self.show_error(error)

    def dismiss(self, topic: str) -> None:
        if banner := self._banners.pop(topic, None):
            banner.hide()
            banner.deleteLater()
            self._show_newest()

    def texts(self) -> list[str]:
        return [banner.label.text() for banner in self._current()]

    def _add(self, topic: str, banner: "_Banner") -> None:
        self.dismiss(topic)
        self._banners[topic] = banner
        self._column.addWidget(banner)
        self._show_newest()

    def _forget(self, document: Document) -> None:
        for topic in [topic for topic, banner in self._banners.items() if banner.document is document]:
            self.dismiss(topic)

    def _current(self) -> list["_Banner"]:
        return [each for each in self._banners.values() if each.document in (None, self._workspace.document)]

    def _show_newest(self) -> None:
        current = self._current()
        for banner in self._banners.values():
            banner.setVisible(banner in current[-_MAX_VISIBLE:])
        self.earlier.setText(
            f"{counted(len(current) - _MAX_VISIBLE, 'earlier notice')} will show as you dismiss these"
        )
        self.earlier.setVisible(len(current) > _MAX_VISIBLE)
        self.changed.emit()


class _Banner(QFrame):
    """Any of its buttons dismisses it."""

    def __init__(
        self,
        text: str,
        remedies: Remedies,
        level: Level,
        document: Document | None,
        dismiss: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setObjectName("notice")
        self.level, self.document, self._dismiss = level, document, dismiss
        half = _MAX_TEXT_LENGTH // 2
        self.label = QLabel(text if len(text) <= _MAX_TEXT_LENGTH else f"{text[:half]}…{text[-half:]}")
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.label.setWordWrap(True)
        # Otherwise a long path, which cannot wrap, would widen the window.
        self.label.setMinimumWidth(120)
        row = QHBoxLayout(self)
        row.setContentsMargins(SPACE, SPACE // 2, SPACE // 2, SPACE // 2)
        row.addWidget(self.label, 1)
        for title, remedy in remedies.items():
            row.addWidget(button := QPushButton(title))
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(lambda _=False, remedy=remedy: self._apply(remedy))
        row.addWidget(close := QToolButton(autoRaise=True))
        close.setIcon(icon("mdi6.close", "muted"))
        close.setAccessibleName("Dismiss")
        close.clicked.connect(dismiss)
        theme().changed.connect(self._apply_theme)
        self._apply_theme()

    def _apply(self, remedy: Callable[[], object]) -> None:
        self._dismiss()
        remedy()

    def _apply_theme(self) -> None:
        colours = theme().colours
        edge = QColor(getattr(colours, self.level))
        self.setStyleSheet(
            f"#notice {{ background: rgba({edge.red()}, {edge.green()}, {edge.blue()}, 30);"
            f" border-left: 3px solid {edge.name()}; border-bottom: 1px solid {colours.border}; }}"
        )
