"""Opens a linked chart: its own file for editing, or the whole linked character for debugging."""

from editor.canvas.view import CanvasView
from editor.core.document import Document
from editor.files.derived_views import DerivedViews
from editor.files.files import Files, name_of
from editor.projects.expanded_links import expanded
from editor.shell.panel_ids import PanelId
from editor.shell.window import MainWindow
from editor.simulator.simulator import Simulator
from model.chart import State
from model.errors import InputError
from model.project.link_paths import link_target


def selected_link(window: MainWindow) -> State | None:
    document = window.workspace.document
    state = document.chart.states.get(document.selection[0]) if len(document.selection) == 1 else None
    return state if state and state.link else None


def edit_link(window: MainWindow, state: State) -> None:
    path = window.part(DerivedViews).source_of(window.workspace.document).path
    if path is None:
        raise InputError("Save this chart first: a link names a chart in the same project or folder.")
    try:
        target = link_target(state.link, path)
    except InputError as error:
        raise InputError(f"{state.link} cannot be opened: {error.cause}.") from error
    window.part(Files).open(target)


def debug_link(window: MainWindow, state: State) -> None:
    """Opens the whole character with its links filled in, inside this one, and carries the run over."""
    views = window.part(DerivedViews)
    source = views.source_of(window.workspace.document)
    source.refresh_context()
    whole = expanded(source.chart, source.context)
    if not whole.tree.children(state.id):
        faults = whole.states.get(state.id, state).leftovers
        raise InputError(faults[-1].reason if faults else f"{state.name} no longer links a chart.")

    def refresh(view: Document) -> None:
        source.refresh_context()
        view.show(expanded(source.chart, source.context))

    name, simulator = name_of(source), window.part(Simulator)
    timeline = simulator.session and simulator.session.timeline
    why = f"This shows {name} with its links filled in, for debugging. Edit each chart in its own tab."
    views.open(source, whole, f"{name} (with links)", why, refresh)
    window.part(CanvasView).go_into(state.id)
    simulator.open(timeline.playthrough(), timeline.position) if timeline else window.show_panel(
        PanelId.SIMULATOR
    )
