"""Edits the list of formats and folders that a project is exported to."""

import re
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.exporting.dialog import format_picker
from editor.exporting.project_exporter import exports_on_save
from editor.widgets.controls import ElidedButton, side_by_side, tool_button
from editor.widgets.file_dialogs import ask_for_folder
from editor.widgets.messages import plain_label
from model.project.project_file import LONGEST_FOLDER, ExportTarget


def _printable(text: str) -> str:
    """A pasted path may bring a line break or a tab."""
    return re.sub(r"[\x00-\x1f]", "", text)


class TargetsEditor(QWidget):
    def __init__(self, root: Path, targets: tuple[ExportTarget, ...]) -> None:
        super().__init__()
        self._root = root
        self.rows: dict[QWidget, tuple[QComboBox, QLineEdit]] = {}
        self.on_save = QCheckBox("Also export whenever I save a chart (on this computer only)")
        self.on_save.setChecked(exports_on_save(root))
        add = ElidedButton("link", lambda: self._add("", "export"))
        add.say("Add a target", icon("mdi6.plus", "accent"))
        words = "Export All writes every chart to each of these. A folder is relative to the project's."
        self._list, column = QVBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, SPACE, 0, 0)
        column.addWidget(plain_label(words, "muted", wrap=True))
        column.addLayout(self._list)
        column.addWidget(add)
        column.addStretch()
        column.addWidget(self.on_save)
        self.show_targets(targets)

    def show_targets(self, targets: tuple[ExportTarget, ...]) -> None:
        for row in list(self.rows):
            self._remove(row)
        for target in targets:
            self._add(target.to, target.folder)

    def _remove(self, row: QWidget) -> None:
        del self.rows[row]
        row.hide()
        row.deleteLater()

    def targets(self) -> tuple[ExportTarget, ...]:
        return tuple(
            ExportTarget(to=picker.currentData(), folder=_printable(folder.text()).strip() or ".")
            for picker, folder in self.rows.values()
        )

    def _add(self, to: str, folder: str) -> None:
        picker, field = format_picker(to), QLineEdit(folder)
        if to and picker.findData(to) < 0:
            picker.addItem(to, to)
            picker.setCurrentIndex(picker.count() - 1)
        field.setAccessibleName("Folder")
        field.setMaxLength(LONGEST_FOLDER)

        def browse() -> None:
            if chosen := ask_for_folder(self, "Export to", self._root / field.text()):
                field.setText(ExportTarget.at(picker.currentData(), chosen, self._root).folder)

        tools = (
            tool_button("mdi6.folder-outline", "Browse", browse),
            tool_button("mdi6.close", "Remove", lambda: self._remove(row)),
        )
        self._list.addWidget(row := side_by_side(picker, field, *tools))
        row.show()
        self.rows[row] = picker, field
