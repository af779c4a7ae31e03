"""Puts the writing view, the script view and the writer's sheet in the window."""

from PySide6.QtCore import Qt

from editor.shell.dock import on_first_show
from editor.shell.modes import Mode, Modes
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.writing.scene_editor.commands import add_writing_view
from editor.writing.scene_editor.controller import WritingController

EXPORT_SHEET = "Export Writer's Sheet…"
IMPORT_SHEET = "Import Writer's Sheet…"


def install(window: MainWindow) -> None:
    def show_script() -> None:
        window.show_panel(PanelId.SCRIPT)
        # Reading needs more room than the other panels at the bottom do.
        dock = window.docks[PanelId.SCRIPT]
        window.resizeDocks([dock], [max(dock.height(), window.height() // 2)], Qt.Orientation.Vertical)

    def export_sheet() -> None:
        from editor.writing import sheets

        sheets.export_sheet(window)

    def export_project_sheet() -> None:
        from editor.writing import sheets

        sheets.export_project_sheet(window)

    def import_sheet() -> None:
        from editor.writing import sheets

        sheets.import_sheet(window)

    def start_writing(mode: Mode) -> None:
        """In a chart with no scene, the table of its lines is the place to write."""
        if mode is Mode.WRITE and not window.part(WritingController).open_likeliest():
            show_script()

    add_writing_view(window)
    window.part(Modes).entered.connect(start_writing)
    window.add_command(
        "Dialogue",
        "Script View",
        show_script,
        "Ctrl+Shift+D",
        "mdi6.script-text-outline",
        "writing",
    )
    window.add_command(
        "Dialogue", EXPORT_SHEET, export_sheet, icon="mdi6.table-arrow-right", group="writing"
    ).setIconText("Export sheet")
    window.add_command("Dialogue", "Export Project's Sheet…", export_project_sheet, group="writing")
    window.add_command(
        "Dialogue", IMPORT_SHEET, import_sheet, icon="mdi6.table-arrow-left", group="writing"
    ).setIconText("Import sheet")
    window.add_panel(
        PanelId.SCRIPT,
        "Script",
        on_first_show("editor.writing.script_view", "ScriptView", window),
        "bottom",
        shown=False,
    )
