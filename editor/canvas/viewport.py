"""A widget that shows a scene, and pans and zooms. It knows nothing of documents or editing."""

from collections.abc import Callable, Iterable, Sequence
from time import monotonic

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from editor.canvas.backing_store import MAX_DAMAGE_RECTS, BackingStore
from editor.canvas.painting.context import PaintContext
from editor.canvas.painting.styles import text_style
from editor.canvas.scene.camera import Camera, unobscured_rect
from editor.canvas.scene.caption_space import captions_near
from editor.canvas.scene.detail_levels import MIN_TEXT_ZOOM, OVERVIEW_ZOOM
from editor.canvas.scene.scene import Scene
from editor.core.theme import theme
from model.geometry.shapes import Point, Rect

ZOOM_STEP = 1.25
_IDLE_DELAY_MS = 40
"""How long after the last frame routing resumes."""
_MIN_BATCH_SECONDS, _MAX_BATCH_SECONDS = 0.25, 4
_ROUTING_SHARE = 8


class Viewport(QWidget):
    camera_moved = Signal()
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.scene, self.camera, self.backing_store = Scene(), Camera(), BackingStore()
        self.overlays: list[Callable[[QPainter], object]] = []
        """Functions that paint over the scene on every frame, in screen coordinates."""
        self.fitted = True
        """Whether the view still follows the whole chart, as it does until the designer takes over."""
        self._rerouted: list[Rect] = []
        self._next_flush = 0.0
        self._flushed_at: float | None = None
        self._prioritised_camera: Camera | None = None
        self._painted_camera = self.camera
        self._refine_timer = QTimer(self, singleShot=True)
        self._refine_timer.timeout.connect(self._refine)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 200)
        theme().changed.connect(self.invalidate_all)

    @property
    def settled(self) -> bool:
        """Whether every transition has its final route, and every pixel is painted."""
        return self.backing_store.settled and not self.scene.pending and not self._rerouted

    def paint_context(self) -> PaintContext:
        return PaintContext(self.scene, theme().colours, self.camera.zoom)

    def invalidate(self, areas: Sequence[Rect], urgent: bool = True) -> None:
        if areas:
            self.backing_store.invalidate(areas, urgent)
            self.update()
        if self.scene.pending or self._rerouted:
            self._refine_timer.start(_IDLE_DELAY_MS)

    def invalidate_moved(self, areas: Sequence[Rect], urgent: bool = True) -> None:
        """For areas where the drawing has changed. Zoomed out, the captions near them may change too."""
        self.invalidate(areas, urgent)
        # With more areas than that, everything is being repainted anyway.
        if self.camera.zoom < MIN_TEXT_ZOOM and len(areas) <= MAX_DAMAGE_RECTS:
            self.invalidate(captions_near(self.scene, areas, self.camera.zoom), urgent=False)

    def invalidate_all(self) -> None:
        self.backing_store.invalidate_all()
        self.update()

    def _refine(self) -> None:
        """Routes in idle time, starting with what is in view, and repaints the new routes in batches."""
        if self.isVisible() and not (self.backing_store.settled and self._painted_camera == self.camera):
            self._refine_timer.start(_IDLE_DELAY_MS)
            return
        if self._prioritised_camera != self.camera and self.camera.zoom >= OVERVIEW_ZOOM:
            self._prioritised_camera = self.camera
            self.scene.prioritise(self.visible_area)
        if self._flushed_at is not None:
            # Routing gets several times as long as the last batch took to paint.
            paint_seconds = monotonic() - self._flushed_at
            self._flushed_at = None
            self._next_flush = monotonic() + min(
                max(_MIN_BATCH_SECONDS, _ROUTING_SHARE * paint_seconds), _MAX_BATCH_SECONDS
            )
        self._rerouted += self.scene.refine()
        if not self.scene.pending or monotonic() > self._next_flush:
            self._flushed_at = monotonic() if self.scene.pending else None
            areas, self._rerouted = self._rerouted, []
            self.invalidate_moved(areas, urgent=False)
        if self.scene.pending:
            self._refine_timer.start(0)

    def to_canvas(self, position: QPoint | QPointF) -> Point:
        return self.camera.to_canvas((position.x(), position.y()))

    def to_screen(self, point: Point) -> QPointF:
        return QPointF(*self.camera.to_screen(point))

    @property
    def visible_area(self) -> Rect:
        return self.camera.canvas_rect(Rect(0, 0, self.width(), self.height()))

    @property
    def unobscured_rect(self) -> Rect:
        return unobscured_rect(self.width(), self.height(), bool(self.scene.root))

    @property
    def aspect(self) -> float:
        """The proportions that a chart should have to fill the view."""
        return self.unobscured_rect.width / self.unobscured_rect.height

    def set_camera(self, camera: Camera, fitted: bool = False) -> None:
        self.fitted = fitted
        if camera != self.camera:
            self.camera = camera
            self.camera_moved.emit()
            self.update()

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        point = QRectF(self.rect()).center() if about is None else about
        self.set_camera(self.camera.zoomed(zoom, (point.x(), point.y())))

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        self.zoom_to(self.camera.zoom * factor, about)

    def zoom_to_fit(self) -> None:
        bounds = self.scene.bounds
        self.set_camera(Camera.fitting(bounds, self.unobscured_rect) if bounds else Camera(), fitted=True)

    def bring_into_view(self, rect: Rect) -> None:
        self.set_camera(self.camera.showing(rect, self.unobscured_rect))

    def keep_in_view(self, ids: Iterable[str]) -> None:
        """Pans only if some of these are out of sight."""
        bounds = self.scene.bounds_of(ids)
        if bounds and not self.visible_area.holds(bounds):
            self.bring_into_view(bounds)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A trackpad gives pixels and a wheel gives notches of 120."""
        step = (
            QPointF(event.angleDelta()) * 0.6 if event.pixelDelta().isNull() else QPointF(event.pixelDelta())
        )
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom_by(ZOOM_STEP ** max(-4, min(step.y() / 72, 4)), event.position())
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier and not step.x():
            self.set_camera(self.camera.panned(step.y(), 0))
        else:
            self.set_camera(self.camera.panned(step.x(), step.y()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
            elif event.gestureType() == Qt.NativeGestureType.SmartZoomNativeGesture:
                self.zoom_to_fit()
            return True
        if event.type() == QEvent.Type.FontChange:
            text_style.cache_clear()
            self.invalidate_all()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.fitted:
            self.zoom_to_fit()
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.backing_store.paint_on(self, painter, self.paint_context(), self.camera, event.region())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for overlay in self.overlays:
                overlay(painter)
        self._painted_camera = self.camera
        if self._refine_timer.isActive():
            self._refine_timer.start(_IDLE_DELAY_MS)
