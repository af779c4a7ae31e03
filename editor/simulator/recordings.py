"""Opens a tester's recording, or a snapshot from a saved game, in the simulator."""

from dataclasses import replace
from pathlib import Path

from editor.files.files import Files
from editor.simulator.simulator import Simulator
from editor.widgets.busy_indicator import wait_for
from editor.widgets.file_dialogs import ask_for_file
from editor.widgets.notices import Notices
from model.errors import InputError
from model.simulation.playable import compile_playable
from model.simulation.recording_file import read_recording
from model.simulation.recording_import import playthrough_of


def choose_recording(simulator: Simulator) -> None:
    window = simulator.window
    kind = "Recordings and snapshots (*.json)"
    if path := ask_for_file(window, "Open Recording or Snapshot", window.part(Files).folder, kind):
        open_recording(simulator, path)


def open_recording(simulator: Simulator, path: Path) -> None:
    """Replays a recording on the open chart that it was made with."""
    window = simulator.window
    workspace = simulator.window.workspace
    try:
        recording = wait_for(window, lambda: f"Reading {path.name}…", lambda: read_recording(path))
        documents = (workspace.document, *workspace.documents)
        workspace.switch_to(
            next((d for d in documents if d.chart.key == recording.chart), workspace.document)
        )
        chart = workspace.chart
        context = workspace.document.context
        run = wait_for(
            window, lambda: "Replaying…", lambda: playthrough_of(recording, compile_playable(chart, context))
        )
    except InputError as error:
        window.part(Notices).show_error(error)
        return
    advice = " Step back to see how it came to this." if run.inputs else ""
    simulator.open(replace(run, title=f"This is {path.name}.{advice}"))
