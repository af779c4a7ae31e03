"""Drives the writing view with real keys."""

from PySide6.QtGui import QTextCursor

from editor.writing.scene_editor.controller import WritingController
from tests.editor.driver import Driver
from tests.support.charts import build

TALK = """\
Mira (smile): Oh! It's you.
: She pushes a chair out.
== topics
Mira: What shall we talk about?
"The star charts" once:
    Mira: They were my grandmother's.
    -> topics
"The weather":
    call weather
    -> topics
"Goodbye":
    -> Over
== weather
Mira (sad): Rain again."""


class WritingDriver(Driver):
    def start(self, text=TALK, other="Mira: Elsewhere.", **rest):
        """Opens the scene Talk of a new chart, which also has the scene Other and the state Over."""
        scenes = {"Talk": {"kind": "scene", "scene": text}, "Other": {"kind": "scene", "scene": other}}
        self.window.workspace.add(build(scenes | {"Over": {}}, speakers=[{"name": "Mira"}], **rest))
        return self.open("Talk")

    def open(self, name, slot=""):
        self.link.open(self.state(name).id, slot=slot)
        return self

    @property
    def link(self):
        return self.window.workspace.writing

    @property
    def controller(self):
        return self.window.part(WritingController)

    @property
    def view(self):
        return self.controller.view

    @property
    def editor(self):
        return self.view.editor

    @property
    def text(self):
        return self.editor.toPlainText()

    @property
    def completions(self):
        popup = self.editor.completer.popup
        return [each.name for each in popup.completions] if popup else []

    def state(self, name):
        return next(each for each in self.chart.states.values() if each.name == name)

    def script(self, name="Talk"):
        """As any command would find it."""
        self.window.workspace.finish_typing.emit()
        return self.state(name).scene

    def ids(self, name="Talk"):
        return [line.id for line in self.script(name)]

    def texts(self, name="Talk"):
        return [line.text for line in self.script(name)]

    def write(self, text):
        self.type(text, then=None)

    def select_lines(self, first, count):
        """Whole lines, with the line break after each."""
        cursor = self.editor.cursor_at(first, 0)
        cursor.setPosition(self.editor.block(first + count).position(), QTextCursor.MoveMode.KeepAnchor)
        self.editor.setTextCursor(cursor)

    def fixes(self, number):
        return {fix.title: fix.run for fix in self.editor.fixes_at(number, 0)}
