"""Shows what changed since another version: in colour on the canvas, and as a list."""

from PySide6.QtWidgets import QTreeWidgetItem

from editor.core.document import Document, Mark
from editor.core.icons import icon
from editor.files.derived_views import DerivedViews
from editor.files.files import name_of
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.messages import tooltip
from editor.widgets.refresh import RefreshWhileVisible
from editor.widgets.rows import KEY, Rows
from model.chart import Chart
from model.project.loader import load_context
from model.versions.differences import differences, with_removed
from model.versions.wording import Difference

_ICONS = {
    "added": ("mdi6.plus-circle", "active"),
    "removed": ("mdi6.minus-circle", "error"),
    "changed": ("mdi6.pencil-circle", "warning"),
    "layout": ("mdi6.arrow-all", "muted"),
}
_MOST = 2000


class Changes(Rows):
    def __init__(self, window: MainWindow) -> None:
        super().__init__("Changes")
        self._window, self._workspace = window, window.workspace
        self._changes: dict[Document, list[Difference]] = {}
        self._on_screen = RefreshWhileVisible(self, self._fill, self._workspace.switched)
        self._workspace.closed.connect(self._forget)
        self.currentItemChanged.connect(self._go_to)
        self.itemClicked.connect(self._go_to)

    def compare(self, source: Document, old: Chart, version: str) -> None:
        """Opens a tab that has both versions in one drawing. It follows later edits to `source`."""
        compared: list[Chart | None] = [None]

        def refresh(view: Document) -> None:
            if (new := source.chart) is not compared[0]:
                compared[0] = new
                library = self._window.workspace.library()
                changes = wait_for(
                    self._window,
                    lambda: "Comparing…",
                    lambda: differences(old, new, load_context(new, source.path, library, old)),
                )
                view.show(with_removed(old, new))
                view.set_marks("changes", _marks(changes))
                self._changes[view] = changes
                self._on_screen.request()

        why = f"This compares {name_of(source)} with {version}. Edit the chart in its own tab."
        label = f"{name_of(source)} vs {version}"
        self._window.part(DerivedViews).open(source, with_removed(old, source.chart), label, why, refresh)

    def _fill(self) -> None:
        changes = self._changes.get(self._workspace.document)
        self.clear()
        self.say_when_empty(
            "Choose a Compare command in the Project menu." if changes is None else "No changes."
        )
        logic = [each for each in changes or () if each.kind != "layout"]
        rows = logic[:_MOST]
        if len(logic) > _MOST:
            rows.append(Difference("changed", "", f"And {len(logic) - _MOST:,} more"))
        if shifted := len(changes or ()) - len(logic):
            rows.append(Difference("layout", "", f"Layout only: {shifted:,} drawn differently"))
        for kind, element, text in rows:
            item = self.add_row(None, text, key=element)
            item.setIcon(0, icon(*_ICONS[kind]))
            item.setToolTip(0, tooltip(text))

    def _go_to(self, item: QTreeWidgetItem | None) -> None:
        if item and item.data(0, KEY):
            self._workspace.document.reveal(item.data(0, KEY))

    def _forget(self, document: Document) -> None:
        self._changes.pop(document, None)


def _marks(changes: list[Difference]) -> dict[str, Mark]:
    marks: dict[str, Mark] = {}
    for kind, element, text in changes:
        if kind != "layout":
            first = marks.get(element)
            marks[element] = Mark(first.kind, f"{first.text}\n{text}") if first else Mark(kind, text)
    return marks
