"""Installs the simulator's panels, commands and canvas marks in the window."""

from editor.shell.dock import on_first_show
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.canvas_link import CanvasLink
from editor.simulator.commands import add_commands
from editor.simulator.scenarios import ScenarioController
from editor.simulator.simulator import PANELS, Simulator


def install(window: MainWindow) -> None:
    simulator = window.keep(Simulator(window))
    window.add_panel(
        PanelId.SIMULATOR,
        "Simulator",
        on_first_show("editor.simulator.panel", "SimulatorPanel", simulator),
        "right",
    )
    window.add_panel(
        PanelId.PLAY,
        "Play",
        on_first_show("editor.simulator.play_panel", "PlayPanel", simulator),
        "right",
        shown=False,
    )
    window.add_panel(
        PanelId.TIMELINE,
        "Timeline",
        on_first_show("editor.simulator.timeline_panel", "TimelinePanel", simulator),
        "bottom",
        shown=False,
    )
    window.add_panel(
        PanelId.DEBUGGER,
        "Debugger",
        on_first_show("editor.simulator.debugger", "DebuggerPanel", simulator),
        "bottom",
        shown=False,
    )
    scenarios = window.keep(ScenarioController(simulator))
    dock = window.add_panel(
        PanelId.SCENARIOS,
        "Scenarios",
        on_first_show("editor.simulator.scenarios_panel", "ScenariosPanel", simulator),
        "bottom",
        shown=False,
    )
    dock.visibilityChanged.connect(scenarios.catch_up)
    for panel in PANELS:
        window.docks[panel].visibilityChanged.connect(simulator.panel_visibility_changed)
    add_commands(simulator, window.keep(CanvasLink(simulator)), scenarios)
