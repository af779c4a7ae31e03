"""A chart from afar, as plain boxes and hairlines. What is selected or marked is coloured, to be found.

Thousands of elements can be in view, so those that look alike are painted together.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from editor.canvas.painting.cards import colours_of
from editor.canvas.painting.inks import NO_BRUSH, brush, mix, pen, qrect
from editor.canvas.painting.look import Look
from model.geometry.shapes import Line

_Colours = tuple[str, str]


def paint_far(painter: QPainter, look: Look, ids: Collection[str]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    scene = look.scene
    boxes, arrows = scene.drawing.rects.keys() & ids, scene.drawing.routes.keys() & ids
    parents = {key for key in filter(scene.tree.children, boxes) if scene.is_open(key)}
    leaves, signals = boxes - parents, defaultdict[str, list[str]](list)
    for key in {*filter(look.marks_of, ids), *filter(look.selected.__contains__, ids)}:
        if colour := _signal(look, key):
            signals[colour].append(key)
    for key in scene.stacked(parents):
        _paint_boxes(painter, look, [key], colours_of(look, key))
    _paint_arrows(painter, look, arrows, mix(look.colours.arrow, look.colours.canvas, 0.45))
    for colours, keys in sorted(_by_colours(look, leaves).items()):
        _paint_boxes(painter, look, keys, colours)
    for colour, keys in sorted(signals.items(), key=lambda each: (each[0] == look.colours.accent, each[0])):
        _paint_arrows(painter, look, arrows.intersection(keys), colour)
        painter.setPen(pen(colour, 0))
        for these, fill in ((parents, NO_BRUSH), (leaves, brush(colour))):
            painter.setBrush(fill)
            painter.drawRects([qrect(scene.drawing.rects[key]) for key in these.intersection(keys)])


def _by_colours(look: Look, leaves: Collection[str]) -> dict[_Colours, list[str]]:
    states, inside = look.scene.shown.states, look.scene.root is not None
    alike = defaultdict[object, list[str]](list)
    for key in leaves:
        state = states.get(key)
        alike[(state.kind, state.colour, inside and look.scene.is_outside(key)) if state else key].append(key)
    groups = defaultdict[_Colours, list[str]](list)
    for keys in alike.values():
        groups[colours_of(look, keys[0])] += keys
    return groups


def _paint_boxes(painter: QPainter, look: Look, keys: list[str], colours: _Colours) -> None:
    (fill, border), rects = colours, look.scene.drawing.rects
    painter.setBrush(brush(fill))
    painter.setPen(pen(mix(border, look.colours.arrow, 0.3), 0))
    painter.drawRects([qrect(rects[key]) for key in keys])


def _paint_arrows(painter: QPainter, look: Look, arrows: Collection[str], colour: str) -> None:
    routes, draw = look.scene.drawing.routes, painter.drawPolyline
    painter.setPen(pen(colour, 0))
    for key in arrows:
        for line in routes[key].lines:
            draw(_polygon(line))


@lru_cache(maxsize=32768)
def _polygon(line: Line) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in line])


def _signal(look: Look, key: str) -> str:
    if key in look.selected:
        return look.colours.accent
    if emphasis := look.emphasis_of(key):
        return look.colour(emphasis.token)
    return next(
        (look.colour(mark.kind) for mark in look.marks_of(key) if mark.kind in ("error", "warning")), ""
    )
