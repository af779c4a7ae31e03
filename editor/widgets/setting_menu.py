"""The submenu that turns a number in a script into a setting."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QMenu, QWidgetAction

from editor.widgets.controls import stacked
from editor.widgets.messages import plain_label
from model.errors import InputError


def add_setting_menu(menu: QMenu, number: str, make: Callable[[str], object]) -> None:
    """`make` takes the name, and may raise `InputError`. A dialog would close a label that is being typed."""

    def submit() -> None:
        try:
            if name := field.text().strip():
                make(name)
                submenu.close()
                menu.close()
        except InputError as error:
            hint.setText(str(error))

    submenu = menu.addMenu(f"Make {number} a Setting")
    field = QLineEdit(placeholderText="Its name, such as sight")
    field.setAccessibleName("The setting's name")
    hint = plain_label(
        "Press Enter to put the name in place of the number, which becomes its default.", "muted", wrap=True
    )
    holder = stacked(field, hint)
    holder.setContentsMargins(8, 4, 8, 4)
    holder.setFixedWidth(260)
    holder.setFocusProxy(field)
    action = QWidgetAction(submenu)
    action.setDefaultWidget(holder)
    submenu.addAction(action)
    submenu.aboutToShow.connect(field.setFocus)
    field.returnPressed.connect(submit)
