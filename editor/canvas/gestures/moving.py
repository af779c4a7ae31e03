"""Dragging boxes about, into a state to nest them and out of it again."""

from functools import cached_property

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from editor.canvas.gestures.gesture import Gesture, Held
from editor.canvas.painting.inks import brush, pen, qrect
from editor.canvas.scene.guides import Snap, snap
from editor.canvas.scene.hits import can_take, spot
from editor.canvas.view import CanvasView
from editor.core.theme import theme
from model.chart import Chart
from model.edits.arrange import grow_parents, move, nest, origin_of, parent_of, shift
from model.edits.states import outermost
from model.geometry.shapes import Point, Rect

_NEIGHBOURHOOD = 600
_MOST_LIVE = 60
"""More boxes than this cannot be redrawn within a frame, so outlines of them are dragged instead."""


class Moving(Gesture):
    cursor = Qt.CursorShape.ClosedHandCursor

    def __init__(self, view: CanvasView, grabbed: str, start: Point) -> None:
        super().__init__(view)
        self._start, self._step, self._snap = start, (0.0, 0.0), Snap(0, 0, ())
        self._ids = outermost(self.chart, filter(self.scene.is_movable, (*view.chosen, grabbed)))
        # Targets are judged by where things were, as a parent's drawing stretches after a child.
        self._rects = dict(self.scene.drawing.rects)
        self._bounds = Rect.holding(self._rects[key] for key in self._ids)
        inside = {*self._ids, *(inner for key in self._ids for inner in self.chart.tree.descendants(key))}
        self._lifted = inside | {key for key, note in self.chart.stickies.items() if note.parent in inside}
        self._home = parent_of(self.chart, grabbed)
        while self._home in self._lifted:
            self._home = parent_of(self.chart, self._home)
        self._target = self._home
        self._around = [self._home, *self.chart.tree.ancestors(self._home)] if self._home else []
        self._live = len(self._lifted) <= _MOST_LIVE
        view.lift(self._lifted if self._live else ())

    def move(self, point: Point, held: Held) -> None:
        self._target = self._parent_at(point)
        dx, dy = point[0] - self._start[0], point[1] - self._start[1]
        free, straight = held & Held.ControlModifier, held & Held.ShiftModifier
        self._snap = Snap(0, 0, ()) if free else self._snapped(self._bounds.moved(dx, dy))
        self._step = dx + self._snap.dx, dy + self._snap.dy
        if straight:
            self._step = (self._step[0], 0) if abs(dx) > abs(dy) else (0, self._step[1])
        self.hint = self._what_dropping_does()
        if self._live:
            chart = self.chart if self._target == self._home else self._afloat
            self.view.preview(move(chart, self._ids, *self._step))

    def _parent_at(self, point: Point) -> str | None:
        here, notes_only = spot(point), not any(key in self.chart.states for key in self._ids)
        for key in reversed(self.scene.stacked(self.scene.footprints.touching(here).union(self._around))):
            fits = key in self._around or self.scene.is_open(key) or not notes_only
            if (
                fits
                and key not in self._lifted
                and can_take(self.scene, key)
                and self._rects[key].holds(here)
            ):
                return key
        return self.scene.root

    def _snapped(self, rect: Rect) -> Snap:
        rects = self.scene.drawing.rects
        near = self.scene.footprints.near(rect.grown(_NEIGHBOURHOOD))
        siblings = (
            k
            for k in near
            if k in rects and k not in self._lifted and parent_of(self.scene.shown, k) == self._target
        )
        return snap(rect, [rects[key] for key in sorted(siblings)], self.reach)

    @cached_property
    def _afloat(self) -> Chart:
        """The chart with what is dragged taken out of its parents, for while it is over another."""
        chart, top = self.chart, self.scene.root
        x, y = origin_of(chart, top)
        origins = {key: origin_of(chart, parent_of(chart, key)) for key in self._ids}
        chart = shift(chart, {key: (left - x, topmost - y) for key, (left, topmost) in origins.items()})
        elements = (chart.states.get(key) or chart.stickies[key] for key in self._ids)
        leaving = [each.but(parent=top) for each in elements if each.parent != top]
        return chart.put(*leaving) if leaving else chart

    def _what_dropping_does(self) -> str:
        if self._target == self._home:
            return ""
        if self._home and (self._target is None or self._target in self._around):
            return f"Let go to take it out of {self.chart.states[self._home].name}"
        return f"Let go to put it inside {self.chart.states[self._target].name}" if self._target else ""

    def drop(self) -> None:
        moved = move(self.chart, self._ids, *self._step)
        if self._target == self._home:
            self.view.attempt("Move", lambda _: grow_parents(moved, self._ids))
        else:
            self.view.attempt(
                "Nest" if self._target else "Move Out", lambda _: nest(moved, self._ids, self._target)
            )

    def paint(self, painter: QPainter) -> None:
        if self._target != self._home:
            self.paint_target(painter, self._target)
        if not self._live:
            painter.setPen(pen(theme().colours.accent))
            painter.setBrush(brush(theme().colours.accent, 0.1))
            rects = [self._rects[key] for key in self._ids] if len(self._ids) < 500 else [self._bounds]
            painter.drawRects(
                [qrect(self.view.camera.screen_rect(each.moved(*self._step))) for each in rects]
            )
        painter.setPen(pen(theme().colours.error, 1, opacity=0.75))
        for start, end in self._snap.guides:
            painter.drawLine(self.view.to_screen(start), self.view.to_screen(end))
