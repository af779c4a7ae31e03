"""A thumbnail of the chart, shown while some of it is out of view. Clicking or dragging on it pans."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent

from editor.canvas.controls.overlay_panel import OverlayPanel
from editor.canvas.painting.styles import NO_PEN, brush, pen, qrect
from editor.canvas.scene.camera import Camera
from editor.canvas.view import CanvasView
from editor.core.background import Background
from editor.core.theme import theme
from model.chart.tree import Tree
from model.geometry.shapes import Rect

_SIZE = QSize(152, 104)
_MAP = Rect(0, 0, _SIZE.width(), _SIZE.height()).grown(-8)
_MIN_PARENT_WIDTH = 6
"""The children of a state narrower than this many pixels are left out."""


class _Thumbnail(NamedTuple):
    bounds: Rect | None
    camera: Camera
    picture: QImage


def _render_thumbnail(rects: dict[str, Rect], tree: Tree, colour: str, ratio: float) -> _Thumbnail:
    """Paints each level in a translucent colour, so deeper nesting is darker. It is safe on any thread."""
    bounds = Rect.holding(rects.values()) if rects else None
    camera = Camera.fitting(bounds, _MAP, max_zoom=0.25) if bounds else Camera()
    picture, zoom = QImage(_SIZE * ratio, QImage.Format.Format_ARGB32_Premultiplied), camera.zoom
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, len(rects) < 1000)
        painter.translate(camera.x, camera.y)
        painter.scale(zoom, zoom)
        painter.setPen(NO_PEN)
        level = [*tree.children(None)]
        while level := [key for key in level if key in rects]:
            inner = {key: tree.children(key) for key in level if rects[key].width * zoom >= _MIN_PARENT_WIDTH}
            for is_parent, opacity in ((True, 0.16), (False, 0.7)):
                painter.setBrush(brush(colour, opacity))
                painter.drawRects([qrect(rects[key]) for key in level if bool(inner.get(key)) == is_parent])
            level = [child for children in inner.values() for child in children]
    return _Thumbnail(bounds, camera, picture)


class Minimap(OverlayPanel):
    def __init__(self, view: CanvasView) -> None:
        super().__init__(view, "Minimap", Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._thumbnail, self._enabled = _Thumbnail(None, Camera(), QImage()), True
        self._background = Background(self)
        # The refresh is debounced, so that it does not slow the canvas during a burst of edits.
        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh)
        self.hide()
        view.shown.connect(lambda: self._refresh_timer.start(150 + len(view.scene.drawing.rects) // 5))
        theme().changed.connect(self._refresh)
        view.camera_moved.connect(self._update_visibility)
        view.resized.connect(self._update_visibility)

    def sizeHint(self) -> QSize:
        return _SIZE

    def set_enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self._update_visibility()

    def _refresh(self) -> None:
        scene = self.view.scene
        arguments = scene.drawing.rects.copy(), scene.tree, theme().colours.arrow, self.devicePixelRatioF()
        self._background.start(lambda _: _render_thumbnail(*arguments), self._set_thumbnail)

    def _set_thumbnail(self, thumbnail: _Thumbnail) -> None:
        self._thumbnail = thumbnail
        self._update_visibility()

    def _update_visibility(self) -> None:
        bounds = self._thumbnail.bounds
        hidden = bounds is not None and not self.view.visible_area.holds(bounds)
        self.setVisible(self._enabled and hidden)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view, point = (
            self.view,
            self._thumbnail.camera.to_canvas((event.position().x(), event.position().y())),
        )
        view.set_camera(view.camera.aligned(point, (view.width() / 2, view.height() / 2)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._thumbnail.picture)
            painter.setClipRect(qrect(_MAP.grown(5)))
            painter.setPen(pen(theme().colours.accent))
            painter.setBrush(brush(theme().colours.accent, 0.1))
            painter.drawRect(qrect(self._thumbnail.camera.screen_rect(self.view.visible_area)))
