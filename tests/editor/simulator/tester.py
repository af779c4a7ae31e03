"""A designer trying a chart out in the window."""

import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit

from editor.files.files import Files
from editor.simulator.scenarios import ScenarioController
from editor.simulator.simulator import Simulator
from tests.editor.canvas.canvas_driver import CanvasDriver
from tests.support import designer
from tests.support.charts import SAMPLES
from tests.support.editing import set_label
from tests.support.playing import find


class Tester(CanvasDriver):
    __test__ = False

    def __init__(self, window, qtbot, folder):
        super().__init__(window)
        self.qtbot, self.folder, self.simulator = qtbot, folder, window.part(Simulator)

    def simulate(self, chart, with_scenarios=False):
        """A sample by its key, or a chart."""
        if isinstance(chart, str):
            for each in SAMPLES.glob(f"{chart}.*" if with_scenarios else f"{chart}.chart.json"):
                shutil.copy(each, self.folder)
            self.window.part(Files).open(self.folder / f"{chart}.chart.json")
        else:
            designer.open_new(self.window, self.folder, "npc", chart)
        self.press("F5")
        self.wait()

    def wait(self):
        parts = (self.simulator, self.window.part(ScenarioController))
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not any(each.busy for each in parts))
        QApplication.processEvents()

    @property
    def panel(self):
        return self.window.panel("Simulator")

    @property
    def story(self):
        return self.panel.transcript.toPlainText()

    @property
    def message(self):
        return self.panel.message.words.text() if self.panel.message.isVisible() else ""

    @property
    def status(self):
        return self.panel.status.words

    @property
    def choices(self):
        return [each.accessibleName() for each in self.panel.choices.buttons if each.isVisible()]

    def marked(self, kind):
        """The names of the innermost states, and the triggers of the arrows, that have this mark."""
        chart = self.chart
        leaves = [each for key, each in chart.states.items() if not chart.tree.children(key)]
        names = {x.id: x.name for x in leaves} | {
            k: x.trigger or x.guard for k, x in chart.transitions.items()
        }
        return [
            name for key, name in names.items() if any(x.kind == kind for x in self.document.marks_of(key))
        ]

    def push(self, *names, panel="Simulator"):
        for name in names:
            designer.press(self.window.panel(panel), name)
            self.wait()

    def enter(self, name, text, within=None):
        fields = (within or self.panel).findChildren(QLineEdit) + (within or self.panel).findChildren(
            QAbstractSpinBox
        )
        [field] = [each for each in fields if each.accessibleName() == name and each.isVisible()]
        designer.retype(field, text)
        QTest.keyClick(field, Qt.Key.Key_Tab if within else Qt.Key.Key_Return)
        self.wait()

    def tick_box(self, box):
        designer.click_on(box)
        self.wait()

    def command(self, title):
        self.window.commands[title].trigger()
        self.wait()

    def show(self, title):
        panel = self.window.show_panel(title)
        self.wait()
        return panel

    def click_words(self, words, send=QTest.mouseClick):
        transcript = self.panel.transcript
        cursor = transcript.document().find(words)
        cursor.setPosition(cursor.selectionStart() + 1)
        send(transcript.viewport(), Qt.MouseButton.LeftButton, pos=transcript.cursorRect(cursor).center())
        self.wait()

    def arrow_place(self, trigger):
        self.settle()
        arrow = next(key for key, each in self.chart.transitions.items() if each.trigger == trigger)
        return self.view.scene.drawing.routes[arrow].label.centre

    def select(self, name):
        self.document.select([find(self.chart, name)])

    def relabel(self, old, new):
        self.document.edit("Edit", set_label(self.chart, find(self.chart, old), new, cut={}))
        self.wait()
