"""Puts exporting in the File menu."""

from editor.exporting.project_exporter import ProjectExporter
from editor.files.files import Files
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    exporter = window.keep(ProjectExporter(window))
    window.add_command("File", "Export…", lambda: _export(window), "Ctrl+E", "mdi6.export", "export")
    window.add_command(
        "File", "Export All", exporter.export_all, "Ctrl+Shift+E", "mdi6.export-variant", "export"
    )
    window.add_command("File", "Share Playable…", lambda: _share(window), "", "mdi6.web", "export")


def _export(window: MainWindow) -> None:
    from editor.exporting.dialog import ExportDialog

    if _can_export(window):
        dialog = ExportDialog(window)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()


def _share(window: MainWindow) -> None:
    from editor.exporting.sharing import share_playable

    if _can_export(window):
        share_playable(window)


def _can_export(window: MainWindow) -> bool:
    document = window.workspace.document
    if document.locked:
        window.tell(document.locked)
        return False
    # An export is named by the chart's key, which comes from its first file name.
    return bool(document.chart.key or window.part(Files).save())
