"""The pieces of an imported file that have no equivalent, each with a way to remove it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.panels.inspector.form import Form, S, setter
from editor.widgets.controls import ElidedButton
from editor.widgets.messages import plain_label
from editor.widgets.text_box import TextBox
from model.chart import Leftover
from model.chart.titles import one_line
from model.wording import and_more

_MAX_SHOWN = 10


def add_leftovers(form: Form[S]) -> None:
    shown: list[Leftover] = []
    widgets: list[QWidget] = []
    column = QVBoxLayout(holder := QWidget())
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)

    def remove(index: int) -> None:
        kept = [each for number, each in enumerate(form.subject.leftovers) if number != index]
        form.edit("Remove Leftover", lambda chart, subject: setter("leftovers")(chart, subject, tuple(kept)))

    def update(subject: S) -> None:
        if shown == list(subject.leftovers):
            return
        shown[:] = subject.leftovers
        while widgets:
            widgets[-1].hide()
            widgets.pop().deleteLater()
        for index, leftover in enumerate(shown[:_MAX_SHOWN]):
            place = f"Line {leftover.line}: " if leftover.line else ""
            source = TextBox(lines=(1, 6))
            source.setText(leftover.source)
            source.setTextInteractionFlags(Qt.TextInteractionFlag.TextBrowserInteraction)
            source.setAccessibleName("Source text")
            button = ElidedButton("link", partial(remove, index))
            button.say("Remove this leftover", icon("mdi6.delete-outline", "accent"))
            widgets.extend(
                (plain_label(place + one_line(leftover.reason, 400), "error", True), source, button)
            )
        if len(shown) > _MAX_SHOWN:
            widgets.append(plain_label(and_more(len(shown) - _MAX_SHOWN), "muted"))
        for widget in widgets:
            column.addWidget(widget)

    form.on_show(update)
    form.add(plain_label("Could not be imported", "heading"), holder, when=lambda subject: subject.leftovers)
