"""The canvas's pixels, kept between frames so that only what changed or came into view is painted."""

from collections.abc import Sequence
from math import ceil, floor
from time import perf_counter
from typing import cast

from PySide6.QtCore import QRect, QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from editor.canvas.painting.inks import brush
from editor.canvas.painting.layers import paint_dots, paint_elements
from editor.canvas.painting.look import NAMES_FROM, Look
from model.canvas.camera import Camera
from model.canvas.scene import with_overhang
from model.geometry.shapes import Rect

_FRAME = 0.008
"""Seconds of one frame within which any further piece should be finished."""
_TILE = 256
_CELL = 16
_AT_ONCE = 250
"""A scene of no more elements than this is never painted in pieces."""
_MANY_AREAS = 600


def _rects_of(region: QRegion) -> list[QRect]:
    # Its stubs do not say that a region is a sequence.
    return list(cast(Sequence[QRect], region))


class Surface:
    """Edits are painted at once. After a zoom or a jump in a large chart, the old pixels stand in, stretched,
    and are replaced piece by piece over the next frames. Everything here is in device pixels."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._side = _TILE
        self._camera = Camera()
        self._spoiled: list[Rect] = []
        self._stale = QRegion()

    @property
    def settled(self) -> bool:
        return self._stale.isEmpty() and not self._spoiled

    def spoil(self, areas: Sequence[Rect]) -> None:
        if len(self._spoiled) + len(areas) > _MANY_AREAS:
            self.spoil_all()
        else:
            self._spoiled += areas

    def spoil_all(self) -> None:
        self._spoiled, self._stale = [], QRegion(self.pixmap.rect())

    def clear(self) -> None:
        self.pixmap = QPixmap()

    def paint_on(self, widget: QWidget, painter: QPainter, look: Look, camera: Camera, area: QRect) -> None:
        """Works for about a frame, shows the result, and asks for another frame if there is more to do."""
        ratio = widget.devicePixelRatioF()
        # A control at the edge that repaints needs only what lies behind it, and must not cost a frame.
        if area.contains(widget.rect().center()):
            self._refresh(look, camera, widget.size(), ratio)
        pixels = QRectF(self.pixmap.rect())
        painter.drawPixmap(QRectF(pixels.topLeft(), pixels.size() / ratio), self.pixmap, pixels)
        if not self.settled:
            QTimer.singleShot(0, widget, widget.update)

    def _refresh(self, look: Look, camera: Camera, size: QSize, ratio: float) -> None:
        deadline = perf_counter() + _FRAME
        camera = Camera(camera.zoom * ratio, round(camera.x * ratio), round(camera.y * ratio))
        self._follow(camera, QSize(ceil(size.width() * ratio), ceil(size.height() * ratio)), look)
        urgent, self._spoiled = self._pixels_of(self._spoiled), []
        if len(look.scene.footprints.shapes) <= _AT_ONCE:
            urgent, self._stale = urgent + self._stale, QRegion()
        if urgent.isEmpty() and self._stale.isEmpty():
            return
        most = 200 if look.zoom < NAMES_FROM else 40
        with QPainter(self.pixmap) as painter:
            if not urgent.isEmpty():
                ids = set[str]().union(*(self._ids_in(look, rect) for rect in _rects_of(urgent)))
                if len(ids) <= max(_AT_ONCE, 3 * most):
                    self._paint(painter, look, urgent, ids)
                    self._stale -= urgent
                else:
                    self._stale += urgent
            slowest = 0.0
            while not self._stale.isEmpty():
                began = perf_counter()
                self._paint_piece(painter, look, most)
                slowest = max(slowest, perf_counter() - began)
                if perf_counter() + slowest > deadline:
                    break

    def _follow(self, camera: Camera, size: QSize, look: Look) -> None:
        """Moves the pixels that there are to where the camera now has them."""
        old, self._camera = self._camera, camera
        whole = QRect(0, 0, size.width(), size.height())
        if size == self.pixmap.size() and camera == old:
            return
        scale = camera.zoom / old.zoom
        kept = QRectF(self.pixmap.rect())
        kept = QRectF(
            camera.x - old.x * scale, camera.y - old.y * scale, kept.width() * scale, kept.height() * scale
        )
        pixmap = QPixmap(size)
        pixmap.fill(QColor(look.colours.canvas))
        stale = QRegion(whole)
        if kept.intersects(QRectF(whole)) and 1 / 16 < scale < 16:
            with QPainter(pixmap) as painter:
                painter.drawPixmap(kept, self.pixmap, QRectF(self.pixmap.rect()))
            if scale == 1:
                # Qt smooths a thin line differently at a pixmap's rim, so a rim that moves inwards is redone.
                dx, dy = int(kept.x()), int(kept.y())
                good = self.pixmap.rect().adjusted(2 * (dx > 0), 2 * (dy > 0), -2 * (dx < 0), -2 * (dy < 0))
                stale -= (QRegion(good) - self._stale).translated(dx, dy)
        self.pixmap, self._stale = pixmap, stale

    def _pixels_of(self, areas: list[Rect]) -> QRegion:
        """Rounded out to whole cells, which keeps the region simple."""
        screen = Rect(0, 0, self.pixmap.width(), self.pixmap.height())
        cells = set()
        for area in areas:
            if (at := self._camera.screen_rect(with_overhang(area)).grown(4)).overlaps(screen):
                left, top = (floor(max(0, each) / _CELL) * _CELL for each in at[:2])
                right, bottom = (ceil(min(at[i], screen[i]) / _CELL) * _CELL for i in (2, 3))
                cells.add((left, top, right - left, bottom - top))
        region = QRegion()
        for cell in cells:
            region += QRect(*cell)
        return region

    def _area_of(self, pixels: QRect) -> Rect:
        return self._camera.canvas_rect(
            Rect.sized(pixels.x(), pixels.y(), pixels.width(), pixels.height()).grown(4)
        )

    def _ids_in(self, look: Look, pixels: QRect) -> set[str]:
        return look.scene.footprints.near(with_overhang(self._area_of(pixels)))

    def _paint_piece(self, painter: QPainter, look: Look, most: int) -> None:
        """Paints the first stale tile, or as much of it as holds at most this many elements."""
        corner = self._stale.begin().topLeft()
        while True:
            piece = self._stale & QRect(corner, QSize(self._side, self._side))
            ids = self._ids_in(look, piece.boundingRect())
            if len(ids) <= most or self._side == _CELL:
                break
            self._side //= 2
        if len(ids) < most / 4:
            self._side = min(_TILE, 2 * self._side)
        self._paint(painter, look, piece, ids)
        self._stale -= piece

    def _paint(self, painter: QPainter, look: Look, region: QRegion, ids: set[str]) -> None:
        zoom, x, y = self._camera
        painter.resetTransform()
        painter.setClipRegion(region)
        painter.fillRect(region.boundingRect(), brush(look.colours.canvas))
        painter.setTransform(QTransform(zoom, 0, 0, zoom, x, y))
        paint_dots(painter, look, self._area_of(region.boundingRect()))
        paint_elements(painter, look, ids)
