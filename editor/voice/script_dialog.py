"""Dialogue > Export Recording Scripts."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QLineEdit

from editor.core.background import Background
from editor.shell.window import MainWindow
from editor.voice.monitor import VoiceMonitor
from editor.voice.panel import VoiceListing, list_voice
from editor.widgets.busy_indicator import wait_for
from editor.widgets.controls import Dropdown, side_by_side, tool_button
from editor.widgets.file_dialogs import ask_for_folder
from editor.widgets.messages import plain_label
from model.dialogue.voice.recording_script import export_recording_scripts
from model.dialogue.voice.status import VoiceRow
from model.errors import InputError
from model.project.project_file import project_root
from model.wording import counted


class RecordingScriptDialog(QDialog):
    def __init__(self, window: MainWindow, path: Path) -> None:
        super().__init__(window)
        self.setWindowTitle("Export Recording Scripts")
        self.setMinimumWidth(520)
        self._window, self._path, self._background = window, path, Background(self)
        self._home = project_root(path) or path.parent
        self._listing: VoiceListing | None = None
        self.language, self.actor = (
            Dropdown("Language", {"": "As written"}),
            Dropdown("Actor", {"": "Everyone"}),
        )
        self.format = Dropdown("Format", {".xlsx": "Excel workbook", ".csv": "CSV"})
        self.whole_project, self.needed = QCheckBox("Whole project"), QCheckBox("Only what needs recording")
        self.whole_project.setChecked(project_root(path) is not None)
        self.folder = QLineEdit(str(self._home / "recording scripts"))
        self.folder.setAccessibleName("Folder")
        self.status = plain_label(role="muted", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.go = buttons.addButton("Export", QDialogButtonBox.ButtonRole.AcceptRole)
        self.go.setProperty("role", "primary")
        form = QFormLayout(self)
        form.addRow("Language", self.language)
        form.addRow("Actor", self.actor)
        form.addRow("", side_by_side(self.whole_project, self.needed))
        form.addRow("Format", self.format)
        form.addRow(
            "Folder", side_by_side(self.folder, tool_button("mdi6.folder-outline", "Browse", self._browse))
        )
        form.addRow(self.status)
        form.addRow(buttons)

        self.language.activated.connect(self._read)
        for signal in (self.actor.currentIndexChanged, self.whole_project.toggled, self.needed.toggled):
            signal.connect(self._count)
        buttons.accepted.connect(self._export)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self.deleteLater)
        self._read()

    def _browse(self) -> None:
        if chosen := ask_for_folder(self, "Export to", self._home):
            self.folder.setText(str(chosen))

    def _read(self) -> None:
        self._listing = None
        self.go.setEnabled(False)
        self.status.setText("Reading the lines…")
        work = partial(list_voice, self._path, self._window.workspace.library(), self.language.currentData())
        self._background.attempt(work, self._show)

    def _show(self, listing: VoiceListing | InputError) -> None:
        if isinstance(listing, InputError):
            self.status.setText(str(listing))
            return
        self.language.set_options({"": "As written"} | {each: each for each in listing.languages})
        self.actor.set_options(
            {"": "Everyone"} | {x: x for x in sorted({y.line.actor for y in listing.rows})}
        )
        self._listing = listing
        self._count()

    def _chosen(self) -> list[VoiceRow]:
        everywhere, needed, actor = (
            self.whole_project.isChecked(),
            self.needed.isChecked(),
            self.actor.currentData(),
        )
        return [
            each
            for each in (self._listing.rows if self._listing else ())
            if (everywhere or each.chart == self._path)
            and actor in ("", each.line.actor)
            and not (needed and each.status == "recorded")
        ]

    def _count(self) -> None:
        chosen = self._chosen()
        actors = [each.line.actor for each in chosen if each.status != "untranslated"]
        text = f"{counted(len(actors), 'line')} for {counted(len(set(actors)), 'actor')}."
        if untranslated := len(chosen) - len(actors):
            text += f" Left out, as untranslated: {counted(untranslated, 'line')}."
        if self._listing:
            self.status.setText(f"{text} The recordings go in {self._listing.folder}")
        self.go.setEnabled(bool(actors))

    def _export(self) -> None:
        assert self._listing
        folder, options = (
            self._home / self.folder.text(),
            (self.language.currentData(), self.format.currentData()),
        )
        work = partial(export_recording_scripts, self._chosen(), self._listing.names, folder, *options)
        try:
            written = wait_for(self._window, lambda: "Writing scripts…", work)
        except InputError as error:
            self.status.setText(str(error))
            return
        self.accept()
        self._window.part(VoiceMonitor).refresh()
        self._window.tell(f"Wrote {counted(len(written), 'recording script')} to {folder}")
