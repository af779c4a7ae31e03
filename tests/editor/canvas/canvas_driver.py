"""Drives the canvas with real mouse and key events. They go to the window, so mouse grabs work."""

import time

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.canvas.controls.hint import Hint
from editor.canvas.handles import CONNECT_OFFSET, point_on
from editor.canvas.inline_editor import InlineEditor
from editor.canvas.scene.camera import Camera
from editor.canvas.view import CanvasView
from model.chart import Box
from tests.editor.driver import Driver
from tests.support.charts import build, id_of

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier


def placed(boxes, *arrows, states=None, **rest):
    """A chart from {path: (x, y) or (x, y, width, height)}, and any other fields of some of the states."""
    chart = build({path: (states or {}).get(path, {}) for path in boxes}, *arrows, **rest)
    fields = ("x", "y", "width", "height")
    return chart.place(
        {
            id_of(chart, path): Box(**dict(zip(fields, (*at, 96, 40), strict=False)))
            for path, at in boxes.items()
        }
    )


class CanvasDriver(Driver):
    """A `place` is a canvas point, or a state's path, which stands for its title."""

    def __init__(self, window):
        super().__init__(window)
        self.view = window.part(CanvasView)
        self.view.setFocus()

    def open(self, chart):
        """At 100%, with the canvas's origin at the top left."""
        self.window.workspace.add(chart)
        self.view.set_camera(Camera())
        self.settle()

    def settle(self):
        deadline = time.monotonic() + 120
        QApplication.processEvents()
        while not self.view.settled:
            assert time.monotonic() < deadline
            QApplication.processEvents()

    @property
    def steps(self):
        return self.document.undo_stack.index()

    @property
    def hint(self):
        return self.window.part(Hint).label.text()

    @property
    def field(self):
        return self.window.part(InlineEditor).field

    @property
    def paths(self):
        return sorted(map(self.chart.tree.path, self.chart.states))

    @property
    def selected(self):
        return sorted(
            self.chart.states[key].name for key in self.document.selection if key in self.chart.states
        )

    @property
    def arrows(self):
        names = {key: state.name for key, state in self.chart.states.items()}
        return [
            f"{names[arrow.source]} -> {', '.join(names[end] for end in arrow.targets)}: {arrow.trigger}"
            for arrow in self.chart.transitions.values()
        ]

    def id(self, path):
        return id_of(self.chart, path)

    def state(self, path):
        return self.chart.states[self.id(path)]

    def rect(self, path):
        return self.view.scene.drawing.rects[self.id(path)]

    def route(self, number=0):
        self.settle()
        return self.view.scene.drawing.routes[list(self.chart.transitions)[number]]

    def _position(self, place):
        if isinstance(place, str):
            place = self.rect(place).left + min(48, self.rect(place).width / 2), self.rect(place).top + 16
        return self.view.mapTo(self.window, QPoint()) + self.view.to_screen(place).toPoint()

    def _send(self, send, place, button=Button.LeftButton, modifiers=Modifier.NoModifier):
        send(self.window.windowHandle(), button, modifiers, self._position(place))

    def hover(self, place, modifiers=Modifier.NoModifier):
        QTest.mouseEvent(
            QTest.MouseAction.MouseMove,
            self.window.windowHandle(),
            Button.NoButton,
            modifiers,
            self._position(place),
        )

    def click(self, place, **how):
        self.hover(place)
        self._send(QTest.mouseClick, place, **how)

    def double_click(self, place):
        self.hover(place)
        self._send(QTest.mouseDClick, place)

    def hold(self, start, end, button=Button.LeftButton, modifiers=Modifier.NoModifier):
        """Drags without releasing the button, and returns a function that releases it."""
        first, last, handle = self._position(start), self._position(end), self.window.windowHandle()
        self.hover(start)
        QTest.mousePress(handle, button, modifiers, first)
        for at in ((first + last) / 2, last):
            QTest.mouseEvent(QTest.MouseAction.MouseMove, handle, Button.NoButton, modifiers, at)
        return lambda: QTest.mouseRelease(handle, button, modifiers, last)

    def drag(self, start, end, **how):
        self.hold(start, end, **how)()

    def plus(self, path, side=(1, 0)):
        """Hovers over a state, and gives the place of the handle that then shows."""
        # Qt drops a move to where the pointer already is, perhaps since the test before.
        self.hover(self.view.visible_area.grown(-4)[:2])
        self.hover(path)
        return point_on(self.rect(path).grown(CONNECT_OFFSET / self.view.camera.zoom), side)

    def menu_at(self, place):
        self.click(place, button=Button.RightButton)
        return QApplication.activePopupWidget()

    def choose(self, place, *titles):
        """Right-clicks, then goes down through the menus."""
        menu = self.menu_at(place)
        for title in titles:
            [action] = [each for each in menu.actions() if each.text() == title]
            menu.setActiveAction(action)
            if QApplication.activePopupWidget() is menu:
                QTest.keyClick(menu, Qt.Key.Key_Return)
            menu = QApplication.activePopupWidget()
        QApplication.processEvents()
