"""The Arrange menu's commands for boxes."""

from functools import partial

from editor.canvas.commands.registry import CommandRegistry
from editor.canvas.element_factory import ElementFactory
from editor.canvas.keyboard_actions import KeyboardActions
from editor.canvas.scene.selection import SelectionInfo
from editor.widgets.kinds import KINDS
from model.chart import Chart
from model.dialogue.translation.files import language_files
from model.edits.aligning import Edge, align, distribute
from model.edits.arrange import move_into, set_collapsed, shrink_to_fit
from model.edits.scene_conversion import convert_to_scene
from model.edits.ungrouping import ungroup

_EDGES: dict[Edge, str] = {
    "left": "horizontal-left",
    "centre": "horizontal-center",
    "right": "horizontal-right",
    "top": "vertical-top",
    "middle": "vertical-center",
    "bottom": "vertical-bottom",
}


def add_arrange_commands(registry: CommandRegistry, factory: ElementFactory, keys: KeyboardActions) -> None:
    grouping = registry.group("Arrange", "nesting", window_wide=True)
    grouping.add(
        "Group",
        "Ctrl+G",
        "group",
        lambda selection: factory.group(selection.boxes),
        lambda selection: selection.states,
    )
    unwrap = partial(_ungroup, registry)
    grouping.edit(
        "Ungroup", "Ctrl+Shift+G", "ungroup", unwrap, lambda selection: selection.state and selection.parents
    )
    nesting, sign = registry.group("Arrange", "nesting"), KINDS["parallel"][0]
    nesting.add(
        "Make Parallel",
        "Shift+P",
        sign,
        lambda selection: factory.group(selection.boxes, "parallel"),
        _can_be_parallel,
    )
    nesting.edit(
        "Combine into Scene",
        "Shift+W",
        KINDS["scene"][0],
        lambda chart, selection: convert_to_scene(chart, selection.states),
        lambda selection: selection.states and selection.kind in ("", "state") and not selection.parents,
    )
    nesting.add(
        "Move Into…",
        "M",
        "",
        lambda selection: keys.move_into(selection.boxes),
        lambda selection: selection.boxes,
    )
    nesting.edit("Move Out", "Shift+M", "", _move_out, lambda selection: selection.parent)
    registry.window.add_submenu("Arrange", "Align", "mdi6.align-horizontal-left", "boxes")
    edit = registry.group("Align", "edges").edit
    for edge, icon in _EDGES.items():
        edit(
            f"Align {edge.title()}",
            "",
            f"align-{icon}",
            partial(_align, edge),
            lambda selection: selection.boxes[1:],
        )
    edit = registry.group("Align", "gaps").edit
    for direction, icon in (
        ("Across", "distribute-horizontal-center"),
        ("Down", "distribute-vertical-center"),
    ):
        edit(
            f"Distribute {direction}",
            "",
            icon,
            partial(_distribute, direction == "Across"),
            lambda selection: selection.boxes[2:],
        )
    edit = registry.group("Arrange", "boxes").edit
    edit("Shrink to Fit", "", "arrow-collapse-all", _shrink, lambda selection: selection.states)
    edit(
        "Collapse",
        "-",
        "unfold-less-horizontal",
        partial(_set_collapsed, True),
        lambda selection: selection.foldable != selection.collapsed,
    )
    edit(
        "Expand",
        "+; =",
        "unfold-more-horizontal",
        partial(_set_collapsed, False),
        lambda selection: selection.collapsed,
    )


def _ungroup(registry: CommandRegistry, chart: Chart, selection: SelectionInfo) -> tuple[Chart, list[str]]:
    translated = bool(language_files(chart, registry.view.document.path))
    return ungroup(chart, selection.state, translated), list(chart.tree.children(selection.state))


def _can_be_parallel(selection: SelectionInfo) -> bool:
    return len(selection.states) > 1 or (selection.kind == "state" and bool(selection.parents))


def _move_out(chart: Chart, selection: SelectionInfo) -> Chart:
    return move_into(chart, selection.boxes, chart.states[selection.parent].parent)


def _align(edge: Edge, chart: Chart, selection: SelectionInfo) -> Chart:
    return align(chart, selection.boxes, edge)


def _distribute(across: bool, chart: Chart, selection: SelectionInfo) -> Chart:
    return distribute(chart, selection.boxes, across)


def _shrink(chart: Chart, selection: SelectionInfo) -> Chart:
    return shrink_to_fit(chart, selection.states)


def _set_collapsed(collapsed: bool, chart: Chart, selection: SelectionInfo) -> Chart:
    return set_collapsed(chart, selection.foldable, collapsed)
