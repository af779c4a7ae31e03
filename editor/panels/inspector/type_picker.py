"""The list of types, which has the chart's enums and can declare a new one on the spot."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QInputDialog

from editor.panels.inspector.form import Form
from editor.widgets.controls import Dropdown
from model.chart import Chart, Named, Parameter, ValueType
from model.chart.value_types import set_of
from model.edits.declarations import type_title, types_of
from model.edits.enums import add_enum, suggested_options
from model.project.sharing import with_shared

N = TypeVar("N", bound=Named)
_NEW_ENUM, _NEW_SET = "new enum", "new set"
_NEW = {_NEW_ENUM: "New enum…", _NEW_SET: "Set of a new enum…"}


def visible_chart(form: Form[N]) -> Chart:
    """With the project's declarations."""
    return with_shared(form.chart, form.workspace.document.context.shared)


def type_picker(
    form: Form[N],
    title: str,
    read: Callable[[N], tuple[Named | Parameter, ValueType] | None],
    write: Callable[[Chart, N, ValueType], Chart],
    nothing: str = "",
) -> Dropdown:
    """`read` gives what has the type, and the type. `nothing` is the title for having none, which is ""."""
    box = Dropdown(title, {})
    box.setSizeAdjustPolicy(Dropdown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(11)
    box.setMaxVisibleItems(20)

    def update(subject: N) -> None:
        if found := read(subject):
            kinds = filter(None, [*types_of(visible_chart(form)), found[1]])
            box.set_options(({"": nothing} if nothing else {}) | {x: type_title(x) for x in kinds} | _NEW)
            box.show_value(found[1])

    def declare(typed: Named | Parameter, is_set: bool) -> None:
        shared = form.workspace.document.context.shared
        suggested = ", ".join(suggested_options(visible_chart(form), typed))
        prompt = "Type its options, with commas between them, like stranger, friend, partner."
        options, accepted = QInputDialog.getText(box, "New Enum", prompt, text=suggested)

        def change(chart: Chart, subject: N) -> Chart:
            chart, enum = add_enum(chart, typed.name, options, shared)
            return write(chart, subject, set_of(enum.name) if is_set else enum.name)

        if accepted:
            form.edit("Add Enum", change)
        else:
            update(form.subject)

    def pick() -> None:
        kind = box.currentData()
        form.workspace.finish_typing.emit()
        if kind not in _NEW:
            form.edit(f"Change {title}", lambda chart, subject: write(chart, subject, kind))
        elif found := read(form.subject):
            declare(found[0], kind == _NEW_SET)

    box.activated.connect(pick)
    form.on_show(update)
    return box
