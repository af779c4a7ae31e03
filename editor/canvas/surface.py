"""The canvas's pixels, kept between frames so that only what changed or came into view is painted."""

from collections.abc import Sequence
from math import ceil, floor, inf
from time import perf_counter
from typing import cast

from PySide6.QtCore import QRect, QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from editor.canvas.painting.inks import brush
from editor.canvas.painting.layers import paint_dots, paint_elements
from editor.canvas.painting.look import NAMES_FROM, Look
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.scene import with_overhang
from model.geometry.shapes import Rect

_FRAME = 0.008
"""Seconds from the asking for a frame within which any further piece of it should be finished."""
_TILE = 512
_CELL = 8
_BLUR = 4
"""How many pixels beyond its place a thickened, smoothed line may show."""
_AT_ONCE = 250
"""An edit, or a first sight, of no more elements than this is never painted in pieces."""
_WHOLE, _PIECE, _FAR_PIECE = 60, 30, 400
"""Other work is done whole if it has up to `_WHOLE` elements, or else so many of them to a piece."""
_MANY_AREAS = 600


def _rects_of(region: QRegion) -> list[QRect]:
    # Its stubs do not say that a region is a sequence.
    return list(cast(Sequence[QRect], region))


def _simplified(region: QRegion) -> QRegion:
    """A plain rectangle, if that is not much more. Qt clips a long thin line to one ten times as fast."""
    whole, filled = region.boundingRect(), sum(each.width() * each.height() for each in _rects_of(region))
    return QRegion(whole) if filled > 0.7 * whole.width() * whole.height() else region


class Surface:
    """Edits are painted at once. After a zoom, a jump or a change of marks in a crowded view, the old pixels
    stand in, and are replaced piece by piece over the next frames. Everything here is in device pixels."""

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._side = _TILE
        self._camera = Camera()
        self._spoiled: dict[bool, list[Rect]] = {True: [], False: []}
        self._stale = QRegion()
        self._asked = inf

    @property
    def settled(self) -> bool:
        return self._stale.isEmpty() and not any(self._spoiled.values())

    def spoil(self, areas: Sequence[Rect], urgent: bool) -> None:
        """What is not urgent may take more than one frame."""
        self._asked = min(self._asked, perf_counter())
        if len(self._spoiled[urgent]) + len(areas) > _MANY_AREAS:
            self.spoil_all()
        else:
            self._spoiled[urgent] += areas

    def spoil_all(self) -> None:
        self._spoiled, self._stale = {True: [], False: []}, QRegion(self.pixmap.rect())

    def clear(self) -> None:
        self.pixmap = QPixmap()

    def paint_on(self, widget: QWidget, painter: QPainter, look: Look, camera: Camera, area: QRegion) -> None:
        """Works for about a frame, shows the result, and asks for another frame if there is more to do."""
        ratio = widget.devicePixelRatioF()
        # A control at the edge that repaints needs only what lies behind it, and must not cost a frame.
        if area.boundingRect().contains(widget.rect().center()):
            self._refresh(look, camera, widget.size(), ratio)
        pixels = QRectF(self.pixmap.rect())
        # Clipped to a plain rectangle, it is only a copy.
        for rect in _rects_of(area):
            painter.setClipRect(rect)
            painter.drawPixmap(QRectF(pixels.topLeft(), pixels.size() / ratio), self.pixmap, pixels)
        painter.setClipping(False)
        if not self.settled:
            QTimer.singleShot(0, widget, widget.update)

    def _refresh(self, look: Look, camera: Camera, size: QSize, ratio: float) -> None:
        deadline, self._asked = min(self._asked, perf_counter()) + _FRAME, inf
        camera = Camera(camera.zoom * ratio, round(camera.x * ratio), round(camera.y * ratio))
        blank = self.pixmap.isNull()
        self._follow(camera, QSize(ceil(size.width() * ratio), ceil(size.height() * ratio)), look)
        spoiled, self._spoiled = self._spoiled, {True: [], False: []}
        urgent = QRegion(self._stale) if blank else self._pixels_of(look, spoiled[True])
        self._stale += urgent + self._pixels_of(look, spoiled[False])
        if self._stale.isEmpty():
            return
        most = _FAR_PIECE if look.zoom < NAMES_FROM else _PIECE
        with QPainter(self.pixmap) as painter:
            if self._paint_if_few(painter, look, QRegion(self._stale), max(_WHOLE, most)):
                return
            self._paint_if_few(painter, look, urgent, max(_AT_ONCE, 2 * most))
            slowest = 0.0
            while not self._stale.isEmpty():
                began = perf_counter()
                self._paint_piece(painter, look, most)
                slowest = max(slowest, perf_counter() - began)
                if perf_counter() + slowest > deadline:
                    break

    def _paint_if_few(self, painter: QPainter, look: Look, region: QRegion, most: int) -> bool:
        ids, region = set[str](), _simplified(region)
        for rect in _rects_of(region):
            if (found := self._ids_in(look, rect, most)) is None or len(ids := ids | found) > most:
                return False
        if not region.isEmpty():
            self._paint(painter, look, region, ids)
        return True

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

    def _pixels_of(self, look: Look, areas: list[Rect]) -> QRegion:
        """Rounded out to whole cells, which keeps the region simple."""
        screen = Rect(0, 0, self.pixmap.width(), self.pixmap.height())
        cells = set()
        for area in areas:
            if (at := self._camera.screen_rect(self._reach(look, area))).overlaps(screen):
                left, top = (floor(max(0, each) / _CELL) * _CELL for each in at[:2])
                right, bottom = (ceil(min(at[i], screen[i]) / _CELL) * _CELL for i in (2, 3))
                cells.add((left, top, right - left, bottom - top))
        region = QRegion()
        for cell in cells:
            region += QRect(*cell)
        return region

    def _reach(self, look: Look, area: Rect) -> Rect:
        """Where what is in an area may paint, and so also where anything that paints in it must be."""
        pixel = 1 / self._camera.zoom
        return area.grown(1.5 * pixel) if look.zoom < NAMES_FROM else with_overhang(area).grown(_BLUR * pixel)

    def _area_of(self, pixels: QRect) -> Rect:
        return self._camera.canvas_rect(Rect.sized(pixels.x(), pixels.y(), pixels.width(), pixels.height()))

    def _ids_in(self, look: Look, pixels: QRect, most: float) -> set[str] | None:
        return look.scene.footprints.few_near(self._reach(look, self._area_of(pixels)), most)

    def _paint_piece(self, painter: QPainter, look: Look, most: int) -> None:
        """Paints the first stale tile, or as much of it as holds at most this many elements."""
        corner = self._stale.begin().topLeft()
        while True:
            piece = self._stale & QRect(corner, QSize(self._side, self._side))
            ids = self._ids_in(look, piece.boundingRect(), most if self._side > _CELL else inf)
            if ids is not None:
                break
            self._side //= 2
        if len(ids) < most / 4:
            self._side = min(_TILE, 2 * self._side)
        self._paint(painter, look, piece, ids)

    def _paint(self, painter: QPainter, look: Look, region: QRegion, ids: set[str]) -> None:
        zoom, x, y = self._camera
        painter.resetTransform()
        painter.setClipRegion(region)
        painter.fillRect(region.boundingRect(), brush(look.colours.canvas))
        painter.setTransform(QTransform(zoom, 0, 0, zoom, x, y))
        look.area = self._area_of(region.boundingRect().adjusted(-_BLUR, -_BLUR, _BLUR, _BLUR))
        paint_dots(painter, look)
        paint_elements(painter, look, ids)
        self._stale -= region
