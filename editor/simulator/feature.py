"""Puts the simulator in the window: its panels, its commands and its marks on the canvas."""

from collections.abc import Callable
from importlib import import_module

from PySide6.QtWidgets import QWidget

from editor.simulator.commands import add_commands
from editor.simulator.marks import OnCanvas
from editor.simulator.scenarios import Scenarios
from editor.simulator.simulator import PANELS, Simulator
from editor.window import MainWindow


def install(window: MainWindow) -> None:
    simulator = window.keep(Simulator(window))
    window.add_panel("Simulator", _later("panel", "SimulatorPanel", simulator), "right")
    window.add_panel("Timeline", _later("timeline_panel", "TimelinePanel", simulator), "bottom", shown=False)
    window.add_panel("Debugger", _later("debugger", "DebuggerPanel", simulator), "bottom", shown=False)
    scenarios = window.keep(Scenarios(simulator))
    dock = window.add_panel(
        "Scenarios", _later("scenarios_panel", "ScenariosPanel", simulator), "bottom", shown=False
    )
    dock.visibilityChanged.connect(scenarios.catch_up)
    for title in PANELS:
        window.docks[title].visibilityChanged.connect(simulator.notice_panels)
    add_commands(simulator, window.keep(OnCanvas(simulator)), scenarios)


def _later(module: str, name: str, simulator: Simulator) -> Callable[[], QWidget]:
    """A panel's code is loaded when it is first shown, which keeps the start quick."""
    return lambda: getattr(import_module(f"editor.simulator.{module}"), name)(simulator)
