"""Edits the folder in which a project's recordings are."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from editor.core.theme import SPACE
from editor.widgets.controls import side_by_side, tool_button
from editor.widgets.file_dialogs import ask_for_folder
from editor.widgets.messages import plain_label
from model.project.project_file import LONGEST_FOLDER, Project, relative_folder

_HINT = (
    "The folder of the recordings, relative to the project's. It may be inside your game. "
    "Those of a translation go in a subfolder with the language's name."
)


class VoiceFolderEditor(QWidget):
    def __init__(self, root: Path, folder: str) -> None:
        super().__init__()
        self._root = root
        self.field = QLineEdit(folder, maxLength=LONGEST_FOLDER, placeholderText=Project().voice)
        self.field.setAccessibleName("Voice folder")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, SPACE, 0, 0)
        column.addWidget(plain_label(_HINT, "muted", wrap=True))
        column.addWidget(side_by_side(self.field, tool_button("mdi6.folder-outline", "Browse", self._browse)))
        column.addStretch()

    def folder(self) -> str:
        return "".join(each for each in self.field.text() if each >= " ").strip() or Project().voice

    def _browse(self) -> None:
        if chosen := ask_for_folder(self, "Voice folder", self._root):
            self.field.setText(relative_folder(chosen, self._root))
