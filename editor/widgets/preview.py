"""A dialog that shows what a file would bring in, before anything is changed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QVBoxLayout,
    QWidget,
)

from editor.core.background import Background
from editor.core.theme import SPACE
from editor.widgets.grid import GridModel, GridView
from editor.widgets.messages import plain_label
from editor.widgets.text_box import TextBox
from model.errors import InputError
from model.storage.spreadsheets.encodings import ENCODINGS

T = TypeVar("T")
_MAX_MESSAGES = 200


class Preview(QDialog, Generic[T]):
    """Reads in the background, and again whenever another encoding is named."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        model: Callable[[QDialog], GridModel],
        read: Callable[[str], T],
        encoded: bool,
    ) -> None:
        """`read` takes an encoding, or nothing to guess it. `encoded` is for a file that is plain text."""
        super().__init__(parent)
        self.setWindowTitle(title)
        self.resize(980, 560)
        self.outcome: T | None = None
        self._read, self._background = read, Background(self)
        self.headline = plain_label(role="heading", wrap=True)
        self.model = model(self)
        self.grid = GridView(self.model)
        self.messages = TextBox(lines=(1, 7))
        self.messages.setReadOnly(True)
        self.encoding = QComboBox()
        self.grid.setAccessibleName("Preview")
        self.messages.setAccessibleName("Problems and notes")
        self.encoding.setAccessibleName("Encoding")
        self.encoding.addItem("Automatic", "")
        for name, words in ENCODINGS.items():
            self.encoding.addItem(words if name.startswith("utf") else f"{words}: {name}", name)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = self.buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setProperty("role", "primary")
        self.go.setDefault(True)

        self.footer = QHBoxLayout()
        for widget in (plain_label("Encoding"), self.encoding):
            self.footer.addWidget(widget)
            widget.setVisible(encoded)
        self.footer.addWidget(self.buttons, 1)
        layout = QVBoxLayout(self)
        layout.setSpacing(SPACE)
        layout.addWidget(self.headline)
        layout.addWidget(self.grid, 1)
        layout.addWidget(self.messages)
        layout.addLayout(self.footer)

        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.encoding.currentIndexChanged.connect(self._start)
        self._start()

    @property
    def reading(self) -> bool:
        return self._background.busy

    def present(self, outcome: T) -> None:
        """Fills the dialog, and enables `go` if there is something to take."""
        raise NotImplementedError

    def say(self, headline: str, messages: Sequence[str] = ()) -> None:
        self.headline.setText(headline)
        lines = list(messages[:_MAX_MESSAGES])
        if len(messages) > _MAX_MESSAGES:
            lines.append(f"… and {len(messages) - _MAX_MESSAGES:,} more.")
        self.messages.setPlainText("\n".join(lines))
        self.messages.setVisible(bool(messages))

    def _start(self) -> None:
        read, encoding = self._read, self.encoding.currentData()

        self.outcome = None
        self.go.setEnabled(False)
        self.model.fill([])
        self.say("Reading…")
        self._background.attempt(lambda _: read(encoding), self._finish)

    def _finish(self, outcome: T | InputError) -> None:
        if isinstance(outcome, InputError):
            self.say("This cannot be read.", [str(outcome)])
        else:
            self.outcome = outcome
            self.present(outcome)
