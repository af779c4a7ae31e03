"""The Arrange menu's commands for arrows."""

from editor.canvas.commands.registry import Registry
from editor.canvas.keys import Keys
from editor.canvas.scene.selection import Selection
from model.chart import Chart
from model.edits.lifting import lift_transition
from model.edits.transitions import promote, reconnect, set_stubs, straighten


def add_arrows(registry: Registry, keys: Keys) -> None:
    registry.window.add_submenu("Arrange", "Arrow", "mdi6.arrow-top-right", "boxes")
    edit = registry.group("Arrow", "order").edit
    edit(
        "Try Earlier",
        "[",
        "chevron-up",
        lambda chart, s: promote(chart, s.arrow, 1),
        lambda s: s.arrow in s.rivals[1:],
    )
    edit(
        "Try Later",
        "]",
        "chevron-down",
        lambda chart, s: promote(chart, s.arrow, -1),
        lambda s: s.arrow in s.rivals[:-1],
    )
    edit("Lift to Parent", "U", "arrow-expand-up", _lift, lambda s: s.source)
    ends = registry.group("Arrow", "ends")
    ends.add("Point At…", "Shift+C", "", lambda s: keys.retarget(s.arrow), lambda s: s.source)
    ends.add("Fork To…", "F", "source-fork", lambda s: keys.retarget(s.arrow, True), lambda s: s.targets)
    ends.edit("Drop Last Target", "", "", _drop_target, lambda s: s.targets[1:])
    ends.edit("Make It Stay (No Target)", "", "", _drop_target, lambda s: len(s.targets) == 1)
    edit = registry.group("Arrow", "shape").edit
    edit("Reset Bends and Label", "0", "vector-line", _straighten, lambda s: s.adjusted)
    edit("Show as Stubs", "", "arrow-collapse-horizontal", _as_stubs, lambda s: s.whole)
    edit("Show Whole Arrow", "", "arrow-expand-horizontal", _whole, lambda s: s.stubbed)


def _lift(chart: Chart, selection: Selection) -> Chart:
    return lift_transition(chart, selection.arrow)


def _drop_target(chart: Chart, selection: Selection) -> Chart:
    return reconnect(chart, selection.arrow, targets=selection.targets[:-1])


def _straighten(chart: Chart, selection: Selection) -> Chart:
    return straighten(chart, selection.adjusted)


def _as_stubs(chart: Chart, selection: Selection) -> Chart:
    return set_stubs(chart, selection.whole, True)


def _whole(chart: Chart, selection: Selection) -> Chart:
    return set_stubs(chart, selection.stubbed, False)
