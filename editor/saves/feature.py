"""Puts the Old Saves panel in the window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from editor.core.document import Document
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow

if TYPE_CHECKING:
    from editor.saves.panel import Earlier


def install(window: MainWindow) -> None:
    earlier: Earlier = {}

    def remember(document: Document) -> None:
        earlier[document] = "the chart as it was opened", document.chart, document.path

    def build() -> QWidget:
        from editor.saves.panel import OldSaves

        return OldSaves(window, earlier)

    for document in window.workspace.documents:
        remember(document)
    window.workspace.opened.connect(remember)
    window.workspace.closed.connect(earlier.pop)
    window.add_panel(PanelId.OLD_SAVES, "Old Saves", build, "bottom", shown=False)
    window.add_command(
        "Run",
        "Check Against Old Saves",
        lambda: window.show_panel(PanelId.OLD_SAVES),
        icon="mdi6.content-save-check",
        group="saves",
    )
