"""Paints elements back to front, at the level of detail that suits the zoom."""

from collections.abc import Collection
from dataclasses import replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from editor.canvas.painting.badges import paint_badges
from editor.canvas.painting.cards import paint_box, paint_initial_marker
from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.labels import paint_labels
from editor.canvas.painting.names import paint_name
from editor.canvas.painting.overview import paint_overview
from editor.canvas.painting.styles import NO_PEN, brush, mix, pen, qrect
from editor.canvas.painting.transitions import paint_line_ends, paint_lines
from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from model.geometry.cards import INSET, LINK_HEIGHT, is_open_link
from model.geometry.shapes import Rect

_GRID_STEP = 24


def paint_elements(painter: QPainter, context: PaintContext, ids: Collection[str]) -> None:
    if context.zoom < OVERVIEW_ZOOM:
        paint_overview(painter, context, ids)
        return
    scene = context.scene
    boxes, transitions = scene.in_z_order(ids), sorted(scene.drawing.routes.keys() & ids)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # Selected and marked transitions go last, so that an overlapping one does not hide them.
    transitions.sort(
        key=lambda key: (
            key in context.selected,
            bool(context.marks_of(key)),
            key in context.selection_arrows,
        )
    )
    for raised in (False, True) if scene.raised else (False,):
        layer = [key for key in boxes if (key in scene.raised) == raised]
        layer_transitions = [
            key for key in transitions if (scene.shown.transitions[key].source in scene.raised) == raised
        ]
        for paint, keys in (
            (paint_box, layer),
            (_paint_linked_chart, layer),
            (paint_initial_marker, layer),
            (paint_lines, layer_transitions),
            (paint_name, [] if context.shows_text else layer),
            (paint_labels, layer_transitions),
            (paint_line_ends, layer_transitions),
        ):
            for key in keys:
                paint(painter, context, key)
    for key in (*boxes, *transitions):
        paint_badges(painter, context, key)


def _paint_linked_chart(painter: QPainter, context: PaintContext, key: str) -> None:
    """Paints the chart that an open link stands for, scaled to fit, with the marks of `LINK/INNER`."""
    chart, drawing = context.scene.shown, context.scene.drawing
    opened = key in chart.states and is_open_link(chart, key) and context.linked.open(chart.states[key].link)
    if not opened or not (bounds := opened[0].bounds):
        return
    scene, linked = opened
    rect, bounds = drawing.rects[key], bounds.grown(24)
    room = rect.grown(-INSET / 2)._replace(top=rect.top + drawing.cards[key].height - LINK_HEIGHT)
    scale = min(1, room.width / bounds.width, room.height / bounds.height)
    x, y = (room.centre[axis] - bounds.centre[axis] * scale for axis in (0, 1))
    left, top, right, bottom = context.area.moved(-x, -y)
    inner = replace(
        context,
        scene=scene,
        zoom=context.zoom * scale,
        selected=(),
        marks_of=lambda inner_id: context.marks_of(f"{key}/{inner_id}"),
        interactive=False,
        area=Rect(left / scale, top / scale, right / scale, bottom / scale),
        linked=linked,
    )
    painter.save()
    painter.setPen(NO_PEN)
    painter.setBrush(brush(context.colours.nested))
    painter.drawRoundedRect(qrect(room), 4, 4)
    painter.translate(x, y)
    painter.scale(scale, scale)
    paint_elements(painter, inner, scene.footprints.shapes)
    painter.restore()


def paint_grid(painter: QPainter, context: PaintContext) -> None:
    """Paints the dotted grid, with wider spacing at a lower zoom."""
    step, area = _GRID_STEP, context.area
    while step * context.zoom < 18:
        step *= 2
    columns = range(int(area.left // step) * step, int(area.right) + step, step)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    dot = pen(mix(context.colours.canvas, context.colours.arrow, 0.35), 0)
    painter.setPen(dot)
    row = QPolygonF([QPointF(x, 0) for x in columns])
    for y in range(int(area.top // step) * step, int(area.bottom) + step, step):
        painter.drawPoints(row.translated(0, y))
