"""Shows the run on the canvas, and lets the canvas drive it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QMenu

from editor.canvas.view import CanvasView
from editor.core.document import Mark
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from model.project.resolve import own_id
from model.simulation.clock import countdowns
from model.simulation.playthrough import Tick
from model.simulation.prospects import firing, takers
from model.simulation.session import Remark, Session
from model.simulation.why_not import why_not
from model.simulation.wording import ticks_text


def marks_of(session: Session) -> dict[str, Mark]:
    """By the ids of the resolved chart."""
    timeline, moment, micro = session.timeline, session.moment, session.micro
    marks: dict[str, Mark] = {}
    if not micro:
        ready = [arrow for arrows in takers(timeline.player, session.typed).values() for arrow in arrows]
        marks |= dict.fromkeys([*ready, *moment.offered], Mark("enabled"))
    arrows = micro.arrows if micro else timeline.current.arrows
    marks |= dict.fromkeys(arrows, Mark("taken")) | dict.fromkeys(moment.active, Mark("active"))
    for each in countdowns(moment):
        if each.arrow:
            left = f"{ticks_text(each.left, timeline.playable.program.tick)} left"
            marks[each.arrow] = Mark("taken" if each.arrow in arrows else "enabled", left)
    return marks


class OnCanvas(QObject):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator, self._window = simulator, simulator.window
        self.fires_arrows, self.follows = True, False
        self._take_back: Callable[[], None] | None = None
        self._window.part(CanvasView).installEventFilter(self)
        simulator.changed.connect(self._mark)
        simulator.stepped.connect(self._follow)
        self._window.element_clicked.connect(self._clicked)
        self._window.context_menu_opening.connect(self._extend)

    def fire(self, arrow: str) -> None:
        """Says why not, if nothing would take it."""
        simulator, session = self._simulator, self._simulator.session
        if session and arrow in session.timeline.playable.program.transitions:
            input = firing(session.timeline.player, arrow, session.typed)
            if isinstance(input, Tick):
                simulator.carry_out(lambda session: session.wait(input.count))
            elif input:
                simulator.act(lambda session: session.give(input))
            else:
                simulator.say(Remark(why_not(session.timeline, arrow, session.typed).reason))

    def _clicked(self, element: str) -> None:
        session = self._simulator.session
        if (
            session
            and self.fires_arrows
            and self._simulator.shows(PanelId.SIMULATOR)
            and element in self._window.workspace.chart.transitions
        ):
            self._take_back = self._bookmark(session)
            self.fire(element)

    def _bookmark(self, session: Session) -> Callable[[], None]:
        """The view goes back too: if it followed the action, the arrow is no longer under the pointer."""
        view, undo_run = self._window.part(CanvasView), session.bookmark()
        root, camera, fitted = view.scene.root, view.camera, view.fitted

        def take_back() -> None:
            self._simulator.rewind(lambda _: undo_run())
            if view.scene.root != root:
                view.go_into(root)
            view.set_camera(camera, fitted)

        return take_back

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A double-click edits the label, so what its first click fired is taken back."""
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            take_back, self._take_back = self._take_back, None
            if take_back and event.type() == QEvent.Type.MouseButtonDblClick:
                take_back()
        return False

    def _mark(self) -> None:
        document, session = self._window.workspace.document, self._simulator.session
        running = session if self._simulator.wanted else None
        marks = marks_of(running) if running else {}
        # What happens inside a linked chart shows as its link being active.
        document.set_marks(
            "simulator", {key: mark for key, mark in marks.items() if document.chart.find(key)}
        )
        step = running.timeline.current if running else None
        fault = (
            {own_id(document.chart, step.fault.element): Mark("error", step.problem)}
            if step and step.fault
            else {}
        )
        document.set_marks("fault", fault)
        stops = session.breakpoints if session else {}
        texts = {key: f"Breakpoint, if {text}" if text else "Breakpoint" for key, text in stops.items()}
        document.set_marks("breakpoints", {key: Mark("breakpoint", text) for key, text in texts.items()})

    def _follow(self) -> None:
        if self.follows and (session := self._simulator.session):
            step, states = session.timeline.current, session.moment.states
            entered = {
                key
                for each in ([session.micro] if session.micro else step.microsteps)
                for key in each.entries
            }
            for key in [each for each in states if each in entered][:1]:
                self._window.part(CanvasView).reveal(own_id(self._window.workspace.chart, key))

    def _extend(self, menu: QMenu, element: str) -> None:
        chart, commands = self._window.workspace.chart, self._window.commands
        if element in chart.transitions:
            titles = ("Why Not?", "Toggle Breakpoint")
        elif element in chart.states:
            titles = ("Start in Selected State", "Toggle Breakpoint")
        else:
            return
        menu.addSeparator()
        menu.addActions([commands[each] for each in titles])
