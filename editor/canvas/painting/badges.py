"""Paints the badges on an element's corners: problems, breakpoints, countdowns, counts and priority."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QFont, QPainter

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import brush, pen, qrect, text_style
from editor.canvas.scene.scene import OVERHANG, Scene
from editor.core.document import Mark
from model.edits.transitions import competing_transitions
from model.geometry.cards import PILL_MARGIN, ROW_HEIGHT, TEXT_SIZE
from model.geometry.shapes import Point, Rect, point_at
from model.geometry.text import single_spaced
from model.script.syntax.triggers import parse_trigger

_PROBLEM_BADGES = {"error": ("error", "!"), "warning": ("warning", "!"), "info": ("muted", "i")}
_COUNTDOWN_MARKS = ("active", "taken", "enabled", "cooling")
_DIFF_BADGES = {"added": ("active", "+"), "changed": ("warning", "~"), "removed": ("error", "−")}


def anchor_of(scene: Scene, key: str) -> Rect | None:
    """The rectangle that an element's badges sit on."""
    if rect := scene.drawing.rects.get(key):
        state = scene.shown.states.get(key)
        if state and state.kind == "decision":
            return Rect.centred(rect.centre, rect.width * 0.6, rect.height * 0.6)
        return rect
    route = scene.drawing.routes[key]
    if route.label or not route.lines:
        return route.label
    return Rect.centred(point_at(route.lines[0], 0.5), 16, 0)


def problem_point(anchor: Rect) -> Point:
    """The centre of the problem badge. On a card it is inset, to clear the resize handle."""
    return anchor.right - (15 if anchor.width >= 96 and anchor.height >= 40 else 1), anchor.top


def priority_of(scene: Scene, key: str) -> int:
    """A transition's rank among those that it competes with, from 1, or 0 if there are none."""
    transition = scene.shown.transitions.get(key)
    if not transition or scene.is_jump(key) or parse_trigger(transition.trigger).kind == "choice":
        return 0
    competing = [each for each in competing_transitions(scene.shown, key) if not scene.is_jump(each)]
    return competing.index(key) + 1 if len(competing) > 1 else 0


def paint_badges(painter: QPainter, context: PaintContext, key: str) -> None:
    marks, priority = context.marks_of(key), priority_of(context.scene, key) if context.shows_text else 0
    if not (marks or priority) or not (rect := anchor_of(context.scene, key)):
        return
    colours, kinds = context.colours, {mark.kind for mark in marks}
    if countdown := countdown_of(marks):
        # On a label it takes the place of "after 7 days", and so covers nothing else.
        labelled = key not in context.scene.drawing.rects and rect.height > 0
        size, width = (ROW_HEIGHT + 2 * PILL_MARGIN, rect.width) if labelled else (16, 0)
        y = rect.top + size / 2 if labelled else rect.top
        if context.shows_text or not labelled:
            _paint_chip(painter, context, countdown, colours.timer, rect.centre[0], y, size, width)
    if priority:
        _paint_chip(painter, context, str(priority), colours.muted, rect.left - 2, rect.top - 1, 13)
    for kind, (token, sign) in _PROBLEM_BADGES.items():
        if kind in kinds:
            _paint_problem(painter, context, kind, context.colour(token), sign, rect)
            break
    for kind, (token, sign) in _DIFF_BADGES.items():
        if kind in kinds:
            _paint_chip(painter, context, sign, context.colour(token), rect.right - 1, rect.bottom - 1, 14)
    if context.shows_text and (figure := next((mark.figure for mark in marks if mark.figure), "")):
        _paint_chip(painter, context, figure, colours.timer, rect.left + 6, rect.bottom + 2, 13)
    if "breakpoint" in kinds:
        painter.setPen(pen(colours.canvas, 1.5))
        painter.setBrush(brush(colours.error))
        painter.drawEllipse(QPointF(rect.left + (13 if priority else 2), rect.top), 5.5, 5.5)


def countdown_of(marks: Sequence[Mark]) -> str:
    return single_spaced(
        next((mark.text for mark in marks if mark.kind in _COUNTDOWN_MARKS and mark.text), "")
    )


def _paint_problem(
    painter: QPainter, context: PaintContext, kind: str, colour: str, sign: str, rect: Rect
) -> None:
    """A warning is a triangle and an error a disc, so that they differ by more than colour."""
    x, y = problem_point(rect)
    if kind != "warning":
        _paint_chip(painter, context, sign, colour, x, y, 16)
        return
    painter.setBrush(brush(colour))
    for outline in (pen(context.colours.canvas, 5), pen(colour, 2.5)):
        painter.setPen(outline)
        painter.drawPolygon([QPointF(x, y - 7), QPointF(x + 7, y + 5), QPointF(x - 7, y + 5)])
    text_style(10, QFont.Weight.Bold).draw_centred(
        painter, sign, context.colours.on_accent, Rect.centred((x, y + 1), 16, 16)
    )


def _paint_chip(
    painter: QPainter,
    context: PaintContext,
    text: str,
    colour: str,
    x: float,
    y: float,
    size: int,
    min_width: float = 0,
) -> None:
    style = text_style(9 if size < 14 else 10 if size < 20 else TEXT_SIZE, QFont.Weight.Bold)
    width = size if len(text) == 1 else min(style.width(text) + 12, 2 * OVERHANG + 14)
    rect = Rect.centred((x, y), max(width, min_width) + 1, size + 1)
    painter.setPen(pen(context.colours.canvas, 1))
    painter.setBrush(brush(colour))
    painter.drawRoundedRect(qrect(rect), rect.height / 2, rect.height / 2)
    style.draw_centred(painter, text, context.colours.on_accent, rect.grown(-2))
