"""Cut, copy, paste, duplicate and delete."""

from PySide6.QtGui import QGuiApplication

from editor.canvas.pointer import PointerController
from editor.canvas.scene.hit_testing import parent_at, point_rect
from editor.canvas.scene.snapping import snap_to_grid
from editor.canvas.view import CanvasView
from editor.shell.deletion import may_delete
from model.chart import Chart
from model.edits import arrange, clipboard, states
from model.errors import InputError
from model.geometry.shapes import Point, Rect
from model.importers.clipboard_text import clipping_text, read_clipping
from model.project.sharing import with_shared


class CanvasClipboard:
    def __init__(self, view: CanvasView, pointer: PointerController) -> None:
        self._view, self._pointer = view, pointer

    def _source_chart(self) -> Chart:
        """The chart with its project's shared declarations, which a chart outside the project would lack."""
        return with_shared(self._view.placed_chart(), self._view.document.context.shared)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(
            clipping_text(clipboard.copy(self._source_chart(), self._view.selected_ids))
        )

    def cut(self) -> None:
        clipping = clipboard.cut(self._source_chart(), self._view.selected_ids)
        if self.delete("Cut"):
            QGuiApplication.clipboard().setText(clipping_text(clipping))

    def delete(self, title: str = "Delete") -> bool:
        view, ids = self._view, self._view.selected_ids
        allowed = may_delete(view, view.document.chart, ids)
        return allowed and view.apply_edit(title, lambda chart: states.delete(chart, filter(chart.find, ids)))

    def paste(self, at: Point | None = None) -> None:
        """Pastes at `at`, or else at the pointer, at the original position if in view, or in the view's
        centre.
        """
        view, text = self._view, QGuiApplication.clipboard().text()
        try:
            clipping = read_clipping(text)
        except InputError as error:
            view.edit_refused.emit(str(error))
            return
        if clipping is None:
            if text.strip():
                view.text_pasted.emit(text)
            return
        extent = clipboard.extent_of(clipping) or Rect(0, 0, 0, 0)
        if at is None and self._pointer.position is not None:
            at = view.to_canvas(self._pointer.position)
        if at is None and not view.visible_area.holds(point_rect(extent[:2])):
            at = view.visible_area.centre
        if self._is_paste_in_place(clipping, at):
            shared = view.document.context.shared
            if view.apply_edit(
                "Paste", lambda chart: clipboard.paste_in_place(chart, clipping, with_shared(chart, shared))
            ):
                view.keep_in_view(view.selected_ids)
        elif at is None:
            self._paste_into(
                "Paste", clipping, parent_at(view.scene, (extent.left - 1, extent.top - 1)), extent
            )
        else:
            x, y = (
                snap_to_grid(at[0] - min(extent.width / 2, 48)),
                snap_to_grid(at[1] - min(extent.height / 2, 16)),
            )
            self._paste_into(
                "Paste", clipping, parent_at(view.scene, at), Rect.sized(x, y, extent.width, extent.height)
            )

    def _is_paste_in_place(self, clipping: Chart, at: Point | None) -> bool:
        """Whether a cut is being pasted at its original position, and that space is still free."""
        chart = self._view.placed_chart()
        former_parents = clipboard.former_parents(chart, clipping)
        rects = {key: arrange.canvas_rect(clipping, key) for key in former_parents if key in clipping.boxes}
        for key, rect in rects.items():
            siblings = arrange.contents_of(chart, former_parents[key])
            if any(arrange.canvas_rect(chart, each).overlaps(rect) for each in siblings):
                return False
        return bool(rects) and (at is None or any(rect.holds(point_rect(at)) for rect in rects.values()))

    def duplicate(self) -> None:
        chart, ids = self._source_chart(), self._view.selected_ids
        clipping, roots = clipboard.copy(chart, ids), states.outermost(chart, ids)
        parent = arrange.parent_of(chart, roots[0]) if roots else None
        self._paste_into("Duplicate", clipping, parent, clipboard.extent_of(clipping) or Rect(0, 0, 0, 0))

    def _paste_into(self, title: str, clipping: Chart, parent: str | None, wanted: Rect) -> None:
        view = self._view

        def edit(chart: Chart) -> tuple[Chart, list[str]]:
            left, top = arrange.origin_of(chart, parent)
            free = arrange.free_spot(chart, parent, wanted.moved(-left, -top))
            return clipboard.paste(
                chart, clipping, parent, free[:2], with_shared(chart, view.document.context.shared)
            )

        if view.apply_edit(title, edit):
            view.keep_in_view(view.selected_ids)
