"""A rename of something shared, as one undo step that stands in the history of several charts."""

from functools import partial

from PySide6.QtGui import QUndoCommand

from editor.core.document import Document
from editor.files.open_project import OpenProject
from editor.projects.project_change import ProjectChange
from editor.shell.window import MainWindow
from editor.widgets.notices import Notices
from model.errors import InputError
from model.project.project_file import load_project
from model.versions.project_renames import renames_between, repeat_renames
from model.wording import listed


class UndoableSharedRename:
    """Undoing it in any chart renames back throughout the project, and keeps whatever else has changed."""

    def __init__(self, window: MainWindow, change: ProjectChange) -> None:
        self._window, self._change, self._applied = window, change, True
        self._before, self._after = change.old.shared, change.new.shared
        pairs = renames_between(self._before, self._after).values()
        self.title = f"Rename {listed([f'{old} to {new}' for old, new in pairs], most=3)} in the Project"

    def record(self) -> None:
        for document in dict.fromkeys((self._window.workspace.document, *self._change.followed)):
            was_saved = not document.modified
            document.undo_stack.push(_SharedRenameStep(self, document))
            if was_saved:  # The step at which it was saved may have been one that the push discarded.
                document.undo_stack.setClean()

    def set_applied(self, applied: bool, asker: Document | None = None) -> None:
        """`asker` is the chart whose history is moving already."""
        if applied == self._applied:
            return
        notices, root, topic = self._window.part(Notices), self._change.root, f"shared rename {id(self)}"
        try:
            now = load_project(root)
            old, new = (self._before, self._after) if applied else (self._after, self._before)
            wanted = now.but(shared=repeat_renames(now.shared, old, new))
            change = ProjectChange(self._window, root, now, wanted, None if applied else self._change)
            change.apply()
        except InputError as error:
            text = f"“{self.title}” was not {'redone' if applied else 'undone'}. {error}"
            notices.announce(topic, text, {"Try Again": partial(self.set_applied, applied)}, "error")
            return
        self._change, self._applied = change, applied
        notices.dismiss(topic)
        for document in self._window.workspace.documents:
            if document is not asker:
                self._keep_in_step(document)
        self._window.part(OpenProject).rewritten.emit(root)
        self._window.tell(f"{'Redid' if applied else 'Undid'} “{self.title}”")

    def _keep_in_step(self, document: Document) -> None:
        """Moves another chart's history past this step, if it is next there."""
        stack = document.undo_stack
        index = stack.index() if self._applied else stack.index() - 1
        step = stack.command(index) if 0 <= index < stack.count() else None
        if isinstance(step, _SharedRenameStep) and step.rename is self:
            stack.setIndex(index + 1 if self._applied else index)


class _SharedRenameStep(QUndoCommand):
    def __init__(self, rename: UndoableSharedRename, document: Document) -> None:
        super().__init__(rename.title)
        self.rename, self._document = rename, document

    def redo(self) -> None:
        self.rename.set_applied(True, self._document)

    def undo(self) -> None:
        self.rename.set_applied(False, self._document)
