"""Sends the current chart's lines to a writer's sheet, and brings one back."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from editor.core.background import Background
from editor.shell.window import MainWindow
from editor.widgets.file_dialogs import ask_for_file
from editor.widgets.messages import inform
from editor.writing.sheet_review import SheetReview
from model.dialogue import export
from model.dialogue.review import take_changes
from model.errors import InputError
from model.storage.chart_file import stem_of
from model.wording import counted

_FORMATS = {"Excel workbook (*.xlsx)": ".xlsx", "CSV (*.csv)": ".csv"}


def _usual_place(window: MainWindow) -> Path:
    path = window.workspace.document.path
    return path.with_name(f"{stem_of(path)} lines.xlsx") if path else Path("lines.xlsx")


def export_sheet(window: MainWindow) -> None:
    dialog = QFileDialog(window, "Export writer's sheet", str(_usual_place(window)), ";;".join(_FORMATS))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks before replacing the file that is really written.
    dialog.setDefaultSuffix("xlsx")
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_FORMATS[chosen]))
    dialog.fileSelected.connect(lambda name: _write(window, Path(name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def _write(window: MainWindow, path: Path) -> None:
    """The file dialog has already asked whether to replace the file."""
    chart, shared = window.workspace.chart, window.workspace.document.context.shared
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

    background.attempt(lambda _: export.export_sheet(chart, shared, path, force=True), report)


def import_sheet(window: MainWindow) -> None:
    kind = "Sheets (*.xlsx *.csv *.tsv *.txt)"
    if path := ask_for_file(window, "Import writer's sheet", _usual_place(window).parent, kind):
        review_file(window, path)


def review_file(window: MainWindow, sheet: Path) -> SheetReview:
    """Opens the preview. What is taken in it becomes one undo step."""
    document = window.workspace.document
    dialog = SheetReview(window, document, sheet)

    def take() -> None:
        try:
            document.edit(
                "Import writer's sheet", take_changes(document.chart, document.context.shared, dialog.taken)
            )
        except InputError as error:
            inform(window, "Nothing was changed.", str(error))
        else:
            if not document.locked:
                window.tell(f"Took {counted(len(dialog.taken), 'change')} from {sheet.name}.")

    dialog.accepted.connect(take)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog
