"""The Arrange menu's commands for arrows."""

from editor.canvas.commands.registry import Registry
from editor.canvas.keys import Keys
from model.canvas.choice import Choice
from model.chart import Chart
from model.edits.grouping import lift_transition
from model.edits.transitions import promote, reconnect, set_stubs, straighten


def add_arrows(registry: Registry, keys: Keys) -> None:
    registry.window.add_submenu("Arrange", "Arrow", "mdi6.arrow-top-right", "boxes")
    edit = registry.group("Arrow", "order").edit
    edit(
        "Try Earlier",
        "[",
        "chevron-up",
        lambda chart, c: promote(chart, c.arrow, 1),
        lambda c: c.arrow in c.rivals[1:],
    )
    edit(
        "Try Later",
        "]",
        "chevron-down",
        lambda chart, c: promote(chart, c.arrow, -1),
        lambda c: c.arrow in c.rivals[:-1],
    )
    edit("Lift to Parent", "U", "arrow-expand-up", _lift, lambda c: c.source)
    ends = registry.group("Arrow", "ends")
    ends.add("Point At…", "Shift+C", "", lambda c: keys.retarget(c.arrow), lambda c: c.source)
    ends.add("Fork To…", "F", "source-fork", lambda c: keys.retarget(c.arrow, True), lambda c: c.targets)
    ends.edit("Drop Last Target", "", "", _drop_target, lambda c: c.targets[1:])
    ends.edit("Make It Stay (No Target)", "", "", _drop_target, lambda c: len(c.targets) == 1)
    edit = registry.group("Arrow", "shape").edit
    edit("Reset Bends and Label", "0", "vector-line", _straighten, lambda c: c.adjusted)
    edit("Show as Stubs", "", "arrow-collapse-horizontal", _as_stubs, lambda c: c.whole)
    edit("Show Whole Arrow", "", "arrow-expand-horizontal", _whole, lambda c: c.stubbed)


def _lift(chart: Chart, choice: Choice) -> Chart:
    return lift_transition(chart, choice.arrow)


def _drop_target(chart: Chart, choice: Choice) -> Chart:
    return reconnect(chart, choice.arrow, targets=choice.targets[:-1])


def _straighten(chart: Chart, choice: Choice) -> Chart:
    return straighten(chart, choice.adjusted)


def _as_stubs(chart: Chart, choice: Choice) -> Chart:
    return set_stubs(chart, choice.whole, True)


def _whole(chart: Chart, choice: Choice) -> Chart:
    return set_stubs(chart, choice.stubbed, False)
