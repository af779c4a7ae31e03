"""Says what a copy will be exported as, and warns when two charts would be exported to one file."""

from pathlib import Path

from PySide6.QtCore import QObject

from editor.core.background import Background
from editor.core.document import Document
from editor.files.companion_files import copy_companions
from editor.files.files import Files
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.chart.ids import key_from
from model.checks.duplicate_keys import paths_by_key
from model.project.project_file import neighbours_of
from model.storage.chart_file import stem_of
from model.storage.library import SAVED


class DuplicateKeyWatcher(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window, self._files, self._notices = window, window.part(Files), window.part(Notices)
        self._backgrounds: dict[Document, Background] = {}
        self._checked: set[tuple[Path, str]] = set()
        self._files.saved.connect(self._check_for_duplicates)
        self._files.renamed.connect(self._announce_copy)
        window.workspace.opened.connect(self._check_if_copied)
        window.workspace.closed.connect(self._forget)

    def _forget(self, document: Document) -> None:
        if background := self._backgrounds.pop(document, None):
            background.deleteLater()

    def _check_if_copied(self, document: Document) -> None:
        """A file that was copied outside Cuechart still has the key of its original."""
        if document.path and document.chart.key != key_from(stem_of(document.path)):
            self._check_for_duplicates(document)

    def _announce_copy(self, document: Document, old_path: Path | None, old_key: str) -> None:
        key, topic = document.chart.key, f"key {id(document)}"
        if old_path and key != old_key:
            text = (
                f"This copy is exported as {key}, so it leaves the exports of {old_path.name} alone. If it "
                f"replaces that chart, keep the name {old_key}: your game and your players' saves use it."
            )
            remedies = {f"Keep {old_key}": lambda: self._change_key(document, old_key)}
            self._notices.post(topic, text, remedies, document=document)
        elif old_path:
            text = f"This copy and {old_path} are both exported as {key}. Export them to different folders."
            self._notices.post(topic, text, document=document)

    def _change_key(self, document: Document, key: str) -> None:
        if document in self._window.workspace.documents and (path := document.path):
            old_key = document.chart.key
            document.rekey(key)
            self._notices.attempt(lambda: copy_companions(document, path, old_key))
            if not self._files.save(document):
                document.undo_stack.resetClean()

    def _check_for_duplicates(self, document: Document) -> None:
        path, key = document.path, document.chart.key
        if path is None or (path, key) in self._checked:
            return

        def warn(duplicates: list[Path]) -> None:
            if not duplicates:
                self._checked.add((path, key))
            else:
                text = (
                    f"{path.name} and {duplicates[0].name} are both exported as {key}, so one would "
                    "replace the other. Delete one of them, or give it another key."
                )
                own_key = key_from(stem_of(path))
                remedies = {f"Export This One as {own_key}": lambda: self._change_key(document, own_key)}
                self._notices.post(
                    f"key {id(document)}", text, remedies if own_key != key else {}, "warning", document
                )

        # A job to each document, so that opening another does not cancel this one's.
        if document not in self._backgrounds:
            self._backgrounds[document] = Background(self)
        self._backgrounds[document].start(
            lambda _: paths_by_key(neighbours_of(path), SAVED).get(key.lower(), []), warn
        )
