"""What the Game panel shows while no game is attached: the next step towards attaching one."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton, QWidget

from editor.files.open_project import EXPORTS, OpenProject
from editor.live.controller import LiveLink
from editor.live.project_link import ProjectLink
from editor.simulator.layouts import GAP, column
from editor.widgets.controls import set_shown
from editor.widgets.messages import plain_label

_PURPOSE = "Watch, rewind and tune the characters of your running game here."
_USAGE = {
    "python": "In a pygame game, import _cuechart_link from beside the characters, and call "
    "_cuechart_link.start() once.",
    "renpy": "In Ren'Py the link turns itself on, unless the game is a built release.",
    "lua": "In a LÖVE game, require _cuechart_link from beside the characters, at the top of main.lua.",
    "godot": "In Godot, tick Live Link on any CuechartNode, or call CuechartLink.start() once.",
    "csharp": "In C#, call Cuechart.LiveLink.Update() on every frame of a debug build.",
    "js": "In a page, import cuechart_link.esm.js before any character is made, and put the page's key "
    "at the end of its address.",
}


class LinkInstructions(QWidget):
    def __init__(self, link: LiveLink, project: ProjectLink) -> None:
        super().__init__()
        self._link, self._project = link, project
        self.text, self.usage = plain_label(wrap=True), plain_label(role="muted", wrap=True)
        self.usage.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.usage.setMinimumWidth(120)
        self.settings, self.add = QPushButton("Project Settings…"), QPushButton("Add the Link")
        self.copy, self.remove = QPushButton("Copy the Page's Key"), QPushButton("Remove the Link")
        self.add.setProperty("role", "primary")
        self.settings.clicked.connect(lambda: link.window.part(OpenProject).settings_wanted.emit(EXPORTS))
        self.add.clicked.connect(project.add)
        self.copy.clicked.connect(self._copy_fragment)
        self.remove.clicked.connect(project.remove)
        layout = column(self, GAP)
        layout.setSpacing(2 * GAP)
        for each in (self.text, self.usage, self.settings, self.add, self.copy, self.remove):
            layout.addWidget(each)
        layout.addStretch()
        project.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        project = self._project
        if project.linked:
            text = "Start the game, and its characters appear here. A starter game needs nothing more."
        elif project.exports:
            text = f"{_PURPOSE} That takes one development file beside the export."
        elif project.root:
            text = f"{_PURPOSE} First say which engine the project exports to."
        else:
            text = f"{_PURPOSE} First choose File > Open Folder as Project."
        self.text.setText(text)
        targets = dict.fromkeys(each.target for each in project.linked)
        self.usage.setText("\n\n".join(_USAGE[each] for each in targets))
        set_shown(self.usage, bool(targets))
        set_shown(self.settings, project.root is not None and not project.exports)
        set_shown(self.add, len(project.linked) < len(project.exports))
        set_shown(self.copy, "js" in targets)
        set_shown(self.remove, bool(targets))

    def _copy_fragment(self) -> None:
        if address := self._link.server.address:
            QGuiApplication.clipboard().setText(address.fragment)
            self._link.window.tell("Paste it at the end of the page's address, and load the page again.")
