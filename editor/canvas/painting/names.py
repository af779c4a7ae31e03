"""Paints the names of states, and the beginnings of notes, when the zoom is too low for their cards."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.captions import LINE_HEIGHT, MIN_SIZE, MIN_WIDTH, Caption, fit_caption
from editor.canvas.painting.cards import colours_of
from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import brush, mix, pen, qrect
from editor.canvas.scene.caption_space import REACH, district_area, name_area, space_around
from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from editor.core.theme import RADIUS
from model.chart import HISTORY_KINDS
from model.geometry.cards import INSET, PILL_GAP, TITLE_HEIGHT, CardLabel
from model.geometry.shapes import Rect
from model.geometry.text import single_spaced

_NAME_SIZE, _NOTE_SIZE = 11, 9
_BOLD = QFont.Weight.DemiBold
_MIN_DISTRICT_WIDTH = 40
_CHILDREN_SAMPLED = 24


def has_room_for_name(rect: Rect, zoom: float) -> bool:
    """A quick test, which most boxes fail in an overview of thousands."""
    return (rect[2] - rect[0] + 2 * REACH[0]) * zoom >= MIN_WIDTH and (
        rect[3] - rect[1] + 2 * REACH[1]
    ) * zoom >= MIN_SIZE * LINE_HEIGHT


def paint_name(painter: QPainter, context: PaintContext, key: str) -> None:
    scene, zoom = context.scene, context.zoom
    state, area = scene.shown.states.get(key), name_area(scene, key)
    if state is None:
        words, area = single_spaced(scene.shown.stickies[key].note), area.grown(-4)
        if caption := fit_caption(words, area, zoom, _NOTE_SIZE, QFont.Weight.Normal):
            caption.paint(painter, context.colours.text, caption.rect(area.centre, area, zoom), zoom)
    elif state.kind in HISTORY_KINDS:
        text = "H" if state.kind == "history" else "H*"
        if caption := fit_caption(text, area.grown(2), zoom, MIN_SIZE + 1, _BOLD):
            caption.paint(painter, context.colours.text, caption.rect(area.centre, area.grown(2), zoom), zoom)
    elif _is_district(context, key):
        space = district_area(scene.drawing.rects[key], zoom)
        if caption := fit_caption(single_spaced(state.name), space, zoom, _NAME_SIZE, _BOLD):
            _paint_on_plate(painter, context, key, caption, caption.rect(space.centre, space, zoom))
    elif area.grown(REACH[0]).overlaps(context.area):
        _paint_card_name(painter, context, key, single_spaced(state.name), area)


def _is_district(context: PaintContext, key: str) -> bool:
    """Whether it is a parent whose children are too small for names, so that its own can go in its middle."""
    scene, zoom = context.scene, context.zoom
    if zoom >= OVERVIEW_ZOOM or not scene.is_expanded(key):
        return False
    rects = scene.drawing.rects
    return rects[key].width * zoom >= _MIN_DISTRICT_WIDTH and not any(
        rects[child].width * zoom >= _MIN_DISTRICT_WIDTH
        if scene.is_expanded(child)
        else has_room_for_name(rects[child], zoom)
        for child in islice(scene.tree.children(key), _CHILDREN_SAMPLED)
    )


def _paint_card_name(painter: QPainter, context: PaintContext, key: str, name: str, area: Rect) -> None:
    """Inside its own area if it fits there whole, and otherwise on a plate that spreads beyond."""
    scene, zoom = context.scene, context.zoom
    labels, own = scene.drawing.cards[key].labels, area
    if has_labels := bool(labels) and context.shows_labels_in_cards:
        own = area._replace(bottom=area.top + labels[0].top - PILL_GAP / 2)
    space, caption = own, fit_caption(name, own, zoom, _NAME_SIZE, _BOLD)
    if caption and caption.is_whole and labels and not has_labels and not scene.is_expanded(key):
        _paint_targets(
            painter, context, labels, area._replace(top=area.centre[1] + caption.height / zoom / 2)
        )
    if not (caption and caption.is_whole):
        space = space_around(scene, area, context.shows_labels)
        space = space._replace(bottom=own.bottom) if has_labels else space
        caption = fit_caption(name, space, zoom, MIN_SIZE + 1, _BOLD)
    if not caption:
        return
    centre = own.centre
    if scene.is_expanded(key):
        centre = own.left + INSET / 2 + caption.width / zoom / 2, own.top + TITLE_HEIGHT / 2 + 2
    rect = caption.rect(centre, space, zoom)
    if own.grown(0.5 / zoom).holds(rect):
        caption.paint(painter, _plate_colours(context, key)[2], rect, zoom)
    else:
        _paint_on_plate(painter, context, key, caption, rect)


def _paint_targets(
    painter: QPainter, context: PaintContext, labels: Sequence[CardLabel], space: Rect
) -> None:
    """Where a card's hidden arrows lead, under its name, so that it does not look like a dead end."""
    names = dict.fromkeys(label.tag.summary for label in labels if label.tag)
    if names and context.shows_labels:
        zoom, colours = context.zoom, (context.direction_colour(label.id) for label in labels)
        colour = next(filter(None, colours), "")
        weight = _BOLD if colour else QFont.Weight.Normal
        if caption := fit_caption("→ " + ", ".join(names), space, zoom, _NOTE_SIZE, weight):
            rect = caption.rect((space.centre[0], space.top), space, zoom)
            caption.paint(painter, colour or context.colours.muted, rect, zoom)


def _paint_on_plate(painter: QPainter, context: PaintContext, key: str, caption: Caption, rect: Rect) -> None:
    fill, border, text = _plate_colours(context, key)
    scene = context.scene
    covers_box = not (
        scene.is_expanded(key) or (scene.drawing.cards[key].labels and context.shows_labels_in_cards)
    )
    plate = Rect.holding((rect, scene.drawing.rects[key])) if covers_box else rect
    painter.setPen(pen(border, 0))
    painter.setBrush(brush(fill))
    painter.drawRoundedRect(qrect(plate), RADIUS, RADIUS)
    caption.paint(painter, text, rect, context.zoom)


def _plate_colours(context: PaintContext, key: str) -> tuple[str, str, str]:
    """The fill, border and text. In the overview, a selected or marked state is filled with that colour."""
    colours = context.colours
    fill, border = colours_of(context, key)
    text = colours.muted if context.scene.is_outside(key) else colours.text
    highlight = "" if context.scene.is_expanded(key) else context.highlight_of(key)
    if highlight and context.zoom < OVERVIEW_ZOOM:
        return highlight, highlight, colours.on_accent
    if highlight and (key in context.selected or context.emphasis_of(key)):
        return mix(fill, highlight, 0.15), highlight, text
    return fill, border, text
