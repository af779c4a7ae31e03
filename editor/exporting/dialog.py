"""File > Export: pick a format and a folder, then see what was written or why nothing was."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
)

from editor.core.home import settings
from editor.core.theme import SPACE
from editor.files.files import Files, is_sample_copy, name_of
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.controls import set_role
from editor.widgets.file_dialogs import ask_for_folder
from editor.widgets.messages import plain_label
from exporters.runtime_upgrade import upgrade_dependents
from exporters.targets import TARGETS, Export, Job
from exporters.writing import write_export
from model.compiler.diagnostics import CannotRun
from model.errors import InputError
from model.project.linker import own_id
from model.project.project_file import add_export_target, export_targets, project_root
from model.wording import and_more


def format_picker(current: object) -> QComboBox:
    picker = QComboBox()
    picker.setAccessibleName("Format")
    for name, target in TARGETS.items():
        picker.addItem(target.title, name)
    picker.setCurrentIndex(max(picker.findData(current), 0))
    return picker


_MOST_REASONS = 200
_MOST_FILES = 12


class ExportDialog(QDialog):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._document = window, window.workspace.document
        path = self._document.path
        self._root = project_root(path) if path else None
        self._start = path.parent if path and not is_sample_copy(path) else window.part(Files).folder
        self.setWindowTitle(f"Export {name_of(self._document)}")
        self.setMinimumWidth(600)
        name, folder = self._default_target()
        self.format, self.folder = format_picker(name), QLineEdit(str(folder))
        self.remember = QCheckBox("Export the whole project here from now on, with Export All")
        self.verdict = plain_label(wrap=True)
        self.reasons = QListWidget()
        self.reasons.setWordWrap(True)
        self.advice = QPlainTextEdit(readOnly=True)
        self.advice.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._advice_title = plain_label("Paste this into your game", "heading")
        self._copy = QPushButton("Copy", autoDefault=False)
        self._lay_out()
        self.remember.setVisible(self._root is not None)
        self._reset()
        self.format.currentIndexChanged.connect(self._reset)
        self.folder.textChanged.connect(self._reset)
        self.reasons.itemClicked.connect(self._show_reason)
        self._copy.clicked.connect(lambda: QApplication.clipboard().setText(self.advice.toPlainText()))

    def _reset(self) -> None:
        self._show_result(
            f"It is exported as {self._document.chart.key}. Only files that Cuechart made are replaced."
        )

    def _default_target(self) -> tuple[object, object]:
        """The project's first target, or else the last export's."""
        try:
            targets = export_targets(self._root) if self._root else []
        except InputError:
            targets = []  # Exporting says what is wrong with the project file.
        stored = settings()
        return (
            targets[0] if targets else (stored.value("export/to"), stored.value("export/folder", self._start))
        )

    def _lay_out(self) -> None:
        place, form, buttons, column = QHBoxLayout(), QFormLayout(), QHBoxLayout(), QVBoxLayout(self)
        self.folder.setAccessibleName("Folder")
        place.addWidget(self.folder, 1)
        place.addWidget(browse := QPushButton("Browse…", autoDefault=False))
        form.addRow("Format", self.format)
        form.addRow("Folder", place)
        form.addRow("", self.remember)
        buttons.addWidget(self._copy)
        buttons.addStretch()
        buttons.addWidget(close := QPushButton("Close", autoDefault=False))
        buttons.addWidget(export := QPushButton("Export", default=True))
        export.setProperty("role", "primary")
        column.setContentsMargins(2 * SPACE, 2 * SPACE, 2 * SPACE, 2 * SPACE)
        self._column = column
        column.addLayout(form)
        for widget in (self.verdict, self.reasons, self._advice_title, self.advice):
            column.addWidget(widget)
        column.addLayout(buttons)
        browse.clicked.connect(self._browse)
        close.clicked.connect(self.reject)
        export.clicked.connect(self._export)

    def _chosen_folder(self) -> Path:
        return Path(os.path.normpath(self._start / os.path.expanduser(self.folder.text().strip())))

    def _browse(self) -> None:
        if folder := ask_for_folder(self, "Export to", self._chosen_folder()):
            self.folder.setText(str(folder))

    def _export(self) -> None:
        name, folder = self.format.currentData(), self._chosen_folder()
        job = Job(self._document.chart, self._document.path, folder, library=self._window.workspace.library())

        def work() -> tuple[Export, list[Path], list[str]]:
            export = TARGETS[name].export(job)
            export = replace(export, usage=export.advice)  # Worked out here, off the window's thread.
            written = write_export(export, folder)
            upgrade = upgrade_dependents(job, name, export)
            return export, written + upgrade.written, upgrade.warnings

        try:
            export, written, warnings = wait_for(self._window, lambda: "Exporting…", work)
            if self._root and self.remember.isChecked():
                add_export_target(self._root, name, folder)
        except CannotRun as error:
            self._show_result(
                "Nothing was exported, because the chart cannot run. Click a reason to see it.", "error"
            )
            for problem in error.problems[:_MOST_REASONS]:
                QListWidgetItem(problem.message, self.reasons).setData(
                    Qt.ItemDataRole.UserRole, problem.element
                )
            if (rest := len(error.problems) - _MOST_REASONS) > 0:
                QListWidgetItem(and_more(rest), self.reasons).setFlags(Qt.ItemFlag.NoItemFlags)
        except InputError as error:
            self._show_result(f"Not exported. {error}.", "error")
        else:
            settings().setValue("export/to", name)
            settings().setValue("export/folder", str(folder))
            files = ", ".join(each.relative_to(folder).as_posix() for each in written[:_MOST_FILES])
            if len(written) > _MOST_FILES:
                files += f" and {len(written) - _MOST_FILES:,} more"
            verdict = f"Wrote {files} in {folder}." if written else f"The export in {folder} is up to date."
            self._show_result(
                verdict + (" This format does not carry everything:" if export.omissions else "")
            )
            self.reasons.addItems([*export.omissions, *warnings])
            self.advice.setPlainText(export.advice.strip())
            lines = min(self.advice.blockCount(), 14) + 2
            self.advice.setFixedHeight(lines * self.advice.fontMetrics().lineSpacing())
        self._fit_to_contents()

    def _show_result(self, verdict: str, role: str = "") -> None:
        self.verdict.setText(verdict)
        set_role(self.verdict, role)
        self.reasons.clear()
        self.advice.clear()
        self._fit_to_contents()

    def _fit_to_contents(self) -> None:
        self.reasons.setVisible(self.reasons.count() > 0)
        for widget in (self._advice_title, self.advice, self._copy):
            widget.setVisible(bool(self.advice.toPlainText()))
        self._column.activate()
        self.resize(self.width(), self.sizeHint().height())

    def _show_reason(self, item: QListWidgetItem) -> None:
        if element := item.data(Qt.ItemDataRole.UserRole):
            self.reject()
            self._document.reveal(own_id(self._document.chart, element))
