"""The Arrange menu's commands for boxes."""

from functools import partial

from editor.canvas.commands.registry import Registry
from editor.canvas.keys import Keys
from editor.canvas.making import Making
from editor.canvas.scene.selection import Selection
from editor.widgets.kinds import KINDS
from model.chart import Chart
from model.dialogue.translation.files import language_files
from model.edits.aligning import Edge, align, distribute
from model.edits.arrange import move_into, set_collapsed, shrink_to_fit
from model.edits.ungrouping import ungroup

_EDGES: dict[Edge, str] = {
    "left": "horizontal-left",
    "centre": "horizontal-center",
    "right": "horizontal-right",
    "top": "vertical-top",
    "middle": "vertical-center",
    "bottom": "vertical-bottom",
}


def add_arranging(registry: Registry, making: Making, keys: Keys) -> None:
    grouping = registry.group("Arrange", "nesting", anywhere=True)
    grouping.add("Group", "Ctrl+G", "group", lambda s: making.group(s.boxes), lambda s: s.states)
    unwrap = partial(_ungroup, registry)
    grouping.edit("Ungroup", "Ctrl+Shift+G", "ungroup", unwrap, lambda s: s.state and s.parents)
    nesting, sign = registry.group("Arrange", "nesting"), KINDS["parallel"][0]
    nesting.add(
        "Make Parallel", "Shift+P", sign, lambda s: making.group(s.boxes, "parallel"), _could_be_parallel
    )
    nesting.add("Move Into…", "M", "", lambda s: keys.move_into(s.boxes), lambda s: s.boxes)
    nesting.edit("Move Out", "Shift+M", "", _move_out, lambda s: s.home)
    registry.window.add_submenu("Arrange", "Align", "mdi6.align-horizontal-left", "boxes")
    edit = registry.group("Align", "edges").edit
    for edge, icon in _EDGES.items():
        edit(f"Align {edge.title()}", "", f"align-{icon}", partial(_align, edge), lambda s: s.boxes[1:])
    edit = registry.group("Align", "gaps").edit
    for way, icon in (("Across", "distribute-horizontal-center"), ("Down", "distribute-vertical-center")):
        edit(f"Distribute {way}", "", icon, partial(_distribute, way == "Across"), lambda s: s.boxes[2:])
    edit = registry.group("Arrange", "boxes").edit
    edit("Shrink to Fit", "", "arrow-collapse-all", _shrink, lambda s: s.states)
    edit("Collapse", "-", "unfold-less-horizontal", partial(_fold, True), lambda s: s.parents != s.collapsed)
    edit("Expand", "+; =", "unfold-more-horizontal", partial(_fold, False), lambda s: s.collapsed)


def _ungroup(registry: Registry, chart: Chart, selection: Selection) -> tuple[Chart, list[str]]:
    translated = bool(language_files(chart, registry.view.document.path))
    return ungroup(chart, selection.state, translated), list(chart.tree.children(selection.state))


def _could_be_parallel(selection: Selection) -> bool:
    return len(selection.states) > 1 or (selection.kind == "state" and bool(selection.parents))


def _move_out(chart: Chart, selection: Selection) -> Chart:
    return move_into(chart, selection.boxes, chart.states[selection.home].parent)


def _align(edge: Edge, chart: Chart, selection: Selection) -> Chart:
    return align(chart, selection.boxes, edge)


def _distribute(across: bool, chart: Chart, selection: Selection) -> Chart:
    return distribute(chart, selection.boxes, across)


def _shrink(chart: Chart, selection: Selection) -> Chart:
    return shrink_to_fit(chart, selection.states)


def _fold(collapsed: bool, chart: Chart, selection: Selection) -> Chart:
    return set_collapsed(chart, selection.parents, collapsed)
