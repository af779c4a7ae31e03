"""Messages, questions and labels in which a designer's text stays text. Qt would guess that it is HTML."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QMessageBox, QWidget

from model.chart.titles import one_line


def tooltip(text: str) -> str:
    """For `setToolTip` and the tooltip role."""
    return f'<p style="white-space: pre-wrap">{escape(text[:2000])}</p>' if text else ""


def menu_text(text: str) -> str:
    """For menus, buttons and tabs, where & would mark a shortcut key."""
    return one_line(text, 59).replace("&", "&&")


def plain_label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """`role` picks a look from the stylesheet: title, heading, muted, error or warning."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    label.setProperty("role", role)
    return label


def inform(parent: QWidget | None, headline: str, body: str = "") -> None:
    """A message with an OK button."""
    box = _box(parent, headline, body)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget | None, headline: str, body: str, *answers: str) -> str | None:
    """The answer that was clicked, or None for Cancel. Enter gives the first."""
    box = _box(parent, headline, body)
    buttons = {
        answer: box.addButton(menu_text(answer), QMessageBox.ButtonRole.AcceptRole) for answer in answers
    }
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[answers[0]])
    box.exec()
    box.deleteLater()
    return next((answer for answer, button in buttons.items() if button is box.clickedButton()), None)


def _box(parent: QWidget | None, headline: str, body: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Cuechart")
    box.setTextFormat(Qt.TextFormat.PlainText)
    # One text, because the informative one is read as HTML whatever the format on some platforms.
    box.setText(f"{headline}\n\n{body}" if body else headline)
    return box
