"""Puts automatic layout and pictures in the window."""

from PySide6.QtWidgets import QMenu

from editor.canvas.view import CanvasView
from editor.core.document import Document
from editor.layout.picture_export import PictureExporter
from editor.layout.progress import ProgressIndicator
from editor.layout.runner import LayoutRunner
from editor.shell.window import MainWindow


def install(window: MainWindow) -> None:
    _install_layout(window)
    _install_pictures(window)


def _install_layout(window: MainWindow) -> None:
    workspace, view = window.workspace, window.part(CanvasView)
    runner = window.keep(LayoutRunner(workspace, lambda: view.aspect))

    def layout_root() -> str | None:
        """The selected state if it has contents, or else the one around it, or else the one gone into."""
        chart = workspace.chart
        for key in workspace.document.selection[:1]:
            if key in chart.states:
                return key if chart.tree.children(key) else chart.states[key].parent
        return view.scene.root

    add = window.add_command
    whole = add("Arrange", "Lay Out Chart", runner.lay_out, "Ctrl+L", "mdi6.sitemap-outline", "layout")
    contents = add(
        "Arrange",
        "Lay Out Contents",
        lambda: runner.lay_out(layout_root()),
        "Ctrl+Shift+L",
        "mdi6.view-dashboard-outline",
        "layout",
    )
    stop = add("Arrange", "Stop Layout", runner.stop, "", "mdi6.stop-circle-outline", "layout")

    def enable() -> None:
        whole.setEnabled(bool(workspace.chart.states))
        contents.setEnabled(layout_root() is not None)
        stop.setEnabled(runner.busy)

    def extend_context_menu(menu: QMenu, key: str) -> None:
        if workspace.chart.tree.children(key) or (not key and view.scene.root):
            menu.addAction(contents)
        elif not key:
            menu.addAction(whole)

    def show_result(document: Document, within: str | None) -> None:
        if document is workspace.document and within in (None, view.scene.root):
            view.zoom_to_fit()

    progress = ProgressIndicator("Laying out", stop)
    window.statusBar().addPermanentWidget(progress)
    runner.busy_changed.connect(progress.set_busy)
    runner.laid_out.connect(show_result)
    runner.failed.connect(window.tell)
    window.context_menu_opening.connect(extend_context_menu)
    for signal in (view.shown, workspace.selection_changed, runner.busy_changed):
        signal.connect(lambda *_: enable())
    enable()


def _install_pictures(window: MainWindow) -> None:
    add, exporter = window.add_command, window.keep(PictureExporter(window))
    export = add("File", "Export Picture…", exporter.export, "", "mdi6.image-outline", "export")
    copy = add(
        "Edit",
        "Copy as Picture",
        exporter.copy,
        "Ctrl+Shift+C",
        "mdi6.image-multiple-outline",
        "clipboard",
    )

    def enable() -> None:
        chart = window.workspace.chart
        for action in (export, copy):
            action.setEnabled(bool(chart.states or chart.stickies) and not exporter.busy)

    window.context_menu_opening.connect(lambda menu, key: None if key else menu.addAction(copy))
    window.workspace.chart_changed.connect(enable)
    exporter.busy_changed.connect(enable)
    enable()
