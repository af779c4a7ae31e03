"""The canvas's part of the View menu."""

from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.controls.minimap import Minimap
from editor.canvas.viewport import ZOOM_STEP


def add_view_commands(registry: CommandRegistry, minimap: Minimap) -> None:
    view, add = registry.view, registry.group("View", "zoom", window_wide=True).add
    add("Zoom In", "Ctrl++; Ctrl+=", "plus", lambda _: view.zoom_by(ZOOM_STEP))
    add("Zoom Out", "Ctrl+-", "minus", lambda _: view.zoom_by(1 / ZOOM_STEP))
    add("Actual Size", "Ctrl+0", "", lambda _: view.zoom_to(1))
    add("Zoom to Fit", "Ctrl+1", "fit-to-screen-outline", lambda _: view.zoom_to_fit())
    add(
        "Zoom to Selection",
        "Ctrl+2",
        "selection-search",
        lambda _: view.zoom_to_selection(),
        lambda selection: selection.ids,
    )
    shown = add("Minimap", "", "", lambda _: minimap.set_enabled(shown.isChecked()))
    shown.setCheckable(True)
    shown.setChecked(True)
    add = registry.group("View", "drill").add
    add(
        "Go Inside",
        "Ctrl+Down",
        "location-enter",
        lambda selection: view.open_state(selection.state),
        lambda selection: selection.can_drill_down,
    )
    add("Go Out", "Ctrl+Up", "location-exit", lambda _: view.go_out(), lambda _: view.scene.root)
