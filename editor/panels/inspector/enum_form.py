"""The form of an enum: its name, and a row for each option."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from editor.panels.inspector.form import Form
from editor.panels.inspector.type_picker import visible_chart
from editor.shell.deletion import may_delete
from editor.widgets.controls import set_shown, side_by_side, tool_button
from editor.widgets.line_field import LineField
from editor.widgets.messages import plain_label
from model.chart import Chart, Enum, Option
from model.edits.enums import add_options, move_option_up, remove_option
from model.errors import InputError
from model.wording import and_more

_MAX_ROWS = 200


def enum_form(form: Form[Enum]) -> None:
    """Rows are made as they are needed, and each shows the option at its index."""
    column = QVBoxLayout(rows := QWidget())
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)
    rest = plain_label(role="muted")

    def grow(enum: Enum) -> None:
        for index in range(column.count() // 2, min(len(enum.options), _MAX_ROWS)):
            _add_row(form, column, index)
        rest.setText(and_more(len(enum.options) - _MAX_ROWS))
        rest.setVisible(len(enum.options) > _MAX_ROWS)

    form.add_name()
    form.on_show(grow)
    form.add(plain_label("Options", "heading"), rows, rest, *_new_options(form))
    form.add_note()


def _new_options(form: Form[Enum]) -> tuple[QWidget, QWidget]:
    """The field that adds options, and the label that says why it did not."""
    field, complaint = LineField("Add options: friend, foe"), plain_label(role="error", wrap=True)
    field.setAccessibleName("Add options")
    complaint.hide()
    typed_for = ""

    def begin() -> None:
        nonlocal typed_for
        typed_for = form.key
        complaint.hide()

    def add() -> None:
        enum, names = form.chart.enums.get(typed_for), field.text()
        try:
            if enum and names:
                chart = add_options(form.chart, enum, names)
                field.clear()
                form.workspace.document.edit("Add Option", chart)
        except InputError as error:
            complaint.setText(str(error))
            complaint.show()

    def leave(enum: Enum) -> None:
        if enum.id != typed_for and not field.hasFocus():
            field.clear()
            complaint.hide()

    field.textEdited.connect(begin)
    field.editingFinished.connect(add)
    form.on_show(leave)
    return field, complaint


def _add_row(form: Form[Enum], column: QVBoxLayout, index: int) -> None:
    def at(enum: Enum) -> Option | None:
        return enum.options[index] if index < len(enum.options) else None

    def write_name(chart: Chart, enum: Enum, text: str) -> Chart:
        return form.renamed(chart, enum.options[index].id, text, form.workspace.document.context.shared)

    def move_up() -> None:
        form.finish()
        form.edit("Move Option", lambda chart, enum: move_option_up(chart, enum, enum.options[index]))

    def remove() -> None:
        form.finish()
        if (option := at(form.subject)) and may_delete(form, visible_chart(form), [option.id]):
            form.edit("Remove Option", lambda chart, enum: remove_option(chart, enum, option))

    title = f"Option {index + 1}"
    name, error = form.line(title, lambda enum: found.name if (found := at(enum)) else None, write_name)
    up = tool_button("mdi6.arrow-up", f"Move {title} Up", move_up)
    up.setEnabled(index > 0)
    column.addWidget(row := side_by_side(name, up, tool_button("mdi6.close", f"Remove {title}", remove)))
    column.addWidget(error)
    form.on_show(lambda enum: set_shown(row, at(enum) is not None))
