"""Random mouse and key events for the whole window, its menus and its dialogs."""

from random import Random

from PySide6.QtCore import QEventLoop, QPoint, QPointF, Qt, QThread, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMenu

from editor.canvas.handles import handles_of
from editor.canvas.view import CanvasView
from editor.widgets.busy_indicator import is_busy

Button, Held = Qt.MouseButton, Qt.KeyboardModifier
KEYS = ("Return", "Return", "Escape", "Tab", "Backtab", "Space", "Backspace", "Menu")
KEYS += ("Left", "Right", "Up", "Down", "Alt+Left", "Alt+Down", "Shift+Up")
WORDS = ("Idle", "hit", "after 2", '"Yes"', "[n > 1]", "Guard: <b>Hi {n}", "n += 1", "(", "%s&", "-1")
"""None of these can spell a path that leads out of a folder."""
LABELS = (" / ", "a/b", "event.x")
"""For the canvas only."""


class Monkey:
    """It never browses in a file dialog: it cancels, or answers with a name in its own folder."""

    def __init__(self, window, folder, seed):
        self.window, self.folder, self.dice = window, folder, Random(seed)
        self.view, self.events = window.part(CanvasView), 0
        self._levels = []

    def play(self, count, check, failures):
        """Runs from a timer, so as to go on inside a dialog's own event loop. `check` follows each act."""
        loop = QEventLoop()

        def turn():
            QTimer.singleShot(0, loop, turn)
            level = QThread.currentThread().loopLevel()
            # Real input is held back during a wait, and test events would not be.
            if (self._levels and level <= self._levels[-1]) or is_busy(self.window):
                return
            self._levels.append(level)
            try:
                if self.events < count and not failures:
                    self._random_action()
                    check()
                elif above := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                    above.close()
                else:
                    loop.quit()
            finally:
                self._levels.pop()

        QTimer.singleShot(0, loop, turn)
        loop.exec()
        loop.deleteLater()

    def _random_action(self):
        top = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if isinstance(modal := QApplication.activeModalWidget(), QFileDialog):
            self._answer(modal)
        elif top and self.dice.random() < 0.15:
            self._key(top, QKeySequence("Escape"))
        elif isinstance(top, QMenu):
            self._click(top, self._random_point(top))
        else:
            if not top and not self.window.isActiveWindow():
                self.window.activateWindow()
            acts = (
                self._click,
                self._double_click,
                self._drag,
                self._wheel,
                self._press,
                self._shortcut,
                self._type,
            )
            [act] = self.dice.choices(acts, (10, 2, 6, 1, 5, 7, 2))
            act(top or self.window, self._pick_target(top))

    def _answer(self, dialog):
        charts = sorted(self.folder.glob("*.chart.json"))
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"saved{self.events}"
        else:
            path = (
                self.folder
                if dialog.fileMode() == QFileDialog.FileMode.Directory
                else self.dice.choice(charts)
            )
        dialog.setDirectory(str(self.folder))
        dialog.selectFile(str(path))
        if self.dice.random() < 0.5 and all(
            each.startswith(self.folder.as_posix()) for each in dialog.selectedFiles()
        ):
            dialog.accept()
        if dialog.isVisible():
            dialog.reject()

    def _random_point(self, widget):
        return QPoint(
            self.dice.randrange(max(1, widget.width())), self.dice.randrange(max(1, widget.height()))
        )

    def _pick_target(self, top):
        """Mostly on something: an element or a handle of the canvas, or a button."""
        widget, roll, view = top or self.window, self.dice.random(), self.view
        buttons = (
            [each for each in widget.findChildren(QAbstractButton) if each.isVisible()]
            if roll < 0.15 or top
            else []
        )
        if buttons and roll < 0.4:
            button = self.dice.choice(buttons)
            return button.mapTo(button.window(), button.rect().center())
        if top or roll < 0.35:
            return self._random_point(widget)
        points = [rect.centre for rect in view.scene.areas_of(view.scene.footprints.near(view.visible_area))]
        points = (
            sorted(points)
            if roll < 0.75
            else [each.at for each in handles_of(view, "")]
            if roll < 0.9
            else []
        )
        at = view.to_screen(self.dice.choice(points)).toPoint() if points else QPoint(-1, -1)
        return view.mapTo(widget, at if view.rect().contains(at) else self._random_point(view))

    def _mouse(self, widget, action, button, held, at):
        if handle := widget.isVisible() and widget.windowHandle():
            self.events += 1
            QTest.mouseEvent(action, handle, button, held, at + QPoint(at.isNull(), 0))

    def _grip(self):
        [button] = self.dice.choices((Button.LeftButton, Button.RightButton, Button.MiddleButton), (20, 3, 1))
        [held] = self.dice.choices((Held.NoModifier, Held.ShiftModifier, Held.ControlModifier), (10, 1, 1))
        return button, held

    def _click(self, widget, at):
        self._mouse(widget, QTest.MouseAction.MouseMove, Button.NoButton, Held.NoModifier, at)
        self._mouse(widget, QTest.MouseAction.MouseClick, *self._grip(), at)

    def _double_click(self, widget, at):
        self._mouse(widget, QTest.MouseAction.MouseDClick, Button.LeftButton, Held.NoModifier, at)

    def _drag(self, widget, at):
        (button, held), end = self._grip(), self._pick_target(None if widget is self.window else widget)
        self._mouse(widget, QTest.MouseAction.MousePress, button, held, at)
        for point in ((at + end) / 2, end):
            self._mouse(widget, QTest.MouseAction.MouseMove, Button.NoButton, held, point)
            if self.dice.random() < 0.05:
                self.dice.choice((self._press, self._shortcut, self._wheel))(widget, point)
        self._mouse(widget, QTest.MouseAction.MouseRelease, button, held, end)

    def _wheel(self, widget, at):
        self.events += 1
        notches, held = QPoint(0, self.dice.choice((-240, 120, 240))), self._grip()[1]
        QTest.wheelEvent(widget.windowHandle(), QPointF(at), notches, QPoint(), held)

    def _key(self, widget, keys):
        if handle := widget.isVisible() and widget.windowHandle():
            self.events += 1
            QTest.keyClick(handle, keys[0].key(), keys[0].keyboardModifiers())

    def _press(self, widget, _at):
        self._key(widget, QKeySequence(self.dice.choice(KEYS)))

    def _shortcut(self, widget, _at):
        keys = [
            each.shortcut() for each in self.window.commands.values() if each.isEnabled() and each.shortcuts()
        ]
        if widget is self.window:
            self._key(widget, self.dice.choice(keys))

    def _type(self, widget, _at):
        on_canvas = self.view.isAncestorOf(QApplication.focusWidget())
        for character in self.dice.choice(WORDS + LABELS * on_canvas):
            if (QApplication.activeModalWidget() or self.window) is widget:
                self.events += 1
                QTest.keyClick(widget.windowHandle(), character)
