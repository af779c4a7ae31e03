"""Links the simulator to the canvas: highlights the run, and fires transitions that are clicked."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QApplication, QMenu

from editor.canvas.inline_editor import InlineEditor
from editor.canvas.view import CanvasView
from editor.core.document import Mark
from editor.shell.panel_ids import PanelId
from editor.simulator.simulator import Simulator
from model.geometry.scene_outline import jump_transitions
from model.project.linker import own_id
from model.simulation.countdowns import countdowns
from model.simulation.draws import forced_draw
from model.simulation.enabled_transitions import enabled_by_event, input_that_fires, possible_inputs
from model.simulation.playthrough import TimeInput
from model.simulation.session import DebugSession, SimulatorMessage
from model.simulation.why_not import why_not
from model.simulation.wording import countdown_text


def marks_of(session: DebugSession) -> dict[str, Mark]:
    """The canvas marks for a session, by id in the resolved chart."""
    timeline = session.timeline
    run_state = session.run_state
    micro = session.micro
    marks: dict[str, Mark] = {}
    if not micro:
        ready = [
            transition
            for transitions in enabled_by_event(timeline.runner, session.field_values).values()
            for transition in transitions
        ]
        marks |= dict.fromkeys([*ready, *run_state.offered], Mark("enabled"))
    transitions = micro.transitions if micro else timeline.current.transitions
    if session.game and session.game.is_followed:
        transitions = list(session.game.transitions)
    marks |= dict.fromkeys(transitions, Mark("taken")) | dict.fromkeys(run_state.active, Mark("active"))
    for each in countdowns(run_state):
        if each.transition:
            left = f"{countdown_text(timeline.playable, each)} left"
            marks[each.transition] = Mark("taken" if each.transition in transitions else "enabled", left)
        elif each.cools and each.cools not in marks:
            marks[each.cools] = Mark("cooling", f"ready in {countdown_text(timeline.playable, each)}")
    return marks


class CanvasLink(QObject):
    def __init__(self, simulator: Simulator) -> None:
        super().__init__(simulator)
        self._simulator = simulator
        self._window = simulator.window
        self.fires_transitions = True
        self.follows = True
        self._states: tuple[str, ...] = ()
        self._restore: Callable[[], None] | None = None
        self._window.part(CanvasView).installEventFilter(self)
        simulator.changed.connect(self._mark)
        simulator.stepped.connect(self._follow)
        self._window.element_clicked.connect(self._clicked)
        self._window.context_menu_opening.connect(self._extend)

    def fire(self, transition: str) -> None:
        """Fires a transition, or shows why no input would take it."""
        simulator = self._simulator
        session = self._simulator.session
        if session and transition in session.timeline.playable.program.transitions:
            runner = session.timeline.runner
            input = input_that_fires(runner, transition, session.field_values)
            is_weighted = runner.playable.program.transitions[transition].weight is not None
            tries = possible_inputs(runner, session.field_values) if is_weighted and not input else []
            if found := forced_draw(runner, transition, tries):
                forced, input = found
                session.apply_setting(forced)
            if isinstance(input, TimeInput):
                simulator.run_incrementally(lambda session: session.wait(input))
            elif input:
                simulator.act(lambda session: session.apply(input))
            else:
                simulator.show_message(
                    SimulatorMessage(why_not(session.timeline, transition, session.field_values).reason)
                )

    def _clicked(self, element: str) -> None:
        session = self._simulator.session
        if (
            session
            and self.fires_transitions
            and not session.game
            and self._simulator.shows(PanelId.SIMULATOR)
            and element in self._window.workspace.chart.transitions
        ):
            self._restore = self._bookmark(session)
            self.fire(element)

    def _bookmark(self, session: DebugSession) -> Callable[[], None]:
        """Returns a function that restores the run and the camera, which may have followed the action."""
        view = self._window.part(CanvasView)
        undo_run = session.bookmark()
        root = view.scene.root
        camera = view.camera
        fitted = view.fitted

        def restore() -> None:
            self._simulator.rewind(lambda _: undo_run())
            if view.scene.root != root:
                view.go_into(root)
            view.set_camera(camera, fitted)

        return restore

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Undoes what the first click of a double-click fired, since a double-click edits the label."""
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            restore = self._restore
            self._restore = None
            if restore and event.type() == QEvent.Type.MouseButtonDblClick:
                restore()
        return False

    def _mark(self) -> None:
        document = self._window.workspace.document
        session = self._simulator.session
        running = session if self._simulator.wanted else None
        marks = marks_of(running) if running else {}
        jumps = jump_transitions(document.chart) if marks else {}
        document.set_marks(
            "simulator",
            {
                key: mark
                for key, mark in marks.items()
                if key in jumps or document.chart.find(own_id(document.chart, key))
            },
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
        """Pans, as little as it takes, to where the run has just come. It never zooms."""
        view, session = self._window.part(CanvasView), self._simulator.session
        if session is None:
            return
        steps = [session.micro] if session.micro else session.timeline.current.microsteps
        before, self._states = self._states, tuple(session.run_state.states)
        entered = {key for each in steps for key in each.entries}
        new = [own_id(view.document.chart, x) for x in self._states if x in entered or x not in before]
        is_dragged = view.underMouse() and QApplication.mouseButtons() != Qt.MouseButton.NoButton
        is_typed_in = self._window.part(InlineEditor).field is not None
        if not (self.follows and new) or is_dragged or is_typed_in:
            return
        if view.scene.root and view.scene.root not in session.run_state.active:
            view.go_into(None)
        drawn = filter(None, map(view.scene.visible_ancestor, new))
        areas = [
            area for key in drawn if not view.scene.is_outside(key) and (area := view.scene.bounds_of([key]))
        ]
        if areas and not any(map(view.visible_area.holds, areas)):
            view.bring_into_view(areas[0])

    def _extend(self, menu: QMenu, element: str) -> None:
        chart = self._window.workspace.chart
        commands = self._window.commands
        if element in chart.transitions:
            titles = ("Why Not?", "Toggle Breakpoint")
        elif element in chart.states:
            titles = ("Start in Selected State", "Toggle Breakpoint")
        else:
            return
        menu.addSeparator()
        menu.addActions([commands[each] for each in titles])
