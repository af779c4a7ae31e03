"""The whole chart in small, shown while some of it is out of view. Click or drag to go there."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent

from editor.canvas.controls.floating import Floating
from editor.canvas.painting.inks import NO_BRUSH, brush, pen, qrect
from editor.canvas.surface import Surface
from editor.canvas.view import CanvasView
from editor.theme import theme
from model.canvas.camera import Camera
from model.geometry.shapes import Rect

_SIZE = QSize(160, 108)


class Minimap(Floating):
    def __init__(self, view: CanvasView) -> None:
        super().__init__(view, "Minimap", Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignRight)
        self._surface, self._camera, self._wanted = Surface(dots=False), Camera(), True
        self._bounds: Rect | None = None
        # It follows a drag or a run a few times a second, and leaves the frames between to the canvas.
        self._catching_up = QTimer(self, singleShot=True, interval=250)
        self._catching_up.timeout.connect(self._catch_up)
        self._spoiled: list[Rect] | None = []
        self.hide()
        view.spoiled.connect(self._note)
        view.camera_moved.connect(self._show_if_useful)
        view.resized.connect(self._show_if_useful)

    def sizeHint(self) -> QSize:
        return _SIZE

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._show_if_useful()

    def _note(self, areas: Sequence[Rect] | None) -> None:
        many = areas is None or self._spoiled is None or len(self._spoiled) + len(areas) > 200
        self._spoiled = None if many else [*(self._spoiled or ()), *(areas or ())]
        if not self._catching_up.isActive():
            self._catching_up.start()

    def _catch_up(self) -> None:
        rects = self.view.scene.drawing.rects
        self._bounds = Rect.holding(rects.values()) if rects else None
        if self._bounds:
            self._camera = Camera.fitting(self._bounds, Rect(0, 0, *_SIZE.toTuple()).grown(-8), most=0.25)
        self._surface.spoil_all() if self._spoiled is None else self._surface.spoil(self._spoiled)
        self._spoiled = []
        self._show_if_useful()

    def _show_if_useful(self) -> None:
        hidden = self._bounds is not None and not self.view.visible_area.holds(self._bounds)
        self.setVisible(self._wanted and hidden and self.view.width() > 4 * _SIZE.width() + 40)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        view, point = self.view, self._camera.to_canvas((event.position().x(), event.position().y()))
        view.set_camera(view.camera.pinned(point, (view.width() / 2, view.height() / 2)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, look = theme().colours, replace(self.view.look(), zoom=0.01)
        with QPainter(self) as painter:
            self._surface.paint_on(self, painter, look, self._camera)
            painter.setPen(pen(colours.accent))
            painter.setBrush(brush(colours.accent, 0.1))
            painter.drawRect(qrect(self._camera.screen_rect(self.view.visible_area)))
            painter.setPen(pen(colours.border))
            painter.setBrush(NO_BRUSH)
            painter.drawRect(QRectF(self.rect()).adjusted(0, 0, -1, -1))
