"""Links the simulator to the writing view: the current line, breakpoints, and playing from a line."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from editor.core.writing import ScriptPlace
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from model.simulation.conversation import followed_line
from model.simulation.session import DebugSession, SimulatorMessage
from model.simulation.why_not import why_not


class SceneTextLink(QObject):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator = simulator
        self._writing = simulator.window.workspace.writing
        simulator.changed.connect(self._follow)
        self._writing.margin_clicked.connect(self._toggle_breakpoint)
        self._writing.context_menu_opening.connect(self._extend)

    def play_from_cursor(self) -> None:
        if (place := self._writing.cursor()) and self._is_scene_line(place):
            self._simulator.play_from(place.line)
        else:
            self._simulator.window.tell("Put the cursor on a line of a scene first.")

    def toggle_breakpoint_at_cursor(self) -> bool:
        """Returns False if the cursor is not in a scene."""
        place = self._writing.cursor()
        if place:
            self._toggle_breakpoint(place)
        return bool(place and self._is_scene_line(place))

    def _is_scene_line(self, place: ScriptPlace) -> bool:
        state = self._simulator.window.workspace.chart.states.get(place.element)
        return state is not None and any(each.id and each.id == place.line for each in state.scene)

    def _follow(self) -> None:
        session = self._simulator.session if self._simulator.wanted else None
        self._writing.follow(followed_line(session.timeline.runner, session.micro) if session else "")

    def _toggle_breakpoint(self, place: ScriptPlace) -> None:
        if self._is_scene_line(place):
            toggle = partial(DebugSession.toggle_breakpoint, element=place.line)
            self._simulator.when_ready(partial(self._simulator.update_session, toggle))

    def _extend(self, menu: QMenu, place: ScriptPlace) -> None:
        if not self._is_scene_line(place):
            return
        menu.addSeparator()
        menu.addAction("Play from This Line", partial(self._simulator.play_from, place.line))
        menu.addAction("Toggle Breakpoint", partial(self._toggle_breakpoint, place))
        session = self._simulator.session
        if session and place.line in session.timeline.playable.program.transitions:
            menu.addAction("Why Not?", partial(self._explain, place.line))

    def _explain(self, line: str) -> None:
        simulator = self._simulator
        if not simulator.shows(PanelId.SIMULATOR):
            simulator.show_play_view()
        session = simulator.session
        if session and line in session.timeline.playable.program.transitions:
            simulator.show_message(SimulatorMessage(why_not(session.timeline, line, {}).reason))
