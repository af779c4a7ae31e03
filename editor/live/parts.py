"""Wires the live link's objects together. Nothing here is loaded until a project or the designer wants it."""

from editor.live.controller import LiveLink
from editor.live.faults import FaultOpener
from editor.live.patching import Patcher
from editor.live.project_link import ProjectLink
from editor.live.usage import UsageTint
from editor.shell.window import MainWindow


class LiveParts:
    def __init__(self, window: MainWindow, project: ProjectLink) -> None:
        self.project = project
        self.link = window.keep(LiveLink(window))
        self.patcher, self.usage = Patcher(self.link, project), UsageTint(self.link)
        FaultOpener(self.link)
        self._commands = window.commands
        self.link.changed.connect(self._update_commands)

    def toggle_pause(self) -> None:
        if game := self.link.game:
            game.set_paused(not game.is_paused)
        self._update_commands()

    def _update_commands(self) -> None:
        game = self.link.game
        self._commands["Pause the Game"].setChecked(game is not None and game.is_paused)
        for title in ("Pause the Game", "Count Use Afresh"):
            self._commands[title].setEnabled(game is not None)
