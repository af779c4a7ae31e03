"""The gesture that moves states and stickies, and reparents them when dropped on another state."""

from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Modifier
from editor.canvas.painting.styles import brush, pen, qrect
from editor.canvas.scene.hit_testing import accepts_drop, point_rect
from editor.canvas.scene.snapping import Snap, snap
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.chart import Chart
from model.edits.arrange import grow_parents, move, nest, origin_of, parent_of, shift
from model.edits.states import outermost
from model.geometry.shapes import Point, Rect

_SNAP_RADIUS = 600
_MAX_LIVE_PREVIEW = 60
"""More boxes than this cannot be redrawn within a frame, so outlines of them are dragged instead."""


class MoveGesture(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, view: CanvasView, grabbed: str, start: Point) -> None:
        super().__init__(view)
        self._start, self._offset, self._snap = start, (0.0, 0.0), Snap(0, 0, ())
        self._ids = outermost(self.chart, filter(self.scene.is_movable, (*view.selected_ids, grabbed)))
        # Drop targets use the original rectangles, because a parent stretches to follow a dragged child.
        self._rects = dict(self.scene.drawing.rects)
        self._bounds = Rect.holding(self._rects[key] for key in self._ids)
        inside = {*self._ids, *(inner for key in self._ids for inner in self.chart.tree.descendants(key))}
        self._dragged_ids = inside | {
            key for key, note in self.chart.stickies.items() if note.parent in inside
        }
        self._old_parent = parent_of(self.chart, grabbed)
        while self._old_parent in self._dragged_ids:
            self._old_parent = parent_of(self.chart, self._old_parent)
        self._target = self._old_parent
        self._old_ancestors = (
            [self._old_parent, *self.chart.tree.ancestors(self._old_parent)] if self._old_parent else []
        )
        self._live_preview = len(self._dragged_ids) <= _MAX_LIVE_PREVIEW
        view.raise_elements(self._dragged_ids if self._live_preview else ())

    def move(self, point: Point, modifiers: Modifier) -> None:
        self._target = self._parent_at(point)
        dx, dy = point[0] - self._start[0], point[1] - self._start[1]
        snap_off, axis_locked = modifiers & Modifier.ControlModifier, modifiers & Modifier.ShiftModifier
        self._snap = Snap(0, 0, ()) if snap_off else self._snapped(self._bounds.moved(dx, dy))
        self._offset = dx + self._snap.dx, dy + self._snap.dy
        if axis_locked:
            self._offset = (self._offset[0], 0) if abs(dx) > abs(dy) else (0, self._offset[1])
        self.hint = self._drop_hint()
        if self._live_preview:
            chart = self.chart if self._target == self._old_parent else self._detached_chart
            self.view.preview(move(chart, self._ids, *self._offset))

    def _parent_at(self, point: Point) -> str | None:
        here, notes_only = point_rect(point), not any(key in self.chart.states for key in self._ids)
        for key in reversed(
            self.scene.in_z_order(self.scene.footprints.touching(here).union(self._old_ancestors))
        ):
            fits = key in self._old_ancestors or self.scene.is_expanded(key) or not notes_only
            if (
                fits
                and key not in self._dragged_ids
                and accepts_drop(self.scene, key)
                and self._rects[key].holds(here)
            ):
                return key
        return self.scene.root

    def _snapped(self, rect: Rect) -> Snap:
        rects = self.scene.drawing.rects
        near = self.scene.footprints.near(rect.grown(_SNAP_RADIUS))
        siblings = (
            k
            for k in near
            if k in rects and k not in self._dragged_ids and parent_of(self.scene.shown, k) == self._target
        )
        return snap(rect, [rects[key] for key in sorted(siblings)], self.tolerance)

    @cached_property
    def _detached_chart(self) -> Chart:
        """The chart with the dragged elements at the top level, for previews over a different parent."""
        chart, top = self.chart, self.scene.root
        x, y = origin_of(chart, top)
        origins = {key: origin_of(chart, parent_of(chart, key)) for key in self._ids}
        chart = shift(chart, {key: (left - x, origin_y - y) for key, (left, origin_y) in origins.items()})
        elements = (chart.states.get(key) or chart.stickies[key] for key in self._ids)
        leaving = [each.but(parent=top) for each in elements if each.parent != top]
        return chart.put(*leaving) if leaving else chart

    def _drop_hint(self) -> str:
        if self._target == self._old_parent:
            return ""
        if self._old_parent and (self._target is None or self._target in self._old_ancestors):
            return f"Let go to take it out of {self.chart.states[self._old_parent].name}"
        return f"Let go to put it inside {self.chart.states[self._target].name}" if self._target else ""

    def drop(self) -> None:
        moved = move(self.chart, self._ids, *self._offset)
        if self._target == self._old_parent:
            self.view.apply_edit("Move", lambda _: grow_parents(moved, self._ids))
        else:
            self.view.apply_edit(
                "Nest" if self._target else "Move Out", lambda _: nest(moved, self._ids, self._target)
            )

    def paint(self, painter: QPainter) -> None:
        if self._target != self._old_parent:
            self.paint_target(painter, self._target)
        if not self._live_preview:
            painter.setPen(pen(theme().colours.accent))
            painter.setBrush(brush(theme().colours.accent, 0.1))
            rects = [self._rects[key] for key in self._ids] if len(self._ids) < 500 else [self._bounds]
            painter.drawRects(
                [qrect(self.view.camera.screen_rect(each.moved(*self._offset))) for each in rects]
            )
        painter.setPen(pen(theme().colours.error, 1, opacity=0.75))
        for start, end in self._snap.guides:
            painter.drawLine(self.view.to_screen(start), self.view.to_screen(end))
