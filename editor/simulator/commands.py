"""The Run menu."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from secrets import randbelow

from PySide6.QtGui import QActionGroup

from editor.shell.modes import Mode, Modes
from editor.shell.panel_ids import PanelId
from editor.simulator.canvas_link import CanvasLink
from editor.simulator.scenarios import ScenarioController
from editor.simulator.scene_text_link import SceneTextLink
from editor.simulator.simulator import PANELS, Simulator
from model.simulation.countdowns import countdowns
from model.simulation.playthrough import FAIL, SUCCEED, ForceRolls, Refresh, ShutDown, Start
from model.simulation.session import DebugSession, SimulatorMessage
from model.simulation.task_times import wait_for_task

_SUBMENUS = {"steps": "Step", "starts": "Start"}
FORCED_ROLLS = {
    "Leave to Luck": ForceRolls(),
    "Next Roll Succeeds": ForceRolls((SUCCEED,)),
    "Next Roll Fails": ForceRolls((FAIL,)),
    "Every Roll Succeeds": ForceRolls((SUCCEED,), repeat=True),
    "Every Roll Fails": ForceRolls((FAIL,), repeat=True),
}


def add_commands(simulator: Simulator, canvas: CanvasLink, scenarios: ScenarioController) -> None:
    window = simulator.window
    text = window.keep(SceneTextLink(simulator))

    def add(group: str, title: str, run: Callable[[], object], keys: str = "", icon: str = "") -> None:
        """Adds a command that first starts the simulator if necessary."""

        def start_and_run() -> None:
            if not simulator.wanted:
                window.show_panel(PanelId.SIMULATOR)
            simulator.when_ready(run)

        window.add_command(
            _SUBMENUS.get(group, "Run"), title, start_and_run, keys, icon and f"mdi6.{icon}", group
        )

    def move(action: Callable[[DebugSession], object]) -> Callable[[], None]:
        return partial(simulator.rewind, action)

    window.add_command(
        "Run", "Simulate", lambda: window.show_panel(PanelId.SIMULATOR), "F5", "mdi6.play-box-outline", "run"
    )
    window.add_command(
        "Run", "Play the Story", simulator.show_play_view, "Ctrl+F5", "mdi6.message-text-outline", "run"
    )
    add("run", "Restart", move(DebugSession.restart), "Ctrl+R", "restart")
    window.add_submenu("Run", "Start", "mdi6.ray-start-arrow", "run")
    add("starts", "Restart with Another Seed", move(_reseed), icon="dice-multiple-outline")
    window.add_command("Start", "Play from This Line", text.play_from_cursor, "Ctrl+Shift+F5", group="starts")
    add("starts", "Start in Selected State", partial(_start_here, simulator), icon="ray-start-arrow")
    add("starts", "Restart from the Beginning", move(_from_the_beginning), icon="page-first")
    add("starts", "Start From…", partial(_start_from, simulator), "Ctrl+Shift+R", "tune-variant")
    window.add_command("Run", "Stop Simulating", partial(_stop, simulator), "Shift+F5", "mdi6.stop", "run")
    add("time", "Tick", simulator.tick, "F6", "timer-outline")
    add("time", "Run to Next Timer", partial(_to_next_timer, simulator), "Shift+F6", "skip-next")
    add(
        "time",
        "Play or Pause",
        lambda: (simulator.pause if simulator.playing else simulator.play)(),
        "Ctrl+F6",
        "play",
    )
    add(
        "time",
        "Refresh Choices and Guards",
        lambda: simulator.act(lambda s: s.apply(Refresh())),
        icon="refresh",
    )
    add("time", "Shut Down the Character", lambda: simulator.act(lambda s: s.apply(ShutDown())), icon="power")
    window.add_submenu("Run", "Step", "mdi6.debug-step-over", "time")
    add("steps", "Step Back", move(lambda s: s.go_to(s.timeline.position - 1)), "F7", "step-backward")
    add("steps", "Step Forward", move(lambda s: s.go_to(s.timeline.position + 1)), "F8", "step-forward")
    add(
        "steps",
        "Previous Change of State",
        move(DebugSession.go_to_previous_change_of_state),
        "Ctrl+Shift+F7",
        "page-first",
    )
    add(
        "steps",
        "Next Change of State",
        lambda: simulator.run_incrementally(DebugSession.run_to_change_of_state),
        "Ctrl+Shift+F8",
        "page-last",
    )
    add("steps", "Read to Next Choice", lambda: simulator.run_incrementally(DebugSession.read_on))
    add("steps", "Previous Microstep", move(DebugSession.previous_microstep), "Shift+F7", "debug-step-out")
    add("steps", "Next Microstep", move(DebugSession.next_microstep), "Shift+F8", "debug-step-into")
    add(
        "steps",
        "Forward to Breakpoint",
        lambda: simulator.run_incrementally(DebugSession.run_forward),
        "Ctrl+F8",
        "fast-forward",
    )
    add(
        "debug",
        "Toggle Breakpoint",
        partial(_toggle_breakpoints, simulator, text),
        "F9",
        "record-circle-outline",
    )
    window.add_command(
        "Run",
        "Why Not?",
        lambda: window.show_panel(PanelId.DEBUGGER),
        "F10",
        "mdi6.help-circle-outline",
        "debug",
    )
    for title, panel in (
        ("Show Timeline", PanelId.TIMELINE),
        ("Show Watches and Breakpoints", PanelId.DEBUGGER),
        ("Show Scenarios", PanelId.SCENARIOS),
    ):
        window.add_command("Run", title, partial(window.show_panel, panel), group="panels")
    _add_chance_menu(simulator)
    _add_switches(simulator, canvas)
    add("files", "Save as Scenario", scenarios.save_playthrough, icon="bookmark-plus-outline")
    window.add_command(
        "Run",
        "Open Recording or Snapshot…",
        partial(_open_recording, simulator),
        icon="mdi6.bug-play-outline",
        group="files",
    )


def _add_chance_menu(simulator: Simulator) -> None:
    window = simulator.window
    menu = window.add_submenu("Run", "Chance", "mdi6.dice-5-outline", "debug")
    group = QActionGroup(menu)
    for title, dice in FORCED_ROLLS.items():
        force = partial(simulator.act, partial(DebugSession.apply_setting, setting=dice))
        group.addAction(
            window.add_command("Chance", title, partial(simulator.when_ready, force))
        ).setCheckable(True)

    def check_current() -> None:
        for action, dice in zip(group.actions(), FORCED_ROLLS.values(), strict=True):
            action.setChecked(dice == (simulator.session.forced_rolls if simulator.session else ForceRolls()))

    menu.aboutToShow.connect(check_current)


def _add_switches(simulator: Simulator, canvas: CanvasLink) -> None:
    simulator.window.add_submenu("Run", "On the Canvas", group="debug")
    for title, name in (("Click Arrows to Fire Them", "fires_transitions"), ("Follow the Action", "follows")):
        action = simulator.window.add_command("On the Canvas", title, lambda: None)
        action.setCheckable(True)
        action.setChecked(getattr(canvas, name))
        action.toggled.connect(partial(setattr, canvas, name))


def _reseed(session: DebugSession) -> None:
    session.restart(replace(session.restart_point, seed=randbelow(9999) + 1, snapshot=None))


def _from_the_beginning(session: DebugSession) -> None:
    session.restart(replace(session.restart_point, states=(), snapshot=None, line=""))


def _stop(simulator: Simulator) -> None:
    """Resets the run and hides the panels, since the chart is simulated while any of them shows."""
    window = simulator.window
    simulator.rewind(lambda session: session.restart(Start()))
    if (modes := window.part(Modes)).current is Mode.DEBUG:
        modes.enter(Mode.DRAW)
    docks = [window.docks[panel] for panel in PANELS]
    beside_inspector = window.tabifiedDockWidgets(window.docks[PanelId.INSPECTOR])
    # This comes first, since hiding the front tab would uncover another that simulates.
    if any(dock.showing and dock in beside_inspector for dock in docks):
        window.show_panel(PanelId.INSPECTOR)
    for dock in docks:
        if not (dock.shown_by_default and dock in beside_inspector):
            dock.hide()
    window.canvas_focus_requested.emit()


def _to_next_timer(simulator: Simulator) -> None:
    if session := simulator.session:
        if timers := countdowns(session.timeline.runner.run_state):
            simulator.run_incrementally(lambda session: session.wait(timers[0].wait))
        elif wait := wait_for_task(session.timeline.runner, session.task_times):
            simulator.run_incrementally(lambda session: session.wait(wait))
        else:
            simulator.show_message(SimulatorMessage("No timer is running."))


def _start_here(simulator: Simulator) -> None:
    document = simulator.window.workspace.document
    simulator.window.show_panel(PanelId.SIMULATOR)
    if states := tuple(each for each in document.selection if each in document.chart.states):
        simulator.rewind(lambda s: s.restart(replace(s.restart_point, states=states, snapshot=None, line="")))
    else:
        simulator.show_message(SimulatorMessage("Select the state to start in first."))


def _toggle_breakpoints(simulator: Simulator, text: SceneTextLink) -> None:
    if text.toggle_breakpoint_at_cursor():
        return
    document = simulator.window.workspace.document
    tables = (document.chart.states, document.chart.transitions, document.chart.variables)
    chosen = [each for each in document.selection if any(each in table for table in tables)]
    if not chosen:
        simulator.window.tell("Select a state, an arrow, a variable or a scene's line to stop at.")
    for each in chosen:
        simulator.update_session(partial(DebugSession.toggle_breakpoint, element=each))


def _start_from(simulator: Simulator) -> None:
    from editor.simulator.start_dialog import StartDialog

    if simulator.session:
        StartDialog(simulator, simulator.session).open()


def _open_recording(simulator: Simulator) -> None:
    from editor.simulator.recordings import choose_recording

    choose_recording(simulator)
