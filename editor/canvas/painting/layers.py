"""Paints elements in order, back to front, with as much detail as the zoom can show."""

from collections.abc import Collection

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from editor.canvas.painting.arrows import paint_labels, paint_lines
from editor.canvas.painting.badges import paint_badges
from editor.canvas.painting.cards import paint_box, paint_start
from editor.canvas.painting.far import paint_far
from editor.canvas.painting.inks import mix, pen
from editor.canvas.painting.look import NAMES_FROM, Look

_DOTS = 24


def paint_elements(painter: QPainter, look: Look, ids: Collection[str]) -> None:
    if look.zoom < NAMES_FROM:
        paint_far(painter, look, ids)
        return
    scene = look.scene
    boxes, arrows = scene.stacked(ids), sorted(scene.drawing.routes.keys() & ids)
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


def paint_dots(painter: QPainter, look: Look) -> None:
    """The grid, which thins out as the view draws back."""
    step, area = _DOTS, look.area
    while step * look.zoom < 18:
        step *= 2
    columns = range(int(area.left // step) * step, int(area.right) + step, step)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    dot = pen(mix(look.colours.canvas, look.colours.arrow, 0.35), 0)
    painter.setPen(dot)
    row = QPolygonF([QPointF(x, 0) for x in columns])
    for y in range(int(area.top // step) * step, int(area.bottom) + step, step):
        painter.drawPoints(row.translated(0, y))
