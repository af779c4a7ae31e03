"""An event's former names, each with a button that forgets it."""

from functools import partial

from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from editor.panels.inspector.form import Form
from editor.widgets.controls import set_shown, side_by_side, tool_button
from editor.widgets.messages import plain_label
from model.chart import Event
from model.script.former_names import forget_former_name

_EXPLANATION = "Exports warn when the game sends one of these. Forget a name once no game code uses it."


def add_former_names(form: Form[Event]) -> None:
    """Rows are made as they are needed, and each stands for one position."""
    rows: list[tuple[QWidget, QLabel]] = []
    column = QVBoxLayout(holder := QWidget())
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)

    def forget(index: int) -> None:
        name = form.subject.former_names[index]
        form.edit("Forget Former Name", lambda chart, event: forget_former_name(chart, event, name))

    def update(event: Event) -> None:
        for index in range(len(rows), len(event.former_names)):
            label = plain_label(wrap=True)
            button = tool_button("mdi6.close", f"Forget Former Name {index + 1}", partial(forget, index))
            column.addWidget(row := side_by_side(label, button))
            rows.append((row, label))
        for index, (row, label) in enumerate(rows):
            set_shown(row, index < len(event.former_names))
            label.setText("".join(event.former_names[index : index + 1]))

    form.on_show(update)
    heading, explanation = (
        plain_label("Former names", "heading"),
        plain_label(_EXPLANATION, "muted", wrap=True),
    )
    form.add(heading, holder, explanation, when=lambda event: event.former_names)
