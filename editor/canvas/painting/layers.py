"""Paints elements in order, back to front, with as much detail as the zoom can show."""

from collections.abc import Collection
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from editor.canvas.painting.arrows import paint_labels, paint_lines
from editor.canvas.painting.badges import paint_badges
from editor.canvas.painting.cards import colours_of, paint_box, paint_start
from editor.canvas.painting.inks import brush, mix, pen, qrect
from editor.canvas.painting.look import NAMES_FROM, Look
from model.geometry.shapes import Line, Rect

_DOTS = 24


def paint_elements(painter: QPainter, look: Look, ids: Collection[str]) -> None:
    scene = look.scene
    routes, boxes = scene.drawing.routes, scene.stacked(ids)
    arrows = sorted(key for key in ids if key in routes)
    if look.zoom < NAMES_FROM:
        _paint_far(painter, look, boxes, arrows)
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # Arrows that share a stretch must not hide the one that is lit.
    arrows.sort(key=lambda key: (key in look.selected, bool(look.marks_of(key))))
    for lifted in (False, True) if scene.lifted else (False,):
        layer = [key for key in boxes if (key in scene.lifted) == lifted]
        over = [key for key in arrows if (scene.shown.transitions[key].source in scene.lifted) == lifted]
        for paint, keys in (
            (paint_box, layer),
            (paint_start, layer),
            (paint_lines, over),
            (paint_labels, over),
        ):
            for key in keys:
                paint(painter, look, key)
    for key in (*boxes, *arrows):
        paint_badges(painter, look, key)


@lru_cache(maxsize=32768)
def _polygon(line: Line) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in line])


def _paint_far(painter: QPainter, look: Look, boxes: list[str], arrows: list[str]) -> None:
    """Plain boxes and hairlines. What is selected or marked is filled with its colour, to be found."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    scene, colours = look.scene, look.colours
    parents: list[str] = []
    leaves: list[str] = []
    for key in boxes:
        (parents if scene.is_open(key) else leaves).append(key)
    for keys in (parents, leaves):
        last = None
        for key in keys:
            fill, border = colours_of(look, key)
            if signal := _signal(look, key):
                fill, border = fill if keys is parents else signal, signal
            if last != (last := (fill, border)):
                painter.setBrush(brush(fill))
                painter.setPen(pen(mix(border, colours.arrow, 0.3), 0))
            painter.drawRect(qrect(scene.drawing.rects[key]))
        if keys is parents:
            _paint_far_arrows(painter, look, arrows)


def _paint_far_arrows(painter: QPainter, look: Look, arrows: list[str]) -> None:
    routes, plain = look.scene.drawing.routes, mix(look.colours.arrow, look.colours.canvas, 0.45)
    last = ""
    for key in arrows:
        if last != (last := _signal(look, key) or plain):
            painter.setPen(pen(last, 0))
        for line in routes[key].lines:
            painter.drawPolyline(_polygon(line))


def _signal(look: Look, key: str) -> str:
    if key in look.selected:
        return look.colours.accent
    if not (marks := look.marks_of(key)):
        return ""
    if emphasis := look.emphasis_of(key):
        return look.colour(emphasis.token)
    return next((look.colour(mark.kind) for mark in marks if mark.kind in ("error", "warning")), "")


def paint_dots(painter: QPainter, look: Look, area: Rect) -> None:
    """The grid, which thins out as the view draws back."""
    step = _DOTS
    while step * look.zoom < 18:
        step *= 2
    columns = range(int(area.left // step) * step, int(area.right) + step, step)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    dot = pen(mix(look.colours.canvas, look.colours.arrow, 0.35), 0)
    painter.setPen(dot)
    row = QPolygonF([QPointF(x, 0) for x in columns])
    for y in range(int(area.top // step) * step, int(area.bottom) + step, step):
        painter.drawPoints(row.translated(0, y))
