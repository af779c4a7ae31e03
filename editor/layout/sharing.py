"""Saves or copies a picture of what the canvas shows: the chart, or the state that was gone into."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from editor.canvas.picture import Picture
from editor.canvas.view import CanvasView
from editor.files.questions import may_replace
from editor.files.waiting import wait_for
from editor.theme import theme
from editor.widgets.messages import inform
from editor.window import MainWindow
from model.refusal import Refusal
from model.storage.files import write_atomically

T = TypeVar("T")
_FORMATS = {"PNG image (*.png)": "png", "SVG drawing (*.svg)": "svg", "PDF document (*.pdf)": "pdf"}


def export_picture(window: MainWindow) -> None:
    from editor.layout.pictures import encoded

    document = window.workspace.document
    suggestion = (document.path.parent if document.path else Path.home()) / (document.chart.key or "chart")
    name, chosen = QFileDialog.getSaveFileName(
        window, "Export a picture", str(suggestion), ";;".join(_FORMATS)
    )
    if not name:
        return
    path = Path(name)
    if path.suffix[1:].lower() not in _FORMATS.values():
        path = path.with_name(f"{path.name}.{_FORMATS.get(chosen, 'png')}")
        if not may_replace(window, path):
            return
    try:
        write_atomically(path, _drawn(window, lambda picture: encoded(picture, path.suffix[1:].lower())))
    except Refusal as refusal:
        inform(window, "The picture was not saved.", str(refusal))
    else:
        window.tell(f"Saved {path}")


def copy_picture(window: MainWindow) -> None:
    from editor.layout.pictures import image_of

    try:
        QGuiApplication.clipboard().setImage(_drawn(window, image_of))
    except Refusal as refusal:
        inform(window, "The picture was not copied.", str(refusal))
    else:
        window.tell("Copied the chart as a picture.")


def _drawn(window: MainWindow, paint: Callable[[Picture], T]) -> T:
    chart, colours, root = window.workspace.chart, theme().colours, window.part(CanvasView).scene.root
    return wait_for(window, lambda: "Drawing the picture…", lambda: paint(Picture(chart, colours, root)))
