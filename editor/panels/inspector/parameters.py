"""An event's fields, or the arguments of a query or command."""

from typing import TypeVar

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.panels.inspector.form import Form
from editor.panels.inspector.type_picker import type_picker
from editor.shell.deletion import may_delete
from editor.widgets.controls import ElidedButton, set_shown, side_by_side, tool_button
from editor.widgets.messages import plain_label
from model.chart import Chart, Named, Parameter, ValueType
from model.edits.declarations import add_parameter, remove_parameter
from model.edits.renaming import with_parameter
from model.script.references import parameters_of

N = TypeVar("N", bound=Named)


def add_parameters(form: Form[N], title: str, add_text: str) -> None:
    """Rows are made as they are needed, and each shows the parameter at its index."""
    names: list[QLineEdit] = []
    column = QVBoxLayout(rows := QWidget())
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(4)

    def grow(owner: N) -> None:
        while len(names) < len(parameters_of(owner)):
            names.append(_add_row(form, column, len(names), title.removesuffix("s")))

    def add() -> None:
        form.edit(f"Add {title.removesuffix('s')}", add_parameter)
        for name in names[: len(parameters_of(form.subject))][-1:]:
            name.setFocus()
            name.selectAll()

    form.on_show(grow)
    more = ElidedButton("link", add)
    more.say(add_text, icon("mdi6.plus", "accent"))
    form.add(plain_label(title, "heading"), rows, more)


def _add_row(form: Form[N], column: QVBoxLayout, index: int, noun: str) -> QLineEdit:
    def at(owner: N) -> Parameter | None:
        return next(iter(parameters_of(owner)[index:]), None)

    def write_name(chart: Chart, owner: N, text: str) -> Chart:
        return form.renamed(chart, parameters_of(owner)[index].id, text)

    def write_type(chart: Chart, owner: N, kind: ValueType) -> Chart:
        return chart.put(with_parameter(owner, found.but(type=kind))) if (found := at(owner)) else chart

    def remove() -> None:
        form.finish()
        if (parameter := at(form.subject)) and may_delete(form, form.chart, [parameter.id]):
            form.edit(f"Remove {noun}", lambda chart, owner: remove_parameter(chart, owner, parameter.id))

    title = f"{noun} {index + 1}"
    name, error = form.line(title, lambda owner: found.name if (found := at(owner)) else None, write_name)
    kind = type_picker(
        form,
        f"Type of {title}",
        lambda owner: (found, found.type) if (found := at(owner)) else None,
        write_type,
    )
    column.addWidget(row := side_by_side(name, kind, tool_button("mdi6.close", f"Remove {title}", remove)))
    column.addWidget(error)
    form.on_show(lambda owner: set_shown(row, at(owner) is not None))
    return name
