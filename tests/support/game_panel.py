"""Uses the Game panel as a designer does."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractButton

from editor.files.files import Files
from editor.live.controller import LiveLink
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from editor.widgets.notices import Notices


class GameWindow:
    def __init__(self, window, qtbot, root):
        self.window, self.qtbot, self.simulator = window, qtbot, window.part(Simulator)
        window.part(Files).open(root)
        self.panel = window.show_panel(PanelId.GAME)
        self.link = window.part(LiveLink)
        self.until(
            lambda: (
                window.workspace.document.path
                and self.panel.instructions.remove.isVisibleTo(self.panel.instructions)
            )
        )

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()))

    def rows(self):
        model = self.panel.table.model()
        return {model.index(row, 0).data(): model.index(row, 1).data() for row in range(model.rowCount())}

    def watch(self, name):
        table = self.panel.table
        place = table.visualRect(table.model().index(list(self.rows()).index(name), 0)).center()
        self.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
        self.until(lambda: self.watched() == name)

    def watched(self):
        return self.simulator.game and self.simulator.game.name

    def marked(self, kind):
        document = self.window.workspace.document
        elements = [*document.chart.states, *document.chart.transitions]
        return [key for key in elements if any(each.kind == kind for each in document.marks_of(key))]

    def lit(self):
        return [self.window.workspace.chart.states[key].name for key in self.marked("active")]

    def button(self, name):
        buttons = self.window.findChildren(QAbstractButton)
        return next((x for x in buttons if name in (x.text(), x.accessibleName()) and x.isVisible()), None)

    def click(self, name):
        self.until(lambda: self.button(name) and self.button(name).isEnabled())
        self.qtbot.mouseClick(self.button(name), Qt.MouseButton.LeftButton)

    def drag_slider(self, fraction):
        """The first setting's."""
        slider = next(iter(self.panel.sliders.rows.values())).slider
        self.until(slider.isVisible)

        def point(share):
            return QPoint(6 + round(share * (slider.width() - 12)), slider.height() // 2)

        self.qtbot.mousePress(slider, Qt.MouseButton.LeftButton, pos=point(slider.value() / slider.maximum()))
        self.qtbot.mouseMove(slider, point(fraction))
        self.qtbot.mouseRelease(slider, Qt.MouseButton.LeftButton, pos=point(fraction))

    def save(self, chart):
        self.window.workspace.document.edit("Edit", chart)
        self.window.commands["Save"].trigger()

    def notices(self):
        return " ".join(self.window.part(Notices).texts())

    def message(self):
        return self.simulator.session.message.text if self.simulator.session.message else ""
