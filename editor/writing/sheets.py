"""Sends the lines of the current chart or its project to a writer's sheet, and brings one back."""

from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from editor.core.background import Background
from editor.files.files import Files
from editor.files.open_project import NO_PROJECT, OpenProject
from editor.proofing.replacement import ChartSource, UndoableReplacement
from editor.shell.window import MainWindow
from editor.widgets.busy_indicator import wait_for
from editor.widgets.file_dialogs import ask_for_file
from editor.widgets.messages import inform
from editor.writing.sheet_review import SheetReview
from model.dialogue import export
from model.dialogue.review import rewordings
from model.dialogue.sheet import SheetChart, project_charts
from model.errors import InputError
from model.storage.chart_file import find_charts, stem_of
from model.wording import counted

_FORMATS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


def _usual_place(window: MainWindow) -> Path:
    path = window.workspace.document.path
    return path.with_name(f"{stem_of(path)} lines.xlsx") if path else Path("lines.xlsx")


def _current_chart(window: MainWindow) -> SheetChart:
    return SheetChart(window.workspace.chart, window.workspace.document.context.shared)


def export_sheet(window: MainWindow) -> None:
    charts = [_current_chart(window)]
    _ask_and_write(window, _usual_place(window), lambda: charts)


def export_project_sheet(window: MainWindow) -> None:
    root, library = window.part(OpenProject).root, window.workspace.library()
    if root is None:
        window.tell(NO_PROJECT)
        return
    _ask_and_write(
        window,
        root / f"{root.name} project lines.xlsx",
        lambda: project_charts({path: library.chart(path) for path in find_charts(root)}),
    )


def _ask_and_write(window: MainWindow, suggestion: Path, charts: Callable[[], list[SheetChart]]) -> None:
    dialog = QFileDialog(window, "Export writer's sheet", str(suggestion), ";;".join(_FORMATS))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix("xlsx")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_FORMATS[chosen]))
    dialog.fileSelected.connect(lambda name: _write(window, Path(name), charts))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _write(window: MainWindow, path: Path, charts: Callable[[], list[SheetChart]]) -> None:
    """The file dialog has already asked whether to replace the file."""
    background = Background(window)

    def report(outcome: export.SheetExport | InputError) -> None:
        background.deleteLater()
        if isinstance(outcome, InputError):
            inform(window, "The sheet was not written.", str(outcome))
            return
        wrote = f"Wrote {counted(outcome.lines, 'line')} to {path.name}."
        if outcome.backup:
            reason = "The earlier file may hold work that the new one lacks"
            inform(window, wrote, f'{reason}, so it is kept as "{outcome.backup.name}".')
        else:
            window.tell(wrote)

    background.attempt(lambda _: export.export_charts(charts(), path, force=True), report)


def import_sheet(window: MainWindow) -> None:
    kind = "Sheets (*.xlsx *.csv *.tsv *.txt)"
    if path := ask_for_file(window, "Import writer's sheet", _usual_place(window).parent, kind):
        review_file(window, path)


def review_file(window: MainWindow, sheet: Path) -> SheetReview:
    """Opens the preview. What is taken in it becomes one undo step, whichever charts it changes."""
    document, project, library = (
        window.workspace.document,
        window.part(OpenProject),
        window.workspace.library(),
    )
    current, root = _current_chart(window), project.root if document in project.documents() else None
    paths: dict[str, Path] = {}

    @cache
    def charts() -> list[SheetChart]:
        found = library.readable(find_charts(root)) if root else {}
        # Rows cannot be meant for a chart whose key is taken, since no project's sheet is written then.
        keys = Counter(each.key for each in found.values())
        others = {x: found[x] for x in found if keys[found[x].key] == 1 and found[x].key != current.chart.key}
        paths.update((chart.key, path) for path, chart in others.items())
        return [*project_charts(others), current]

    def source_of(key: str) -> ChartSource:
        return (window.part(Files).document_at(paths[key]) or paths[key]) if key in paths else document

    def take() -> None:
        try:
            by_key = wait_for(window, lambda: "Taking changes…", partial(rewordings, charts(), dialog.taken))
            changes = {source_of(key): each for key, each in by_key.items()}
            UndoableReplacement(window, "Import writer's sheet", changes).apply()
        except InputError as error:
            inform(window, "Nothing was changed.", str(error))
        else:
            window.tell(f"Took {counted(len(dialog.taken), 'change')} from {sheet.name}.")

    dialog = SheetReview(window, charts, current.chart.key, sheet)
    dialog.accepted.connect(take)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog
