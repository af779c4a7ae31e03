"""Turns the canvas's mouse events into hovers, clicks, pans and gestures."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication, QToolTip

from editor.canvas.gestures.gesture import HIT_TOLERANCE, Gesture, Modifier
from editor.canvas.gestures.pick_state import PickStateGesture
from editor.canvas.handles import CONNECT_OFFSET, Handle, handle_at, paint_handles, resize_cursor
from editor.canvas.inline_editor import InlineEditor
from editor.canvas.mouse_actions import MouseActions, PressActions
from editor.canvas.scene.hit_testing import HitResult, hit_test, point_rect
from editor.canvas.tooltips import tooltip_at
from editor.canvas.view import CanvasView
from editor.widgets.messages import tooltip
from model.geometry.shapes import Point

Button, Cursor, Key = Qt.MouseButton, Qt.CursorShape, Qt.Key
DIRECTIONS: dict[int, Point] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_AUTOSCROLL_MARGIN = 16
"""A drag this near the edge scrolls the view."""


class PointerController(QObject):
    menu_requested = Signal(QPoint, str)
    """Carries the position on the canvas widget, and the id of the element there."""
    hint_changed = Signal(str)

    def __init__(self, view: CanvasView, mouse_actions: MouseActions, editor: InlineEditor) -> None:
        super().__init__(view)
        self._view, self._mouse_actions, self._editor = view, mouse_actions, editor
        self.gesture: Gesture | None = None
        self.position: QPointF | None = None
        """Where the pointer is, while it is over the canvas."""
        self._button, self._pressed_at, self._dragged = Button.NoButton, QPointF(), False
        self._press: PressActions | None = None
        self._panning = self._space_down = False
        self._hovered, self._modifiers = "", Modifier.NoModifier
        self._active_handle: Handle | None = None
        self._autoscroll_timer = QTimer(self, interval=16)
        self._autoscroll_timer.timeout.connect(self._autoscroll)
        view.setMouseTracking(True)
        view.installEventFilter(self)
        view.overlays.append(self._paint)
        view.shown.connect(self.cancel)
        view.camera_moved.connect(self._clear_hover)
        view.workspace.finish_typing.connect(self.cancel)

    def begin(self, gesture: Gesture) -> None:
        """Runs a gesture. With no button down, a click or Enter drops it."""
        self.gesture, self._hovered, self._active_handle = gesture, "", None
        self._view.setFocus()
        self._view.setCursor(gesture.cursor)
        self._show_gesture()

    def cancel(self) -> None:
        self._press = None
        if self._take_gesture():
            self._view.end_preview()

    def _take_gesture(self) -> Gesture | None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            self._autoscroll_timer.stop()
            self._view.unsetCursor()
            self.hint_changed.emit("")
        return gesture

    def _drop(self) -> None:
        if gesture := self._take_gesture():
            gesture.drop()
            self._view.end_preview()

    def _show_gesture(self) -> None:
        if self.gesture:
            self.hint_changed.emit(self.gesture.hint)
            self._view.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            self._on_mouse(event)
            return True
        if isinstance(event, QKeyEvent):
            return self._on_key(event)
        if isinstance(event, QContextMenuEvent):
            # The mouse's menu opens on release, so that a drag with the right button can pan.
            if event.reason() != QContextMenuEvent.Reason.Mouse:
                self._open_menu_by_key()
            return True
        if isinstance(event, QHelpEvent) and kind == QEvent.Type.ToolTip:
            QToolTip.showText(
                event.globalPos(), tooltip(tooltip_at(self._view, self._hovered, event.pos())), self._view
            )
            return True
        if kind == QEvent.Type.Leave and self._button == Button.NoButton:
            self.position = None
            self._clear_hover()
        elif kind == QEvent.Type.FocusOut:
            self._space_down = False
            self.cancel()
        return False

    def _on_mouse(self, event: QMouseEvent) -> None:
        last, self.position, self._modifiers = self.position, event.position(), event.modifiers()
        kind, point = event.type(), self._view.to_canvas(event.position())
        if kind == QEvent.Type.MouseMove:
            self._on_move(event.position(), last or event.position())
        elif kind == QEvent.Type.MouseButtonRelease:
            if event.button() == self._button:
                self._on_release(event.position())
        elif self._button in (Button.NoButton, event.button()) or not event.buttons() & self._button:
            self._button, self._pressed_at, self._dragged = event.button(), event.position(), False
            self._on_press(point, double_click=kind == QEvent.Type.MouseButtonDblClick)

    def _on_press(self, point: Point, double_click: bool) -> None:
        view = self._view
        view.fitted = False
        self._panning = self._button != Button.LeftButton or self._space_down
        if self._panning:
            return
        if self.gesture:
            self.gesture.move(point, self._modifiers)
            self._drop()
            return
        view.workspace.finish_typing.emit()
        view.setFocus()
        handle, hit = handle_at(view, self._hovered, point), self._hit(point)
        if double_click and handle:
            self._mouse_actions.double_click_handle(handle)
        elif double_click:
            self._mouse_actions.double_click_element(hit, point)
        elif handle:
            self._press = self._mouse_actions.on_handle(handle, point, self._modifiers)
        else:
            self._press = self._mouse_actions.on_element(hit, point, self._modifiers)

    def _on_move(self, position: QPointF, last: QPointF) -> None:
        view, down = self._view, self._button != Button.NoButton
        if down and not self._dragged:
            if (position - self._pressed_at).manhattanLength() < min(5, QApplication.startDragDistance()):
                return
            self._dragged, last = True, self._pressed_at
            if self._press and self._press.drag:
                self.begin(self._press.drag())
                self._autoscroll_timer.start()
            self._press = None
        if down and self._panning:
            view.setCursor(Cursor.ClosedHandCursor)
            view.set_camera(view.camera.panned(position.x() - last.x(), position.y() - last.y()))
        elif self.gesture:
            self.gesture.move(view.to_canvas(position), self._modifiers)
            self._show_gesture()
        elif not down:
            self._hover(view.to_canvas(position))

    def _on_release(self, position: QPointF) -> None:
        button, press = self._button, self._press
        self._button = Button.NoButton
        self._press = None
        if button == Button.RightButton and not self._dragged:
            self.cancel()
            self.menu_requested.emit(position.toPoint(), self._hit(self._view.to_canvas(position)).id)
        elif press and press.click:
            press.click()
        elif not self._panning:
            self._drop()
        if not self.gesture:
            self._hover(self._view.to_canvas(position))

    def _on_key(self, event: QKeyEvent) -> bool:
        """Handles a key event. An active gesture consumes every key."""
        key, gesture = event.key(), self.gesture
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(gesture is not None)
            return gesture is not None
        if key == Key.Key_Space and not event.isAutoRepeat():
            self._space_down = event.type() == QEvent.Type.KeyPress
            self._view.setCursor(Cursor.OpenHandCursor if self._space_down else Cursor.ArrowCursor)
        elif gesture and event.type() == QEvent.Type.KeyPress:
            if key == Key.Key_Escape:
                self.cancel()
            elif key in (Key.Key_Return, Key.Key_Enter):
                self._drop()
            elif key in DIRECTIONS and isinstance(gesture, PickStateGesture):
                gesture.step(DIRECTIONS[key])
                self._show_gesture()
        return gesture is not None or key == Key.Key_Space

    def _open_menu_by_key(self) -> None:
        view = self._view
        key = next((key for key in view.document.selection if key in view.scene.footprints.shapes), "")
        centre = (view.scene.bounds_of([key]) or view.visible_area).centre
        at = view.to_screen(
            centre if view.visible_area.holds(point_rect(centre)) else view.visible_area.centre
        )
        self.menu_requested.emit(at.toPoint(), key)

    def _hit(self, point: Point) -> HitResult:
        zoom = self._view.camera.zoom
        return hit_test(self._view.scene, point, HIT_TOLERANCE / zoom, zoom)

    def _clear_hover(self) -> None:
        self._hovered, self._active_handle = "", None
        self._view.update()

    def _hover(self, point: Point) -> None:
        """A state keeps its handles while the pointer crosses the gap to reach one."""
        view, hit, hovered = self._view, self._hit(point), self._hovered
        rect = view.scene.drawing.rects.get(hovered)
        near = rect and rect.grown((CONNECT_OFFSET + 10) / view.camera.zoom).holds(point_rect(point))
        if not (handle_at(view, hovered, point) or (near and hit.part != "card")):
            hovered = hit.id if hit.part in ("card", "fold") else ""
        active_handle = handle_at(view, hovered, point)
        if active_handle:
            view.setCursor(
                resize_cursor(active_handle.side) if active_handle.kind == "resize" else Cursor.CrossCursor
            )
        elif not self._space_down:
            clickable = hit.part in ("fold", "start", "line", "label", "tag")
            view.setCursor(Cursor.PointingHandCursor if clickable else Cursor.ArrowCursor)
        if (hovered, active_handle) != (self._hovered, self._active_handle):
            self._hovered, self._active_handle = hovered, active_handle
            view.update()

    def _autoscroll(self) -> None:
        view, at = self._view, self.position
        if at and self.gesture:
            dx, dy = (
                max(
                    -24,
                    min(
                        24,
                        (max(0, _AUTOSCROLL_MARGIN - along) - max(0, along - size + _AUTOSCROLL_MARGIN)) / 2,
                    ),
                )
                for along, size in ((at.x(), view.width()), (at.y(), view.height()))
            )
            if dx or dy:
                view.set_camera(view.camera.panned(dx, dy))
                self._on_move(at, at)

    def _paint(self, painter: QPainter) -> None:
        if self.gesture:
            self.gesture.paint(painter)
        elif not self._editor.field:
            paint_handles(painter, self._view, self._hovered, self._active_handle)
