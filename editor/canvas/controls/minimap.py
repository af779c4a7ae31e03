"""The whole chart in small, shown while some of it is out of view. Click or drag to go there."""

from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent

from editor.canvas.controls.floating import Floating
from editor.canvas.painting.inks import NO_PEN, brush, pen, qrect
from editor.canvas.scene.camera import Camera
from editor.canvas.view import CanvasView
from editor.core.background import Background
from editor.core.theme import theme
from model.chart.tree import Tree
from model.geometry.shapes import Rect

_SIZE = QSize(152, 104)
_MAP = Rect(0, 0, _SIZE.width(), _SIZE.height()).grown(-8)
_SMALLEST_PARENT = 6
"""In pixels. What is inside a smaller one is left out."""


class _Sketch(NamedTuple):
    bounds: Rect | None
    camera: Camera
    picture: QImage


def _sketch_of(rects: dict[str, Rect], tree: Tree, colour: str, ratio: float) -> _Sketch:
    """Level by level in one faint colour, so that nesting shows as depth of tone. For any thread."""
    bounds = Rect.holding(rects.values()) if rects else None
    camera = Camera.fitting(bounds, _MAP, most=0.25) if bounds else Camera()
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
            inner = {key: tree.children(key) for key in level if rects[key].width * zoom >= _SMALLEST_PARENT}
            for is_parent, opacity in ((True, 0.16), (False, 0.7)):
                painter.setBrush(brush(colour, opacity))
                painter.drawRects([qrect(rects[key]) for key in level if bool(inner.get(key)) == is_parent])
            level = [child for children in inner.values() for child in children]
    return _Sketch(bounds, camera, picture)


class Minimap(Floating):
    def __init__(self, view: CanvasView) -> None:
        super().__init__(view, "Minimap", Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._sketch, self._wanted = _Sketch(None, Camera(), QImage()), True
        self._background = Background(self)
        # It waits for a pause, and leaves the frames of a burst of edits to the canvas.
        self._catching_up = QTimer(self, singleShot=True)
        self._catching_up.timeout.connect(self._catch_up)
        self.hide()
        view.shown.connect(lambda: self._catching_up.start(150 + len(view.scene.drawing.rects) // 5))
        theme().changed.connect(self._catch_up)
        view.camera_moved.connect(self._show_if_useful)
        view.resized.connect(self._show_if_useful)

    def sizeHint(self) -> QSize:
        return _SIZE

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._show_if_useful()

    def _catch_up(self) -> None:
        scene = self.view.scene
        grounds = scene.drawing.rects.copy(), scene.tree, theme().colours.arrow, self.devicePixelRatioF()
        self._background.start(lambda _: _sketch_of(*grounds), self._take)

    def _take(self, sketch: _Sketch) -> None:
        self._sketch = sketch
        self._show_if_useful()

    def _show_if_useful(self) -> None:
        bounds = self._sketch.bounds
        hidden = bounds is not None and not self.view.visible_area.holds(bounds)
        self.setVisible(self._wanted and hidden)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view, point = self.view, self._sketch.camera.to_canvas((event.position().x(), event.position().y()))
        view.set_camera(view.camera.pinned(point, (view.width() / 2, view.height() / 2)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._sketch.picture)
            painter.setClipRect(qrect(_MAP.grown(5)))
            painter.setPen(pen(theme().colours.accent))
            painter.setBrush(brush(theme().colours.accent, 0.1))
            painter.drawRect(qrect(self._sketch.camera.screen_rect(self.view.visible_area)))
