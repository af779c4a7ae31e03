"""The Voice panel: the spoken lines of the chart or the project, each with its recording."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import (
    QAbstractItemView,
    QCheckBox,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from editor.core.background import Background
from editor.core.debounce import Debouncer
from editor.core.theme import SPACE
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.voice.monitor import VoiceMonitor
from editor.voice.table import VoiceModel
from editor.widgets.controls import Dropdown
from editor.widgets.grid import GridView
from editor.widgets.messages import plain_label, tooltip
from editor.widgets.refresh import RefreshWhileVisible
from model.dialogue.voice.folder import voice_folder_of
from model.dialogue.voice.recording_script import FileNames
from model.dialogue.voice.status import VoiceRow, voice_languages, voice_rows, voice_summary
from model.errors import InputError
from model.project.project_file import neighbours_of
from model.storage.library import Library

_FILTERS = {
    "": "All lines",
    "stale missing": "Needs recording",
    "missing": "Missing",
    "stale": "Stale",
    "recorded": "Recorded",
}


class VoiceListing(NamedTuple):
    rows: list[VoiceRow]
    """Those of the whole project."""
    names: FileNames
    languages: list[str]
    folder: Path


def list_voice(path: Path, library: Library, language: str, _: object = None) -> VoiceListing:
    charts = library.readable(sorted([path, *neighbours_of(path)]))
    languages = voice_languages(charts)
    rows = voice_rows(charts, language := language if language in languages else "")
    return VoiceListing(rows, FileNames(rows), languages, voice_folder_of(path) / language)


class VoicePanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace, self._monitor = window, window.workspace, window.part(VoiceMonitor)
        self._rows: list[VoiceRow] = []
        self._background = Background(self)
        self._debouncer = Debouncer(self, 200, self._read, self._background)
        self.search = QLineEdit(placeholderText="Search lines", clearButtonEnabled=True)
        self.search.setAccessibleName("Search spoken lines")
        self.shown, self.language = Dropdown("Show", _FILTERS), Dropdown("Language", {"": "As written"})
        self.whole_project = QCheckBox("Whole project")
        self.play, self.still_right = QPushButton("Play"), QPushButton("Still right")
        self.scripts = QPushButton("Scripts…")
        self.still_right.setToolTip("The selected stale recordings need not be made again")
        self.scripts.setToolTip("Export a recording script for each actor")
        self.status = plain_label(role="muted")
        self.model = VoiceModel(self)
        self.table = GridView(self.model, (12, 11, 37, 17, 23))
        self.table.setAccessibleName("Spoken lines and their recordings")
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self._arrange()

        for signal in (self.search.textChanged, self.shown.currentIndexChanged, self.whole_project.toggled):
            signal.connect(self._filter)
        self.language.activated.connect(self._debouncer.request)
        self.table.selectionModel().selectionChanged.connect(self._enable)
        self.table.activated.connect(self._go_to)
        self.play.clicked.connect(self._play)
        self.still_right.clicked.connect(lambda: self._monitor.confirm(self._selected()))
        self.scripts.clicked.connect(window.commands["Export Recording Scripts…"].trigger)
        self._monitor.player.changed.connect(self._enable)
        RefreshWhileVisible(
            self, self._debouncer.request, self._workspace.chart_changed, self._monitor.files_changed
        )
        self._enable()

    @property
    def pending(self) -> bool:
        return self._debouncer.pending

    def _arrange(self) -> None:
        filters, footer, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for widget in (self.search, self.shown, self.language, self.whole_project):
            filters.addWidget(widget)
        self.status.setMinimumWidth(1)
        footer.addWidget(self.status, 1)
        for button in (self.play, self.still_right, self.scripts):
            footer.addWidget(button)
        column.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE // 2)
        column.setSpacing(SPACE // 2)
        column.addLayout(filters)
        column.addWidget(self.table, 1)
        column.addLayout(footer)

    def _read(self) -> None:
        if path := self._workspace.document.path:
            work = partial(list_voice, path, self._workspace.library(), self.language.currentData())
            self._background.attempt(work, self._show)
        else:
            self._show(InputError("Save the chart first. Its recordings are looked for beside it."))

    def _show(self, listing: VoiceListing | InputError) -> None:
        if isinstance(listing, InputError):
            self._rows = []
            self._filter()
            self.status.setText(str(listing))
            return
        self._rows, self.model.names = listing.rows, listing.names
        chosen = self.language.currentData()
        self.language.set_options({"": "As written"} | {each: each for each in listing.languages})
        self.language.show_value(chosen if chosen in listing.languages else "")
        self.status.setToolTip(tooltip(f"Recordings are looked for in {listing.folder}"))
        self._filter()

    def _filter(self) -> None:
        path, everywhere = self._workspace.document.path, self.whole_project.isChecked()
        statuses, wanted = self.shown.currentData().split(), self.search.text().strip().casefold()
        in_scope = [each for each in self._rows if everywhere or each.chart == path]
        rows = [
            each
            for each in in_scope
            if (not statuses or each.status in statuses)
            and wanted in f"{each.line.actor}\n{each.line.words}\n{each.key}_{each.line.id}".casefold()
        ]
        self.model.renew(rows, lambda each: f"{each.chart} {each.line.id}")
        self.status.setText(voice_summary(in_scope) if in_scope else "No spoken lines yet.")
        self._enable()

    def _selected(self) -> list[VoiceRow]:
        ranges = self.table.selectionModel().selection().toList()
        return [self.model.rows[row] for each in ranges for row in range(each.top(), each.bottom() + 1)]

    def _file(self) -> Path | None:
        return next((each.file for each in self._selected() if each.file), None)

    def _enable(self) -> None:
        file, playing = self._file(), self._monitor.player.playing
        self.play.setText("Stop" if playing and file in (playing, None) else "Play")
        self.play.setEnabled(bool(file or playing))
        self.still_right.setEnabled(any(each.status == "stale" for each in self._selected()))

    def _play(self) -> None:
        if file := self._file() or self._monitor.player.playing:
            self._monitor.player.toggle(file)

    def _go_to(self, index: QModelIndex) -> None:
        row = self.model.rows[index.row()]
        if self._window.part(Files).open(row.chart):
            self._workspace.writing.open_line(row.line.id)
