"""Project > Project Settings."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QTabWidget, QVBoxLayout

from editor.core.theme import SPACE
from editor.exporting.project_exporter import set_exports_on_save
from editor.files.open_project import OpenProject
from editor.files.recovery import Recovery
from editor.projects.project_edits import apply_project
from editor.projects.shared_editor import SharedEditor
from editor.projects.targets_editor import TargetsEditor
from editor.projects.voice_folder import VoiceFolderEditor
from editor.shell.window import MainWindow
from editor.versions.conflicts import Conflicts
from editor.widgets.file_dialogs import ask_to_save
from editor.widgets.messages import ask, plain_label
from model.errors import InputError
from model.project.project_file import Project, load_project
from model.project.sharing import shared_declarations
from model.script.former_names import without_unsaved_names
from model.storage.chart_file import stem_of
from model.versions.form_drafts import ProjectDraft
from model.versions.project_merge import merge_projects
from model.versions.project_renames import charts_using
from model.wording import abridged, listed


class ProjectSettings(QDialog):
    def __init__(self, window: MainWindow, root: Path, project: Project) -> None:
        super().__init__(window)
        self._window, self._root, self._opened = window, root, project
        self.setWindowTitle(f"Project {root.name}")
        self.resize(720, 500)
        self.shared, self.targets = SharedEditor(window, project.shared), TargetsEditor(root, project.exports)
        self.tabs, self.complaint = QTabWidget(documentMode=True), plain_label(role="error", wrap=True)
        self.tabs.addTab(self.shared, "Shared by All Charts")
        self.tabs.addTab(self.targets, "Exports")
        self.voice = VoiceFolderEditor(root, project.voice)
        self.tabs.addTab(self.voice, "Voice")
        self.conflicts = Conflicts(window, self.shared.workspace)
        self.tabs.setTabVisible(self.tabs.addTab(self.conflicts, "Conflicts"), False)
        buttons, column = QHBoxLayout(), QVBoxLayout(self)
        buttons.addWidget(plain_label("Saving a new name also updates every chart that uses it.", "muted"), 1)
        buttons.addWidget(cancel := QPushButton("Cancel"))
        buttons.addWidget(save := QPushButton("Save"))
        save.setProperty("role", "primary")
        column.setContentsMargins(2 * SPACE, SPACE, 2 * SPACE, 2 * SPACE)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.complaint)
        column.addLayout(buttons)
        self.complaint.hide()
        stack = self.shared.document.undo_stack
        for action, keys in (
            (stack.createUndoAction(self), "Ctrl+Z"),
            (stack.createRedoAction(self), "Ctrl+Shift+Z"),
        ):
            action.setShortcut(keys)
            self.addAction(action)
        cancel.clicked.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        save.clicked.connect(self._save)
        self.shared.workspace.selection_changed.connect(self._no_default_button)
        self._no_default_button()
        self._show_conflicts()
        forms = window.part(Recovery).forms
        forms[self] = self._draft
        self.finished.connect(lambda: forms.pop(self, None))

    def take(self, title: str, project: Project) -> None:
        """Shows another version of the project, as an unsaved edit."""
        self.shared.document.edit(title, project.shared)
        self.targets.show_targets(project.exports)
        self.voice.field.setText(project.voice)
        self._show_conflicts()

    def _show_conflicts(self) -> None:
        if self.shared.document.chart.conflicts:
            self.tabs.setTabVisible(self.tabs.indexOf(self.conflicts), True)
            self.tabs.setCurrentWidget(self.conflicts)

    def _draft(self) -> ProjectDraft | None:
        edited = self._edited()
        return ProjectDraft.of(self._root, self._opened, edited) if edited != self._opened else None

    def _no_default_button(self) -> None:
        """Enter after a name must not close the dialog."""
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)

    def reject(self) -> None:
        """Escape and the title bar's button ask first. Cancel does not."""
        answer = self._edited() != self._opened and ask_to_save(self, "the project")
        if answer:
            self._save()
        elif answer is not None:
            super().reject()

    def _edited(self) -> Project:
        self.shared.workspace.finish_typing.emit()
        shared = without_unsaved_names(self._opened.shared, self.shared.document.chart)
        return self._opened.but(shared=shared, exports=self.targets.targets(), voice=self.voice.folder())

    def _save(self) -> None:
        mine = self._edited()
        try:
            # The file may have been pulled while this was open.
            now = load_project(self._root)
            new = merge_projects(self._opened, mine, now)
            if new.shared.conflicts.keys() - mine.shared.conflicts.keys():
                self._opened = now
                self.take("Merge the changes on disk", new)
                # An earlier step would now take back the other side's changes too.
                self.shared.document.undo_stack.clear()
                raise InputError(
                    "The project changed on disk in a way that clashes. Settle that, and save again."
                )
            if not self._may_remove(now, new):
                return
            apply_project(self._window, self._root, now, new)
        except InputError as error:
            self.complaint.setText(f"Not saved. {error}")
            self.complaint.show()
            return
        set_exports_on_save(self._root, self.targets.on_save.isChecked())
        self._window.part(OpenProject).rewritten.emit(self._root)
        self.accept()

    def _may_remove(self, old: Project, new: Project) -> bool:
        gone = [each for each in shared_declarations(old.shared) if not new.shared.find(each.id)]
        uses = {
            each.name: charts_using(self._root, old.shared, each, self._window.workspace.library())
            for each in gone
        }
        lines = [
            f"{name}: {listed([*map(stem_of, paths)], most=12)}" for name, paths in uses.items() if paths
        ]
        headline = "Charts still use what you removed, and may not run without it."
        return not lines or ask(self, headline, "\n".join(abridged(lines, 12)), "Remove Anyway") is not None
