"""The Arrange menu's commands for boxes."""

from functools import partial

from editor.canvas.commands.registry import Registry
from editor.canvas.keys import Keys
from editor.canvas.making import Making
from editor.widgets.kinds import KINDS
from model.canvas.choice import Choice
from model.chart import Chart
from model.edits.aligning import Edge, align, distribute
from model.edits.arrange import move_into, set_collapsed, shrink_to_fit
from model.edits.grouping import ungroup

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
    grouping.add("Group", "Ctrl+G", "group", lambda c: making.group(c.boxes), lambda c: c.states)
    grouping.edit("Ungroup", "Ctrl+Shift+G", "ungroup", _ungroup, lambda c: c.state and c.parents)
    nesting, sign = registry.group("Arrange", "nesting"), KINDS["parallel"][0]
    nesting.add(
        "Make Parallel", "Shift+P", sign, lambda c: making.group(c.boxes, "parallel"), _could_be_parallel
    )
    nesting.add("Move Into…", "M", "", lambda c: keys.move_into(c.boxes), lambda c: c.boxes)
    nesting.edit("Move Out", "Shift+M", "", _move_out, lambda c: c.home)
    registry.window.add_submenu("Arrange", "Align", "mdi6.align-horizontal-left", "boxes")
    edit = registry.group("Align", "edges").edit
    for edge, icon in _EDGES.items():
        edit(f"Align {edge.title()}", "", f"align-{icon}", partial(_align, edge), lambda c: c.boxes[1:])
    edit = registry.group("Align", "gaps").edit
    for way, icon in (("Across", "distribute-horizontal-center"), ("Down", "distribute-vertical-center")):
        edit(f"Distribute {way}", "", icon, partial(_distribute, way == "Across"), lambda c: c.boxes[2:])
    edit = registry.group("Arrange", "boxes").edit
    edit("Shrink to Fit", "", "arrow-collapse-all", _shrink, lambda c: c.states)
    edit("Collapse", "-", "unfold-less-horizontal", partial(_fold, True), lambda c: c.parents != c.collapsed)
    edit("Expand", "+; =", "unfold-more-horizontal", partial(_fold, False), lambda c: c.collapsed)


def _ungroup(chart: Chart, choice: Choice) -> tuple[Chart, list[str]]:
    return ungroup(chart, choice.state), list(chart.tree.children(choice.state))


def _could_be_parallel(choice: Choice) -> bool:
    return len(choice.states) > 1 or (choice.kind == "state" and bool(choice.parents))


def _move_out(chart: Chart, choice: Choice) -> Chart:
    return move_into(chart, choice.boxes, chart.states[choice.home].parent)


def _align(edge: Edge, chart: Chart, choice: Choice) -> Chart:
    return align(chart, choice.boxes, edge)


def _distribute(across: bool, chart: Chart, choice: Choice) -> Chart:
    return distribute(chart, choice.boxes, across)


def _shrink(chart: Chart, choice: Choice) -> Chart:
    return shrink_to_fit(chart, choice.states)


def _fold(collapsed: bool, chart: Chart, choice: Choice) -> Chart:
    return set_collapsed(chart, choice.parents, collapsed)
