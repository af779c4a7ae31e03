"""Lists what the edits so far do to old saves, and lets the designer redirect those of deleted states."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from editor.core.background import Background
from editor.core.document import Document
from editor.core.theme import SPACE
from editor.shell.window import MainWindow
from editor.widgets.file_dialogs import ask_for_file
from editor.widgets.kinds import severity_icon
from editor.widgets.messages import inform, plain_label, tooltip
from editor.widgets.picker import Picker, state_items
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import Rows
from model.chart import Chart
from model.checks.saves.effect import SaveEffect
from model.checks.saves.effects import can_rest, effects_on_saves, with_redirect
from model.errors import InputError
from model.project.linker import resolve
from model.project.loader import load_context
from model.storage.chart_file import load_chart
from model.versions.git import last_commit
from model.wording import and_more

Earlier = dict[Document, tuple[str, Chart, Path | None]]
"""For each open chart, the version to compare with: what to call it, the chart and its file."""
_MAX_EFFECTS = 1000


class OldSaves(QWidget):
    def __init__(self, window: MainWindow, earlier: Earlier) -> None:
        super().__init__()
        self._workspace, self._earlier, self._background = window.workspace, earlier, Background(self)
        self.effects: list[SaveEffect] = []
        self.heading, self.rows = plain_label(role="muted"), Rows("Effects on old saves")
        self.redirect, self.reset = QPushButton("Redirect To…"), QPushButton("Remove Redirect")
        self.with_file, self.with_commit = QPushButton("Earlier File…"), QPushButton("Last Commit")
        bar, layout = QHBoxLayout(), QVBoxLayout(self)
        bar.addWidget(self.heading, 1)
        for button, run in (
            (self.with_file, self._pick_file),
            (self.with_commit, self._pick_commit),
            (self.redirect, self._pick_state),
            (self.reset, partial(self._redirect, None)),
        ):
            button.clicked.connect(lambda _=False, run=run: run())
            bar.addWidget(button)
        layout.setContentsMargins(SPACE, SPACE // 2, SPACE, 0)
        layout.addLayout(bar)
        layout.addWidget(self.rows)
        self.rows.currentItemChanged.connect(self._update_buttons)
        self.rows.itemClicked.connect(self._reveal)
        self._on_screen = RefreshWhileVisible(self, self._compare, self._workspace.chart_changed)

    @property
    def _current(self) -> SaveEffect | None:
        row = self.rows.currentIndex().row()
        return self.effects[row] if 0 <= row < len(self.effects) else None

    def _compare(self) -> None:
        document = self._workspace.document
        title, old, old_path = self._earlier[document]
        new, context, library = document.chart, document.context, self._workspace.library()
        self.heading.setText(f"Saves made with {title}")
        self.with_commit.setEnabled(document.path is not None)

        def work(_: object) -> list[SaveEffect] | str:
            try:
                return effects_on_saves(
                    resolve(old, load_context(old, old_path, library)), resolve(new, context)
                )
            except InputError:
                return "Mend the chart's errors to see what it does to old saves."

        self._background.start(work, self._show)

    def _show(self, result: list[SaveEffect] | str) -> None:
        self.rows.clear()
        self.effects = [] if isinstance(result, str) else result[:_MAX_EFFECTS]
        self.rows.say_when_empty(result if isinstance(result, str) else "They all load unchanged.")
        for effect in self.effects:
            item = self.rows.add_row(None, effect.message)
            item.setIcon(0, severity_icon(effect.severity))
            item.setToolTip(0, tooltip(effect.message))
        if not isinstance(result, str) and len(result) > _MAX_EFFECTS:
            self.rows.add_row(None, and_more(len(result) - _MAX_EFFECTS)).setDisabled(True)
        self.rows.setCurrentIndex(self.rows.model().index(0, 0))
        self._update_buttons()

    def _update_buttons(self) -> None:
        deleted = self._current.deleted if self._current else ""
        self.redirect.setEnabled(bool(deleted))
        self.reset.setEnabled(deleted in self._workspace.chart.redirects)

    def _reveal(self) -> None:
        if self._current and self._current.element:
            self._workspace.document.reveal(self._current.element)

    def _pick_state(self) -> None:
        chart = self._workspace.chart
        search = partial(state_items, chart, run=self._redirect, allowed=can_rest)
        Picker(self.redirect, "Where should these saves carry on?", search).open()

    def _redirect(self, state: str | None) -> None:
        if self._current and self._current.deleted:
            chart = with_redirect(self._workspace.chart, self._current.deleted, state)
            self._workspace.document.edit("Redirect saves", chart)

    def _pick_file(self) -> None:
        path = self._workspace.document.path
        if file := ask_for_file(self, "The version that players have", path.parent if path else Path.home()):
            self._set_baseline(file.name, file, load_chart)

    def _pick_commit(self) -> None:
        if path := self._workspace.document.path:
            self._set_baseline("the last commit", path, last_commit)

    def _set_baseline(self, title: str, path: Path, load: Callable[[Path], Chart]) -> None:
        try:
            self._earlier[self._workspace.document] = title, load(path), path
        except InputError as error:
            inform(self, "That version cannot be compared.", str(error))
        self._on_screen.request()
