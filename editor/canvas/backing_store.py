"""The canvas's backing store: a cached pixmap with damage tracking and progressive, tiled repainting."""

from collections.abc import Sequence
from math import ceil, floor, inf
from time import perf_counter
from typing import cast

from PySide6.QtCore import QRect, QRectF, QSize, QTimer
from PySide6.QtGui import QColor, QPainter, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.layers import paint_elements, paint_grid
from editor.canvas.painting.styles import brush
from editor.canvas.scene.camera import Camera
from editor.canvas.scene.detail_levels import OVERVIEW_ZOOM
from editor.canvas.scene.scene import with_overhang
from model.geometry.shapes import Rect

_FRAME_BUDGET = 0.008
"""The seconds, from the request for a frame, within which its last tile should be finished."""
_MAX_TILE_SIZE = 512
_CELL_SIZE = 8
_ANTIALIAS_MARGIN = 4
"""How many pixels a thickened, antialiased line may extend beyond its geometry."""
_MAX_URGENT_ELEMENTS = 250
"""An edit or a first paint with no more elements than this is never tiled."""
_MAX_UNTILED_ELEMENTS = 60
"""Other damage is painted in one go up to this many elements, and otherwise in tiles."""
_TILE_ELEMENTS = ((OVERVIEW_ZOOM, 30), (0.06, 100), (0, 400))
"""How many elements a tile holds, from each zoom upwards. Names are most of an overview's cost."""
MAX_DAMAGE_RECTS = 600


def _rects_of(region: QRegion) -> list[QRect]:
    # Its stubs do not say that a region is a sequence.
    return list(cast(Sequence[QRect], region))


def _simplified(region: QRegion) -> QRegion:
    """The region's bounding rectangle, if not much larger. Qt clips thin lines to one ten times as fast."""
    whole, filled = region.boundingRect(), sum(each.width() * each.height() for each in _rects_of(region))
    return QRegion(whole) if filled > 0.7 * whole.width() * whole.height() else region


class BackingStore:
    """The cached pixels of the canvas, in device pixels.

    Edits are painted at once. After a zoom, a jump or a change of marks in a crowded view, the old pixels
    remain and are replaced tile by tile over the next frames.
    """

    def __init__(self) -> None:
        self.pixmap = QPixmap()
        self._tile_size = _MAX_TILE_SIZE
        self._camera = Camera()
        self._damage: dict[bool, list[Rect]] = {True: [], False: []}
        self._stale = QRegion()
        self._requested_at = inf

    @property
    def settled(self) -> bool:
        return self._stale.isEmpty() and not any(self._damage.values())

    def invalidate(self, areas: Sequence[Rect], urgent: bool) -> None:
        """Marks areas for repainting. Unless `urgent`, the repaint may take several frames."""
        self._requested_at = min(self._requested_at, perf_counter())
        if len(self._damage[urgent]) + len(areas) > MAX_DAMAGE_RECTS:
            self.invalidate_all()
        else:
            self._damage[urgent] += areas

    def invalidate_all(self) -> None:
        self._damage, self._stale = {True: [], False: []}, QRegion(self.pixmap.rect())

    def clear(self) -> None:
        self.pixmap = QPixmap()

    def paint_on(
        self, widget: QWidget, painter: QPainter, context: PaintContext, camera: Camera, area: QRegion
    ) -> None:
        """Repaints for about one frame, shows the result, and requests another frame if damage remains."""
        ratio = widget.devicePixelRatioF()
        # A control at the edge that repaints needs only what lies behind it, and must not cost a frame.
        if area.boundingRect().contains(widget.rect().center()):
            self._refresh(context, camera, widget.size(), ratio)
        pixels = QRectF(self.pixmap.rect())
        # Clipped to a plain rectangle, it is only a copy.
        for rect in _rects_of(area):
            painter.setClipRect(rect)
            painter.drawPixmap(QRectF(pixels.topLeft(), pixels.size() / ratio), self.pixmap, pixels)
        painter.setClipping(False)
        if not self.settled:
            QTimer.singleShot(0, widget, widget.update)

    def _refresh(self, context: PaintContext, camera: Camera, size: QSize, ratio: float) -> None:
        deadline = min(self._requested_at, perf_counter()) + _FRAME_BUDGET
        self._requested_at = inf
        camera = Camera(camera.zoom * ratio, round(camera.x * ratio), round(camera.y * ratio))
        blank = self.pixmap.isNull()
        self._reproject(camera, QSize(ceil(size.width() * ratio), ceil(size.height() * ratio)), context)
        damage, self._damage = self._damage, {True: [], False: []}
        urgent = QRegion(self._stale) if blank else self._pixels_of(context, damage[True])
        self._stale += urgent + self._pixels_of(context, damage[False])
        if self._stale.isEmpty():
            return
        limit = next(count for zoom, count in _TILE_ELEMENTS if context.zoom >= zoom)
        with QPainter(self.pixmap) as painter:
            if self._paint_if_few(painter, context, QRegion(self._stale), max(_MAX_UNTILED_ELEMENTS, limit)):
                return
            self._paint_if_few(painter, context, urgent, max(_MAX_URGENT_ELEMENTS, 2 * limit))
            slowest = 0.0
            while not self._stale.isEmpty():
                began = perf_counter()
                self._paint_tile(painter, context, limit)
                slowest = max(slowest, perf_counter() - began)
                if perf_counter() + slowest > deadline:
                    break

    def _paint_if_few(self, painter: QPainter, context: PaintContext, region: QRegion, limit: int) -> bool:
        ids, region = set[str](), _simplified(region)
        for rect in _rects_of(region):
            if (found := self._ids_in(context, rect, limit)) is None or len(ids := ids | found) > limit:
                return False
        if not region.isEmpty():
            self._paint(painter, context, region, ids)
        return True

    def _reproject(self, camera: Camera, size: QSize, context: PaintContext) -> None:
        """Scrolls and scales the cached pixels to match a new camera or size."""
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
        pixmap.fill(QColor(context.colours.canvas))
        stale = QRegion(whole)
        if kept.intersects(QRectF(whole)) and 1 / 16 < scale < 16:
            with QPainter(pixmap) as painter:
                painter.drawPixmap(kept, self.pixmap, QRectF(self.pixmap.rect()))
            if scale == 1:
                # Qt antialiases thin lines differently at a pixmap's edge, so repaint an edge that moves
                # inwards.
                dx, dy = int(kept.x()), int(kept.y())
                valid = self.pixmap.rect().adjusted(2 * (dx > 0), 2 * (dy > 0), -2 * (dx < 0), -2 * (dy < 0))
                stale -= (QRegion(valid) - self._stale).translated(dx, dy)
        self.pixmap, self._stale = pixmap, stale

    def _pixels_of(self, context: PaintContext, areas: list[Rect]) -> QRegion:
        """The pixels that cover some canvas areas, rounded out to whole cells to keep the region simple."""
        screen = Rect(0, 0, self.pixmap.width(), self.pixmap.height())
        cells = set()
        for area in areas:
            if (at := self._camera.screen_rect(self._with_overhang(context, area))).overlaps(screen):
                left, top = (floor(max(0, each) / _CELL_SIZE) * _CELL_SIZE for each in at[:2])
                right, bottom = (ceil(min(at[i], screen[i]) / _CELL_SIZE) * _CELL_SIZE for i in (2, 3))
                cells.add((left, top, right - left, bottom - top))
        region = QRegion()
        for cell in cells:
            region += QRect(*cell)
        return region

    def _with_overhang(self, context: PaintContext, area: Rect) -> Rect:
        """Grows an area by the distance that an element may paint beyond its footprint."""
        margin = 1.5 if context.zoom < OVERVIEW_ZOOM else _ANTIALIAS_MARGIN
        return with_overhang(area).grown(margin / self._camera.zoom)

    def _area_of(self, pixels: QRect) -> Rect:
        return self._camera.canvas_rect(Rect.sized(pixels.x(), pixels.y(), pixels.width(), pixels.height()))

    def _ids_in(self, context: PaintContext, pixels: QRect, limit: float) -> set[str] | None:
        return context.scene.footprints.near_up_to(self._with_overhang(context, self._area_of(pixels)), limit)

    def _paint_tile(self, painter: QPainter, context: PaintContext, limit: int) -> None:
        """Paints the first stale tile, or as much of it as holds at most this many elements."""
        corner = self._stale.begin().topLeft()
        while True:
            tile = self._stale & QRect(corner, QSize(self._tile_size, self._tile_size))
            ids = self._ids_in(context, tile.boundingRect(), limit if self._tile_size > _CELL_SIZE else inf)
            if ids is not None:
                break
            self._tile_size //= 2
        if len(ids) < limit / 4:
            self._tile_size = min(_MAX_TILE_SIZE, 2 * self._tile_size)
        self._paint(painter, context, tile, ids)

    def _paint(self, painter: QPainter, context: PaintContext, region: QRegion, ids: set[str]) -> None:
        zoom, x, y = self._camera
        painter.resetTransform()
        painter.setClipRegion(region)
        painter.fillRect(region.boundingRect(), brush(context.colours.canvas))
        painter.setTransform(QTransform(zoom, 0, 0, zoom, x, y))
        context.area = self._area_of(
            region.boundingRect().adjusted(
                -_ANTIALIAS_MARGIN, -_ANTIALIAS_MARGIN, _ANTIALIAS_MARGIN, _ANTIALIAS_MARGIN
            )
        )
        paint_grid(painter, context)
        paint_elements(painter, context, ids)
        self._stale -= region
