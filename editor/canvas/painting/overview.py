"""The lowest level of detail: plain boxes, hairlines, the names that fit, and colour for marks.

Thousands of elements can be in view, so those of the same style are painted in one batch.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPolygonF

from editor.canvas.painting.cards import colours_of
from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.names import has_room_for_name, paint_name
from editor.canvas.painting.styles import NO_BRUSH, brush, mix, pen, qrect
from model.geometry.shapes import Line

_Colours = tuple[str, str]


def paint_overview(painter: QPainter, context: PaintContext, ids: Collection[str]) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    scene = context.scene
    boxes, transitions = scene.drawing.rects.keys() & ids, scene.drawing.routes.keys() & ids
    parents = {key for key in filter(scene.tree.children, boxes) if scene.is_expanded(key)}
    leaves, highlighted = boxes - parents, defaultdict[str, list[str]](list)
    chosen = {
        *filter(context.selected.__contains__, ids),
        *transitions.intersection(context.selection_arrows),
    }
    for key in chosen.union(filter(context.marks_of, ids)):
        if colour := context.highlight_of(key):
            highlighted[colour].append(key)
    for key in scene.in_z_order(parents):
        _paint_boxes(painter, context, [key], colours_of(context, key))
    # A stub means nothing without its tag, so it shows only while it is highlighted.
    whole = [key for key in transitions if not scene.drawing.routes[key].tags]
    _paint_transitions(painter, context, whole, mix(context.colours.arrow, context.colours.canvas, 0.45))
    for colours, keys in sorted(_by_colours(context, leaves).items()):
        _paint_boxes(painter, context, keys, colours)
    # A name in the middle of a parent must not hide a marked state.
    _paint_names(painter, context, parents)
    for colour, keys in sorted(
        highlighted.items(), key=lambda each: (each[0] == context.colours.accent, each[0])
    ):
        _paint_transitions(painter, context, transitions.intersection(keys), colour)
        painter.setPen(pen(colour, 0))
        for group, fill in ((parents, NO_BRUSH), (leaves, brush(colour))):
            painter.setBrush(fill)
            painter.drawRects([qrect(scene.drawing.rects[key]) for key in group.intersection(keys)])
    _paint_names(painter, context, leaves)


def _paint_names(painter: QPainter, context: PaintContext, boxes: Collection[str]) -> None:
    rects, zoom = context.scene.drawing.rects, context.zoom
    for key in context.scene.in_z_order([key for key in boxes if has_room_for_name(rects[key], zoom)]):
        paint_name(painter, context, key)


def _by_colours(context: PaintContext, leaves: Collection[str]) -> dict[_Colours, list[str]]:
    states, inside = context.scene.shown.states, context.scene.root is not None
    by_style = defaultdict[object, list[str]](list)
    for key in leaves:
        state = states.get(key)
        by_style[
            (state.kind, state.colour, inside and context.scene.is_outside(key)) if state else key
        ].append(key)
    groups = defaultdict[_Colours, list[str]](list)
    for keys in by_style.values():
        groups[colours_of(context, keys[0])] += keys
    return groups


def _paint_boxes(painter: QPainter, context: PaintContext, keys: list[str], colours: _Colours) -> None:
    (fill, border), rects = colours, context.scene.drawing.rects
    painter.setBrush(brush(fill))
    painter.setPen(pen(mix(border, context.colours.arrow, 0.3), 0))
    painter.drawRects([qrect(rects[key]) for key in keys])


def _paint_transitions(
    painter: QPainter, context: PaintContext, transitions: Collection[str], colour: str
) -> None:
    routes, draw = context.scene.drawing.routes, painter.drawPolyline
    painter.setPen(pen(colour, 0))
    for key in transitions:
        for line in routes[key].lines:
            draw(_polygon(line))


@lru_cache(maxsize=32768)
def _polygon(line: Line) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in line])
