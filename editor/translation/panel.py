"""The Translations panel: one language at a time, with what is missing, stale or broken."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QInputDialog, QToolButton, QVBoxLayout, QWidget

from editor.core.icons import icon
from editor.core.theme import SPACE
from editor.files.recovery import Recovery
from editor.shell.window import MainWindow
from editor.translation.editing import RowByRowEditing
from editor.translation.feature import ADD_LANGUAGE, UPDATE_FILES
from editor.translation.history import TranslationHistory
from editor.translation.store import TranslationStore
from editor.translation.table import TEXT, TranslationModel
from editor.widgets.controls import Dropdown
from editor.widgets.grid import GridView
from editor.widgets.messages import inform, plain_label, tooltip
from editor.widgets.notices import Notices
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.text_box import TextBox
from model.dialogue.lines import as_typed
from model.dialogue.translation.files import language_files, language_name
from model.dialogue.translation.languages import update_language
from model.dialogue.translation.matching import Translation
from model.dialogue.translation.retranslation import Retranslation
from model.errors import InputError
from model.versions.form_drafts import TranslationDraft

_SAVE_FIRST = "Save the chart first. Its translations are kept beside it."
_BESIDE = Qt.ToolButtonStyle.ToolButtonTextBesideIcon


class TranslationPanel(QWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window, self._workspace = window, window.workspace
        self.store, self._model = TranslationStore(self, window.workspace), TranslationModel(self)
        self.history = TranslationHistory(window, self.store)
        self._wanted = self._shown_language = self._sought = ""
        self._settled: set[str] = set()
        """Lines put right since the filter was set. They stay in view, so that the table holds still."""
        self.language, self.unfinished = Dropdown("Language", {}), QCheckBox("Only what needs work")
        self.status = plain_label(role="muted", wrap=True)
        self.accept = QToolButton(toolButtonStyle=_BESIDE)
        self.table, self._editing = GridView(self._model, (11, 33, 33, 23)), RowByRowEditing(self._model)
        self.table.setAccessibleName("Translations")
        self.table.setItemDelegate(self._editing)
        self._arrange()

        self.language.textActivated.connect(self._choose)
        self.unfinished.toggled.connect(lambda: self._choose(self.language.currentText()))
        self.accept.clicked.connect(self._accept)
        self.table.activated.connect(self._edit)
        self._editing.entered.connect(self._next_row)
        self.table.selectionModel().selectionChanged.connect(self._reveal)
        self._model.translated.connect(self._translate)
        self.history.stepped.connect(self._go_to)
        self.store.read.connect(self._show)
        window.part(Recovery).forms[self] = self._draft
        self._workspace.finish_typing.connect(self._editing.finish)
        self._workspace.switched.connect(self.store.forget)
        screen = RefreshWhileVisible(
            self, self.store.refresh, self._workspace.chart_changed, self.store.changed_outside
        )
        for document in self._workspace.documents:
            document.path_changed.connect(screen.request)
        self._workspace.opened.connect(lambda document: document.path_changed.connect(screen.request))
        self._show()

    def _arrange(self) -> None:
        bar = QHBoxLayout()
        self.language.setFixedWidth(120)
        self.accept.setText("Still right")
        self.accept.setIcon(icon("mdi6.check"))
        self.accept.setToolTip(tooltip("The selected translation fits the words as they are now"))
        bar.addWidget(self.language)
        bar.addWidget(self.unfinished)
        bar.addStretch()
        bar.addWidget(self.accept)
        for title in (ADD_LANGUAGE, UPDATE_FILES):
            bar.addWidget(button := QToolButton(toolButtonStyle=_BESIDE))
            button.setDefaultAction(self._window.commands[title])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(SPACE, SPACE // 2, SPACE, SPACE // 2)
        layout.setSpacing(SPACE // 2)
        layout.addLayout(bar)
        layout.addWidget(self.table, 1)
        layout.addWidget(self.status)

    def add_language(self) -> None:
        if self._workspace.document.path is None:
            inform(self, _SAVE_FIRST)
            return
        prompt = "What does the game call the language? For example: french, fr, pt_BR, or pseudo."
        typed, accepted = QInputDialog.getText(self, "Add language", prompt)
        if accepted:
            try:
                self._wanted = language_name(typed)
            except InputError as error:
                inform(self, str(error))
            else:
                self._update(self._wanted)

    def update_files(self) -> None:
        """Puts new and reworded lines in every PO file, for translators who work outside Cuechart."""
        document = self._workspace.document
        if names := list(language_files(document.chart, document.path)):
            for name in names:
                self._update(name)
            self._window.tell(f"Updating {', '.join(names)}.")
        else:
            self.add_language()

    def _update(self, name: str) -> None:
        self.store.write(partial(update_language, name=name), self._window.part(Notices).show_error)

    def _choose(self, name: str) -> None:
        self._wanted, self._settled = name, set()
        self._show()

    def _show(self) -> None:
        names = list(self.store.languages)
        if names != [self.language.itemText(row) for row in range(self.language.count())]:
            self.language.clear()
            self.language.addItems(names)
        self.language.setCurrentIndex(
            max(self.language.findText(self._wanted, Qt.MatchFlag.MatchFixedString), 0)
        )
        if self.language.currentText() != self._shown_language:
            self._editing.finish()
        self._shown_language = self.language.currentText()
        language = self.store.languages.get(self._shown_language)
        for control in (self.language, self.unfinished, self.accept):
            control.setVisible(language is not None)
        everything = not self.unfinished.isChecked()
        self._model.show_rows(
            [
                each
                for each in (language.translations if language else ())
                if everything or each.status != "current" or each.original.id in self._settled
            ]
        )
        self._scroll_to_sought()
        if language is None:
            saved = self._workspace.document.path is not None
            words = "No translations yet. Add a language to start." if saved else _SAVE_FIRST
        elif language.refusal:
            words = str(language.refusal.about(language.file.name))
        else:
            words = language.summary
        self.status.setText(words)
        self.status.setToolTip(tooltip(str(language.file) if language else ""))
        self._offer_accept()

    def _scroll_to_sought(self) -> None:
        sought, self._sought = self._sought, ""
        if sought and self.table.state() != GridView.State.EditingState:
            for row in (n for n, each in enumerate(self._model.rows) if each.original.id == sought):
                self.table.scrollTo(self._model.index(row, TEXT))

    def _selected(self) -> Translation | None:
        indexes = self.table.selectionModel().selectedIndexes()
        return self._model.rows[indexes[0].row()] if indexes else None

    def _offer_accept(self) -> None:
        selected = self._selected()
        self.accept.setEnabled(selected is not None and selected.status in ("stale", "unconfirmed"))

    def _accept(self) -> None:
        if selected := self._selected():
            self._translate(selected.original.id, selected.text)

    def _translate(self, key: str, text: str) -> None:
        self.history.record(Retranslation(self._shown_language, key, text))

    def _draft(self) -> TranslationDraft | None:
        index, path = self.table.currentIndex(), self._workspace.document.path
        field = self.table.indexWidget(index)
        if not (path and isinstance(field, TextBox)):
            return None
        row, text = self._model.rows[index.row()], as_typed(field.text())
        draft = TranslationDraft(
            path=str(path), language=self._shown_language, line=row.original.id, text=text
        )
        return draft if text != as_typed(row.text) else None

    def _go_to(self, change: Retranslation) -> None:
        """What an undo changes is shown, also in another language."""
        self._settled.add(change.line)
        self._wanted, self._sought = change.language, change.line

    def _edit(self, index: QModelIndex) -> None:
        if self.table.state() != GridView.State.EditingState:
            self.table.setCurrentIndex(index.siblingAtColumn(TEXT))
            self.table.edit(index.siblingAtColumn(TEXT))

    def _next_row(self) -> None:
        """After the last row nothing is current, so that typing on replaces nothing."""
        index = self.table.currentIndex()
        self.table.setCurrentIndex(index.siblingAtRow(index.row() + 1))

    def _reveal(self) -> None:
        self._offer_accept()
        document, selected = self._workspace.document, self._selected()
        if selected and document.selection != (selected.original.element,):
            document.reveal(selected.original.element)
