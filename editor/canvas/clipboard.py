"""Cut, copy, paste, duplicate and delete."""

from PySide6.QtGui import QGuiApplication

from editor.canvas.pointer import Pointer
from editor.canvas.scene.guides import on_grid
from editor.canvas.scene.hits import parent_at, spot
from editor.canvas.view import CanvasView
from editor.shell.deletion import may_delete
from model.chart import Chart
from model.edits import arrange, clipboard, states
from model.errors import InputError
from model.geometry.shapes import Point, Rect
from model.project.resolve import with_shared


class Clipboard:
    def __init__(self, view: CanvasView, pointer: Pointer) -> None:
        self._view, self._pointer = view, pointer

    def _source(self) -> Chart:
        """With the project's declarations, which a chart outside the project would lack."""
        return with_shared(self._view.placed_chart(), self._view.document.path)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(
            clipboard.clipping_text(clipboard.copy(self._source(), self._view.chosen))
        )

    def cut(self) -> None:
        clipping = clipboard.cut(self._source(), self._view.chosen)
        if self.delete("Cut"):
            QGuiApplication.clipboard().setText(clipboard.clipping_text(clipping))

    def delete(self, title: str = "Delete") -> bool:
        view, ids = self._view, self._view.chosen
        allowed = may_delete(view, view.document.chart, ids)
        return allowed and view.attempt(title, lambda chart: states.delete(chart, filter(chart.find, ids)))

    def paste(self, at: Point | None = None) -> None:
        """At a point, or at the pointer, or where it came from if that is in view, or else in the middle."""
        view, text = self._view, QGuiApplication.clipboard().text()
        try:
            clipping = clipboard.read_clipping(text)
        except InputError as refusal:
            view.said.emit(str(refusal))
            return
        if clipping is None:
            if text.strip():
                view.text_pasted.emit(text)
            return
        extent = clipboard.extent_of(clipping) or Rect(0, 0, 0, 0)
        if at is None and self._pointer.position is not None:
            at = view.to_canvas(self._pointer.position)
        if at is None and not view.visible_area.holds(spot(extent[:2])):
            at = view.visible_area.centre
        if self._is_going_back(clipping, at):
            path = view.document.path
            if view.attempt(
                "Paste", lambda chart: clipboard.paste_in_place(chart, clipping, with_shared(chart, path))
            ):
                view.keep_in_view(view.chosen)
        elif at is None:
            self._put("Paste", clipping, parent_at(view.scene, (extent.left - 1, extent.top - 1)), extent)
        else:
            x, y = on_grid(at[0] - min(extent.width / 2, 48)), on_grid(at[1] - min(extent.height / 2, 16))
            self._put(
                "Paste", clipping, parent_at(view.scene, at), Rect.sized(x, y, extent.width, extent.height)
            )

    def _is_going_back(self, clipping: Chart, at: Point | None) -> bool:
        """Whether this is a cut that is pasted where it was, and nothing has taken its room."""
        chart = self._view.placed_chart()
        homes = clipboard.former_parents(chart, clipping)
        rects = {key: arrange.canvas_rect(clipping, key) for key in homes if key in clipping.boxes}
        for key, rect in rects.items():
            siblings = arrange.contents_of(chart, homes[key])
            if any(arrange.canvas_rect(chart, each).overlaps(rect) for each in siblings):
                return False
        return bool(rects) and (at is None or any(rect.holds(spot(at)) for rect in rects.values()))

    def duplicate(self) -> None:
        chart, ids = self._source(), self._view.chosen
        clipping, roots = clipboard.copy(chart, ids), states.outermost(chart, ids)
        parent = arrange.parent_of(chart, roots[0]) if roots else None
        self._put("Duplicate", clipping, parent, clipboard.extent_of(clipping) or Rect(0, 0, 0, 0))

    def _put(self, title: str, clipping: Chart, parent: str | None, wanted: Rect) -> None:
        view = self._view

        def edit(chart: Chart) -> tuple[Chart, list[str]]:
            left, top = arrange.origin_of(chart, parent)
            free = arrange.free_spot(chart, parent, wanted.moved(-left, -top))
            return clipboard.paste(chart, clipping, parent, free[:2], with_shared(chart, view.document.path))

        if view.attempt(title, edit):
            view.keep_in_view(view.chosen)
